// The `terrawave/io` entry point: bytes in, bytes out.
/// <reference types="@webgpu/types" preserve="true" />
export { readRecipe, writeRecipe } from './io/recipe-file.js';
export type { ReadMeshOptions } from './io/mesh/context.js';
export { readMesh, writeMesh } from './io/mesh/formats.js';
export type { Material, Model, NamedFile } from './io/mesh/model.js';
export { bake, type Baked, type BakeOptions } from './io/bake/bake.js';
