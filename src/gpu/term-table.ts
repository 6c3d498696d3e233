import { allTerms, layersOf, type FieldLayer, type Formula } from '../field/formula.js';
import { columnX, rowZ, type Grid } from '../field/grid.js';
import type { Vec3 } from '../noise/lattice.js';
import type { Source, Term } from '../sources/source.js';
import { bindBuffers, bufferLayout } from './bindings.js';
import { Buffers } from './buffers.js';
import { MOST_LAYERS, MOST_STAGES, NO_PLANE } from './constants.js';
import { bytesOf, pack, Records, type Values } from './records.js';
import { kindNumbers } from './shaders.js';

const WORD = 2 ** 32;

/** What a grid adds to the records: members of Term, Layer and Stage in shaders/field/terms.wgsl. */
export interface Extras {
  /** `index` counts all the formula's terms, in the order of `allTerms`. */
  term?(index: number): Values | undefined;
  /** `first` is the index of the layer's first summed term. */
  layer?(layer: FieldLayer, first: number): Values | undefined;
  /** By stage, the plane that holds its operation's input. */
  inputs?: readonly (number | undefined)[];
}

export function termsLayout(device: GPUDevice, visibility: GPUShaderStageFlags): GPUBindGroupLayout {
  return bufferLayout(device, visibility, ['read', 'uniform', 'read', 'uniform']);
}

/** The point of a grid's index 0, which is the halo vertex before its first. */
export function gridOrigin(grid: Grid): Vec3 {
  return [columnX(grid, -1), 0, rowZ(grid, -1)];
}

/** 32.32 fixed point, rounded down, and what is left in units of the last bit. Both words wrap when they are stored. */
function toFixed(values: readonly number[]): Record<'cells' | 'fractions' | 'rests', number[]> {
  const fractions = values.map((value) => Math.floor(value * WORD));
  return {
    cells: fractions.map((bits) => Math.floor(bits / WORD)),
    fractions,
    rests: values.map((value, lane) => value * WORD - fractions[lane]),
  };
}

/** Gathers the lists that terms and operators look things up in. */
class Lookups {
  readonly words: number[] = [];
  readonly #starts = new Map<string, number>();

  /** Gives where the list starts. Equal lists are stored once. */
  store(list: Uint8Array | Uint32Array): number {
    const key = list.join();
    const start = this.#starts.get(key) ?? this.words.push(...list) - list.length;
    this.#starts.set(key, start);
    return start;
  }
}

function termValues({ source, amplitude, band }: Term, unit: number, lookups: Lookups): Values {
  const bounded = (step: number): number => Math.min(Math.max(step, -WORD), WORD);
  const { rates, rateY = 0 } = source;
  const steps = [rates[0], rates[3], rates[1], rates[2]].map((rate) => rate * unit);
  const { cells, fractions, rests } = toFixed(steps);
  const y = toFixed([0, 0, 0, rateY * unit]);
  return {
    stepCell: cells,
    stepFraction: fractions,
    stepRest: rests,
    step: steps.map(bounded),
    cell: y.cells,
    fraction: y.fractions,
    restY: y.rests[3],
    stepY: bounded(rateY * unit),
    words: source.words?.((list) => lookups.store(list)) ?? [],
    source: kindNumbers.SOURCE[source.kind.name],
    amplitude,
    band: inSteps(band, unit),
  };
}

function inSteps(band: number, unit: number): number {
  return Math.min(band / unit, 2 ** 60);
}

function layerValues({ terms, mask, warp = [], damping = 0 }: FieldLayer, first: number): Values {
  const rest = mask?.term.source.rest ?? 0;
  return {
    warp: first - warp.length,
    first,
    end: first + terms.length,
    maskEnd: first + terms.length + (mask ? 1 : 0),
    faded: mask ? mask.middle + mask.term.amplitude * rest : 1,
    rest,
    ...mask?.step,
    damping,
    plane: NO_PLANE,
  };
}

/** A formula in the buffers of shaders/field/terms.wgsl. No world position or time reaches the GPU, only fixed point. */
export class TermTable {
  readonly layout: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  #bound: GPUBuffer[] = [];
  #group: GPUBindGroup;
  #records = new Records('Term');
  #sources: Source[] = [];

  constructor(device: GPUDevice, visibility: GPUShaderStageFlags) {
    this.#device = device;
    this.#buffers = new Buffers(device, 'field');
    this.layout = termsLayout(device, visibility);
    this.#group = this.#reserve(0);
  }

  /** The buffers grow with the formula, so `set` may replace this. */
  get group(): GPUBindGroup {
    return this.#group;
  }

  /** `unit` is the length of one index step. */
  set(formula: Formula, unit: number, extras: Extras = {}): void {
    const lookups = new Lookups();
    const terms: Term[] = [];
    const layers = layersOf(formula).map((layer) => {
      // A warp moves the point, so its amplitude is in index steps.
      const warp = layer.warp?.map((term) => ({ ...term, amplitude: term.amplitude / unit }));
      const first = terms.length + (warp?.length ?? 0);
      terms.push(...allTerms({ ...layer, warp }));
      return { ...layerValues(layer, first), ...extras.layer?.(layer, first) };
    });
    let end = 0;
    const stages = formula.stages.map(({ layers: own, operation }, index) => ({
      first: end,
      end: (end += own.length),
      plane: extras.inputs?.[index] ?? NO_PLANE,
      ...(operation && {
        operation: kindNumbers.OPERATOR[operation.operator.kind],
        operands: lookups.store(new Uint32Array(Float32Array.from(operation.operator.operands).buffer)),
        weight: operation.amplitude,
        band: inSteps(operation.band, unit),
      }),
    }));
    this.#sources = terms.map(({ source }) => source);
    this.#records = new Records('Term', Math.max(1, terms.length));
    terms.forEach((term, index) =>
      this.#records.set({ ...termValues(term, unit, lookups), ...extras.term?.(index) }, index),
    );

    this.#group = this.#reserve(lookups.words.length);
    this.#buffers.upload('layers', pack('Layer', layers), GPUBufferUsage.UNIFORM);
    this.#buffers.upload('lookups', Uint32Array.from(lookups.words), GPUBufferUsage.STORAGE);
    this.#buffers.upload('stages', pack('Stage', stages), GPUBufferUsage.UNIFORM);
  }

  /** Puts index 0 at a point in the world, at the scaled time `t`. */
  place([x, y, z]: Vec3, t: number): void {
    this.#sources.forEach((source, index) => {
      const origin = source.cellsAt(x, y, z, t);
      const { cells, fractions } = toFixed(origin);
      this.#records.set({ cell: cells, fraction: fractions, numbers: source.numbers?.(origin) ?? [] }, index);
    });
    this.#buffers.upload('terms', this.#records.words, GPUBufferUsage.STORAGE);
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  /** Makes room for the terms and this many words of lookups, and binds the buffers again if any had to grow. */
  #reserve(lookups: number): GPUBindGroup {
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    const old = this.#bound;
    this.#bound = [
      this.#buffers.reserve('terms', this.#records.words.byteLength, STORAGE | COPY_DST),
      this.#buffers.reserve('layers', MOST_LAYERS * bytesOf('Layer'), UNIFORM | COPY_DST),
      this.#buffers.reserve('lookups', 4 * Math.max(1, lookups), STORAGE | COPY_DST),
      this.#buffers.reserve('stages', MOST_STAGES * bytesOf('Stage'), UNIFORM | COPY_DST),
    ];
    if (this.#bound.every((buffer, index) => buffer === old[index])) return this.#group;
    return bindBuffers(this.#device, 'terrawave field', this.layout, this.#bound);
  }
}
