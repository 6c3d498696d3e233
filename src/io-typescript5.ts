// The types of `terrawave/io` for TypeScript 5, whose DOM library has no WebGPU.
/// <reference types="@webgpu/types" preserve="true" />
export * from './io.js';
