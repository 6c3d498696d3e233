import type { Field, FieldLayer, Term } from '../field/field.js';
import { columnX, rowZ, type Grid } from '../field/grid.js';
import { cubicEase } from '../noise/lattice.js';
import { noiseNames, noises } from '../noise/registry.js';
import { limits } from '../recipe/limits.js';
import { bindBuffers, bufferLayout } from './bindings.js';
import { Buffers } from './buffers.js';
import { termKinds, type Flags } from './shaders.js';

// The layout of Term in shaders/field/terms.wgsl, in words.
const TERM_WORDS = 20;
const [AXIS_X, AXIS_Z, Y, NOISE, AMPLITUDES] = [0, 6, 12, 14, 18];

// Shading may list a layer twice, and a grid may split one. Buffers of the full size never need rebinding.
const MOST_LAYERS = 2 * limits.layers + 1;
const MOST_TERMS = 2 * (limits.terms + limits.layers);
const MOST_PERMUTATIONS = 2 * limits.layers + 1;

const WORD = 2 ** 32;

/** A term with further amplitude that shading adds where a pixel can resolve it. */
export type DetailedTerm = Term & { readonly detail?: number };

/** Which noises a field's shaders must hold. No number in the recipe changes this. */
export function noiseFlags({ recipe }: Field): Flags {
  const used = recipe.layers.flatMap((layer) => ['noise' in layer && layer.noise, layer.mask?.noise]);
  return Object.fromEntries(noiseNames.map((name) => [name, used.includes(name)]));
}

/** The terms in the order of the table: layer by layer, each followed by its mask. */
export function tableOrder(layers: readonly FieldLayer[]): Term[] {
  return layers.flatMap(({ terms, mask }) => (mask ? [...terms, mask.term] : terms));
}

/** Layers in the buffers of shaders/field/terms.wgsl. No world position or time reaches the GPU, only fixed point. */
export class TermTable {
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
  readonly #queue: GPUQueue;
  readonly #buffers: Buffers;
  readonly #termBuffer: GPUBuffer;
  readonly #words = new Uint32Array(MOST_TERMS * TERM_WORDS);
  readonly #floats = new Float32Array(this.#words.buffer);
  #terms: DetailedTerm[] = [];

  constructor(device: GPUDevice, visibility: GPUShaderStageFlags) {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.#queue = device.queue;
    this.#buffers = new Buffers(device, 'field');
    this.#termBuffer = this.#buffers.reserve('terms', this.#words.byteLength, usage);
    this.layout = bufferLayout(device, visibility, ['read', 'read', 'read']);
    this.group = bindBuffers(device, 'terrawave field', this.layout, [
      this.#termBuffer,
      this.#buffers.reserve('layers', MOST_LAYERS * 16, usage),
      this.#buffers.reserve('permutations', MOST_PERMUTATIONS * 1024, usage),
    ]);
  }

  setLayers(layers: readonly FieldLayer[]): void {
    this.#terms = tableOrder(layers);
    const permutations: Uint8Array[] = [];
    this.#terms.forEach((term, index) => {
      const at = index * TERM_WORDS;
      this.#floats.set([term.amplitude, term.detail ?? 0], at + AMPLITUDES);
      if (term.kind === 'wave') return this.#words.fill(0, at + NOISE, at + AMPLITUDES);
      const { source } = term.lattice;
      const { ease, sloped } = noises[term.noise];
      if (typeof source !== 'number' && !permutations.includes(source)) permutations.push(source);
      const key = typeof source === 'number' ? source : 256 * permutations.indexOf(source);
      this.#words.set([termKinds.indexOf(term.noise), key, Number(ease === cubicEase), Number(sloped)], at + NOISE);
    });

    const ranges = new Uint32Array(4 * layers.length);
    const middles = new Float32Array(ranges.buffer);
    let first = 0;
    layers.forEach(({ terms, mask }, index) => {
      const end = first + terms.length;
      ranges.set([first, end, (first = mask ? end + 1 : end)], 4 * index);
      middles[4 * index + 3] = mask?.middle ?? 1;
    });
    this.#buffers.upload('layers', ranges, GPUBufferUsage.STORAGE);
    this.#buffers.upload(
      'permutations',
      Uint32Array.from(permutations.flatMap((table) => [...table])),
      GPUBufferUsage.STORAGE,
    );
  }

  /** Lays the terms over a grid at the scaled time `t`. Index 0 is the halo vertex before the grid's first. */
  place(grid: Grid, t: number): void {
    const x = columnX(grid, -1);
    const z = rowZ(grid, -1);
    this.#terms.forEach((term, index) => {
      const at = index * TERM_WORDS;
      if (term.kind === 'wave') {
        const [alongX, alongZ] = term.frequency;
        const start = alongZ * z + term.speed * t + term.phase / (2 * Math.PI);
        this.#writeAxis(at + AXIS_X, alongX * x, alongX * grid.spacing);
        this.#writeAxis(at + AXIS_Z, start, alongZ * grid.spacing);
      } else {
        const { wavelength, offset } = term;
        const y = (term.speed * t) / wavelength + offset[1];
        this.#writeAxis(at + AXIS_X, x / wavelength + offset[0], grid.spacing / wavelength);
        this.#writeAxis(at + AXIS_Z, z / wavelength + offset[2], grid.spacing / wavelength);
        this.#words[at + Y] = Math.floor(y);
        this.#floats[at + Y + 1] = y - Math.floor(y);
      }
    });
    this.#queue.writeBuffer(this.#termBuffer, 0, this.#words, 0, this.#terms.length * TERM_WORDS);
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #writeAxis(at: number, origin: number, step: number): void {
    this.#writeFixed(at, origin);
    this.#floats[at + 4] = this.#writeFixed(at + 2, step);
    this.#floats[at + 5] = Math.min(Math.max(step, -WORD), WORD);
  }

  /** Writes 32.32 fixed point, rounded down and wrapped, and returns what is left in units of the last bit. */
  #writeFixed(at: number, value: number): number {
    const scaled = value * WORD;
    const bits = Math.floor(scaled);
    this.#words[at] = Math.floor(bits / WORD);
    this.#words[at + 1] = bits;
    return scaled - bits;
  }
}
