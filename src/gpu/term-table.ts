import { InputError } from '../errors.js';
import { allTerms, isOverlay, layersOf, type FieldLayer, type Formula } from '../field/formula.js';
import { columnX, rowZ, type Grid } from '../field/grid.js';
import { BLENDS } from '../recipe/layer-keys.js';
import { nodesUnder } from '../sources/lattice.js';
import type { Mask } from '../sources/mask.js';
import type { Point } from '../sources/region.js';
import type { Source, Term } from '../sources/source.js';
import type { Vec3 } from '../vec3.js';
import { bindBuffers, bufferLayout } from './bindings.js';
import { binsOf } from './bins.js';
import { Buffers } from './buffers.js';
import { BLOCK, MOST_LAYERS, MOST_STAGES, NO_PLANE } from './constants.js';
import { Lookups, WINDOW_HEADER } from './lookups.js';
import { bytesOf, pack, Records, type Values } from './records.js';
import { Samples } from './samples.js';
import { layerValues, operationValues, overlayMaskValues, termValues, toFixed } from './term-values.js';

/** What a grid adds to the records: members of Term, Layer and Stage in shaders/field/terms.wgsl. */
export interface Extras {
  /** `index` counts all the formula's terms, in the order of `allTerms`. */
  term?(index: number, term: Term): Values | undefined;
  /** `first` is the index of the layer's first summed term. */
  layer?(layer: FieldLayer, first: number): Values | undefined;
  /** By stage, the plane that holds its operation's input. */
  inputs?: readonly (number | undefined)[];
  /** The field, if the formula is a plan of it for a grid. A whole block of that then shares one list of overlays. */
  gatedFrom?: Formula;
  /** Sources whose terms follow the formula's. */
  more?: readonly Source[];
  /** Of the ground that is read, along x and z. With it, the sources' lattices are kept for that ground. */
  size?: Point;
}

export function termsLayout(device: GPUDevice, visibility: GPUShaderStageFlags): GPUBindGroupLayout {
  return bufferLayout(device, visibility, ['read', 'uniform', 'read', 'uniform', 'samples']);
}

/** The point of a grid's index 0, which is the halo vertex before its first. */
export function gridOrigin(grid: Grid): Vec3 {
  return [columnX(grid, -1), 0, rowZ(grid, -1)];
}

/** A formula in the buffers of shaders/field/terms.wgsl. No world position or time reaches the GPU, only fixed point. */
export class TermTable {
  readonly layout: GPUBindGroupLayout;
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  #samples: Samples;
  #lookups = new Lookups();
  #bound: [GPUBuffer, GPUBuffer, GPUBuffer, GPUBuffer, GPUTextureView] | undefined;
  #group: GPUBindGroup;
  #records = new Records('Term');
  #sources: Source[] = [];

  constructor(device: GPUDevice, visibility: GPUShaderStageFlags) {
    this.#device = device;
    this.#buffers = new Buffers(device, 'field');
    this.layout = termsLayout(device, visibility);
    this.#samples = Samples.hold(device, new Set());
    this.#group = this.#reserve(0);
  }

  /** The buffers grow with the formula, so `set` may replace this. */
  get group(): GPUBindGroup {
    return this.#group;
  }

