import { measuredMasks, type Formula } from '../../field/formula.js';
import { withMaterials } from '../../field/materials.js';
import type { Binding } from '../bindings.js';
import { fieldFlags, operatorFlags, sumsOf, tabledFlags } from '../field-flags.js';
import { Kernel } from '../kernel.js';
import type { Flags } from '../shaders.js';
import { termsLayout } from '../term-table.js';

/** A shader of shaders/grid, its buffers after the tile and the run, and its flags. */
type Variant = [shader: string, bindings: Binding[], flags: Flags];

export interface KernelOptions {
  /** Whether the caller's position and normal vectors are written too. */
  readonly vectors: boolean;
  /** Whether there may be checkpoints to leave. */
  readonly checkpoints: boolean;
}

function variantsOf(formula: Formula, { vectors, checkpoints }: KernelOptions): Record<KernelName, Variant> {
  const output = (vectors: boolean): Variant => [
    'output',
    ['read', ...Array<Binding>(vectors ? 4 : 2).fill('write')],
    { vectors },
  ];
  return {
    factors: ['factors', ['read', 'write'], fieldFlags(formula, 'factors')],
    weights: ['weights', ['read', 'write'], fieldFlags(formula, 'weights')],
    product: ['product', ['read', 'read', 'write'], { adds: false }],
    addProduct: ['product', ['read', 'read', 'write'], { adds: true }],
    table: ['table', ['read', 'write', 'write'], fieldFlags(formula, 'table')],
    tabled: ['tabled', ['read', 'read', 'write', 'write'], { ...tabledFlags(formula), checkpoints }],
    pointwise: ['pointwise', ['write'], fieldFlags(sumsOf(formula), 'pointwise')],
    overlay: ['overlay', ['write'], fieldFlags(formula, 'pointwise')],
    swings: [
      'swings',
      ['write'],
      { ...fieldFlags(withMaterials(formula), 'pointwise'), source: ['eroded', 'measured'], unplaced: [] },
    ],
    operate: ['operate', ['write'], operatorFlags(formula)],
    output: output(vectors),
    checkpoint: output(false),
  };
}

export type KernelName =
  | 'factors'
  | 'weights'
  | 'product'
  | 'addProduct'
  | 'table'
  | 'tabled'
  | 'pointwise'
  | 'overlay'
  | 'swings'
  | 'operate'
  | 'output'
  | 'checkpoint';

export type GridKernels = Record<KernelName, { kernel: Kernel; flags: Flags }>;

/** All that any plan of a field can need. Nothing is compiled yet. */
export function gridKernels(device: GPUDevice, formula: Formula, options: KernelOptions): GridKernels {
  const layout = termsLayout(device, GPUShaderStage.COMPUTE);
  const entries = Object.entries(variantsOf(formula, options)).map(([name, [shader, bindings, flags]]) => [
    name,
    { kernel: new Kernel(device, `grid/${shader}`, layout, ['record', 'record', ...bindings]), flags },
  ]);
  return Object.fromEntries(entries) as GridKernels;
}

/** Compiles them in the background. */
export function prepareGridKernels(device: GPUDevice, formula: Formula, options: KernelOptions): Promise<unknown> {
  const { overlay, swings, ...always } = gridKernels(device, formula, options);
  const needed = [
    ...Object.values(always),
    ...(overlay.flags.overlays ? [overlay] : []),
    ...(options.checkpoints && measuredMasks(withMaterials(formula)).length > 0 ? [swings] : []),
  ];
  return Promise.all(needed.map(({ kernel, flags }) => kernel.prepare(flags)));
}
