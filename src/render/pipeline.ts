import { bufferLayout } from '../gpu/bindings.js';
import { cached, precache } from '../gpu/device-cache.js';
import { shaderCode, type Flags } from '../gpu/shaders.js';

export const DEPTH_FORMAT = 'depth32float';

/** What a frame is drawn into. */
export interface Output {
  readonly device: GPUDevice;
  readonly format: GPUTextureFormat;
  /** 4 antialiases. On a software adapter that triples the cost. */
  readonly samples: 1 | 4;
}

/**
 * A `depth` pass draws triangles into the depth buffer alone, and a `shading` pass colours each pixel from it.
 * A `color` pass does both at once. A `shadow` pass is a depth pass from the sun, with one sample.
 */
export type PassKind = 'depth' | 'shading' | 'color' | 'shadow';

export interface DrawShader {
  readonly shader: string;
  readonly pass: PassKind;
  readonly flags?: Flags;
  /** Groups 0 and 2, which hold the field and the scene. The renderer binds the others. */
  readonly groups: readonly [GPUBindGroupLayout, GPUBindGroupLayout];
  /** Group 3. Default: the depth buffer for a `shading` pass, and otherwise none. */
  readonly last?: GPUBindGroupLayout;
  /** One tightly packed buffer for each attribute, with its size in bytes. */
  readonly attributes?: (readonly [GPUVertexFormat, number, GPUVertexStepMode?])[];
  /** Default: its colours replace those of the target. */
  readonly blend?: GPUBlendState;
  /** Default: both sides of a triangle are drawn. */
  readonly cullMode?: GPUCullMode;
}

/** The layout of a group that holds one uniform for both stages. */
export function uniformLayout(device: GPUDevice): GPUBindGroupLayout {
  return bufferLayout(device, GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, ['uniform']);
}

export function viewLayout(device: GPUDevice): GPUBindGroupLayout {
  return bufferLayout(device, GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT, ['uniform', 'uniform']);
}

export function depthLayout({ device, samples }: Output): GPUBindGroupLayout {
  const label = `terrawave depth ×${samples}`;
  const texture = { sampleType: 'depth', multisampled: samples > 1 } as const;
  return cached(device, label, () =>
    device.createBindGroupLayout({ label, entries: [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture }] }),
  );
}

function keyOf({ format, samples }: Output, { shader, flags }: DrawShader): string {
  return JSON.stringify([shader, flags, format, samples]);
}

function describe(
  output: Output,
  { shader, pass, flags, groups, last, attributes = [], blend, cullMode }: DrawShader,
): GPURenderPipelineDescriptor {
  const { device, format, samples } = output;
  const label = `terrawave ${shader}`;
  const code = shaderCode(`render/${shader}`, { ...flags, multisampled: samples > 1 });
  const module = device.createShaderModule({ label, code });
  const buffers = attributes.map(([format, arrayStride, stepMode], shaderLocation) => ({
    arrayStride,
    stepMode,
    attributes: [{ format, offset: 0, shaderLocation }],
  }));
  const bindGroupLayouts = [
    groups[0],
    viewLayout(device),
    groups[1],
    ...(last ? [last] : pass === 'shading' ? [depthLayout(output)] : []),
  ];
  return {
    label,
    layout: device.createPipelineLayout({ label, bindGroupLayouts }),
    vertex: { module, buffers },
    ...(cullMode && { primitive: { cullMode } }),
    ...((pass === 'shading' || pass === 'color') && { fragment: { module, targets: [{ format, blend }] } }),
    ...(pass !== 'shading' && {
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'greater-equal', depthWriteEnabled: true },
      multisample: { count: pass === 'shadow' ? 1 : samples },
    }),
  };
}

/** The pipeline of a shader in shaders/render/, compiled once for each device and output. */
export function drawPipeline(output: Output, shader: DrawShader): GPURenderPipeline {
  const { device } = output;
  return cached(device, keyOf(output, shader), () => device.createRenderPipeline(describe(output, shader)));
}

/** Compiles in the background, so that `drawPipeline` has it at once. */
export function preparePipeline(output: Output, shader: DrawShader): Promise<void> {
  const { device } = output;
  return precache(device, keyOf(output, shader), () => device.createRenderPipelineAsync(describe(output, shader)));
}