  /** `unit` is the length of one index step. */
  set(formula: Formula, unit: number, extras: Extras = {}): void {
    const { gatedFrom, more = [], size } = extras;
    const pyramids = layersOf(gatedFrom ?? formula).flatMap((layer) =>
      allTerms(layer).flatMap(({ source }) => source.pyramid ?? []),
    );
    const samples = Samples.hold(this.#device, new Set(pyramids));
    this.#samples.release();
    this.#samples = samples;

    const lookups = (this.#lookups = new Lookups());
    const terms: Term[] = [];
    const masks = new Map<number, Mask>();
    const layers = layersOf(formula).map((layer) => {
      // A warp moves the point, so its amplitude is in index steps.
      const warp = layer.warp?.map((term) => ({ ...term, amplitude: term.amplitude / unit }));
      const first = terms.length + (warp?.length ?? 0);
      terms.push(...allTerms({ ...layer, warp }));
      if (!isOverlay(layer)) return { ...layerValues(layer, first), ...extras.layer?.(layer, first) };
      layer.masks.forEach((mask, index) => masks.set(first + layer.terms.length + index, mask));
      const blend = BLENDS.indexOf(layer.blend);
      return { ...layerValues(layer, first), blend, ...operationValues(layer.operation, unit, lookups) };
    });
    terms.push(...more.map((source) => ({ source, amplitude: 1, band: Infinity })));
    const { period } = formula;
    let count = 0;
    const stages = formula.stages.map(({ layers: own, overlays, operation }, index) => {
      const [first, end] = [count, count + own.length];
      count = end + overlays.length;
      const values = {
        first,
        end,
        plane: extras.inputs?.[index] ?? NO_PLANE,
        ...operationValues(operation, unit, lookups),
      };
      if (overlays.length === 0) return values;
      const bins = binsOf(
        overlays,
        end,
        gatedFrom
          ? { widening: 'gated', margin: (BLOCK / 2) * unit, period }
          : { widening: 'widest', margin: 0, period },
      );
      // Term 0 stands for no bins.
      if (terms.length === 0) terms.push(bins.term);
      return { ...values, binTerm: terms.push(bins.term) - 1, bins: lookups.store(bins.words) };
    });
    this.#sources = terms.map(({ source }) => source);
    this.#records = new Records('Term', Math.max(1, terms.length));
    terms.forEach((term, index) => {
      const mask = masks.get(index);
      const { pyramid } = term.source;
      this.#records.set(termValues(term, unit, lookups), index);
      if (mask) this.#records.set(overlayMaskValues(mask, unit), index);
      if (pyramid) this.#records.set({ pyramid: lookups.store(samples.describe(pyramid)) }, index);
      this.#records.set(extras.term?.(index, term) ?? {}, index);
    });
    this.#sources.forEach(({ lattices }, index) => {
      if (lattices && size)
        this.#records.set({ words: lattices.map((each) => lookups.leaveWindow(each, size)) }, index);
    });
    if (4 * lookups.length > this.#device.limits.maxStorageBufferBindingSize) {
      throw new InputError(
        'erosion, and masks by slope, curvature and flow, need more memory on so large a grid than this device can bind. ' +
          'Give them a longer "cell" or "length", or compute the grid in windows.',
      );
    }

    this.#group = this.#reserve(lookups.length);
    this.#buffers.upload('layers', pack('Layer', layers), GPUBufferUsage.UNIFORM);
    this.#buffers.upload('lookups', lookups.words, GPUBufferUsage.STORAGE);
    this.#buffers.upload('stages', pack('Stage', stages), GPUBufferUsage.UNIFORM);
  }

  /** Puts index 0 at a point in the world, at the scaled time `t`. The ground that is read starts at `corner`. */
  place([x, y, z]: Vec3, t: number, corner?: Point): void {
    this.#sources.forEach((source, index) => {
      const origin = source.cellsAt(x, y, z, t);
      const { cells, fractions } = toFixed(origin);
      this.#records.set({ cell: cells, fraction: fractions, numbers: source.numbers?.(origin) ?? [] }, index);
      if (corner) this.#fillWindows(source, corner, t);
    });
    this.#buffers.upload('terms', this.#records.words, GPUBufferUsage.STORAGE);
  }

  destroy(): void {
    if (this.#bound) this.#samples.release();
    this.#bound = undefined;
    this.#buffers.destroy();
  }

  /** Uploads the nodes of a source's lattices from `corner` on, unless they are there. */
  #fillWindows({ lattices = [], moving }: Source, corner: Point, t: number): void {
    for (const lattice of lattices) {
      const window = this.#lookups.windows.get(lattice);
      if (!window || !this.#bound) continue;
      const { left, top, columns, rows } = nodesUnder(lattice, corner, window.size);
      const time = moving ? t : 0;
      if (window.holds === `${left} ${top} ${time}`) continue;
      const words = new Uint32Array(WINDOW_HEADER + columns * rows);
      words.set([left, top, columns]);
      lattice.read(left, top, columns, time, new Float32Array(words.buffer, 4 * WINDOW_HEADER));
      this.#device.queue.writeBuffer(this.#bound[2], 4 * window.start, words.buffer);
      window.holds = `${left} ${top} ${time}`;
    }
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
      this.#samples.view,
    ];
    if (this.#bound.every((buffer, index) => buffer === old?.[index])) return this.#group;
    return bindBuffers(this.#device, 'terrawave field', this.layout, this.#bound);
  }
}
