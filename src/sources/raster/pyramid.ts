// A raster at ever coarser levels. Each spans the same ground as the one before, with half as many cells.
import type { Raster } from './raster.js';

/** What lies beyond the samples: the nearest of them, their mirror image, the same again, or 0. */
export const BEYONDS = ['extend', 'mirror', 'repeat', 'zero'] as const;

export type Beyond = (typeof BEYONDS)[number];

/** Along one axis: how many samples there are, and how many cells span the raster. */
export interface Side {
  readonly count: number;
  readonly cells: number;
}

export interface Level {
  readonly across: Side;
  readonly down: Side;
  readonly samples: Float32Array;
}

/** The sample that stands for index `at`, or −1 where that is 0. */
export function sampleIndex(at: number, { count, cells }: Side, beyond: Beyond): number {
  if (at >= 0 && at < count) return at;
  if (beyond === 'zero') return -1;
  const period = beyond === 'mirror' ? 2 * cells : cells;
  const wrapped = beyond === 'extend' ? Math.max(0, at) : ((at % period) + period) % period;
  return Math.min(count - 1, beyond === 'mirror' ? Math.min(wrapped, period - wrapped) : wrapped);
}

/** The filter reaches this many of the new cells each way, and passes half at this share of what they can hold. */
const [RADIUS, CUTOFF] = [2.5, 0.8];

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

/** For each new sample, the old ones that make it. It is Lanczos's filter. */
function tapsOf(from: Side, to: Side, beyond: Beyond): { indices: number[]; weights: number[] }[] {
  const ratio = from.cells / to.cells;
  return Array.from({ length: to.count }, (_, index) => {
    const first = Math.ceil((index - RADIUS) * ratio);
    const places = Array.from({ length: Math.floor((index + RADIUS) * ratio) - first + 1 }, (_, n) => first + n);
    const shares = places.map((at) => sinc(CUTOFF * (at / ratio - index)) * sinc((at / ratio - index) / RADIUS));
    const total = shares.reduce((sum, share) => sum + share);
    const indices = places.map((at) => sampleIndex(at, from, beyond));
    return {
      indices: indices.map((at) => Math.max(0, at)),
      weights: shares.map((share, n) => (indices[n] < 0 ? 0 : share / total)),
    };
  });
}

function halved(level: Level, beyond: Beyond, [low, high]: readonly [number, number]): Level {
  const [across, down] = [level.across, level.down].map((side) => {
    const cells = Math.ceil(side.cells / 2);
    return { cells, count: beyond === 'repeat' ? cells : cells + 1 };
  });
  const samples = new Float32Array(across.count * down.count);
  const columns = tapsOf(level.across, across, beyond);
  const line = new Float64Array(level.across.count);
  for (const [row, { indices, weights }] of tapsOf(level.down, down, beyond).entries()) {
    line.fill(0);
    for (const [tap, weight] of weights.entries()) {
      const old = level.samples.subarray(indices[tap] * level.across.count);
      for (let n = 0; n < line.length; n++) line[n] += weight * old[n];
    }
    for (let column = 0; column < across.count; column++) {
      const own = columns[column];
      let sum = 0;
      for (let tap = 0; tap < own.weights.length; tap++) sum += own.weights[tap] * line[own.indices[tap]];
      samples[row * across.count + column] = Math.min(high, Math.max(low, sum));
    }
  }
  return { across, down, samples };
}

/** A map that tiles may hold its first column again as its last, and its first row likewise. */
function repeatsItsEdge({ columns, rows, samples }: Raster, axis: 0 | 1): boolean {
  const [count, step, far] = axis === 0 ? [rows, columns, columns - 1] : [columns, 1, (rows - 1) * columns];
  const { low, high } = figuresOf({ columns, rows, samples });
  for (let n = 0; n < count; n++)
    if (Math.abs(samples[n * step] - samples[n * step + far]) > 1e-4 * (high - low)) return false;
  return true;
}

export interface Figures {
  readonly low: number;
  readonly high: number;
  /** Of the differences between neighbouring samples: the largest, and their root mean square. */
  readonly largestStep: number;
  readonly usualStep: number;
}

const figures = new WeakMap<Float32Array, Figures>();

/** A sample that is not finite makes `usualStep` so too. */
export function figuresOf({ columns, samples }: Raster): Figures {
  const known = figures.get(samples);
  if (known) return known;
  let [low, high, largestStep, squares] = [Infinity, -Infinity, 0, 0];
  for (let start = 0; start < samples.length; start += columns) {
    for (let at = start; at < start + columns; at++) {
      const value = samples[at];
      const across = at > start ? value - samples[at - 1] : 0;
      const down = start > 0 ? value - samples[at - columns] : 0;
      if (value < low) low = value;
      if (value > high) high = value;
      largestStep = Math.max(largestStep, Math.abs(across), Math.abs(down));
      squares += across * across + down * down;
    }
  }
  const found = { low, high, largestStep, usualStep: Math.sqrt(squares / samples.length) };
  figures.set(samples, found);
  return found;
}

/** Makes each level when it is first asked for. */
export class Pyramid {
  static readonly #made = new WeakMap<Float32Array, Map<string, Pyramid>>();

  readonly beyond: Beyond;
  /** How many levels it has. */
  readonly depth: number;
  /** No level has a sample outside this. */
  readonly range: readonly [number, number];
  readonly #levels: Level[];

  /** Fields that share a raster share its pyramid. */
  static of(raster: Raster, beyond: Beyond): Pyramid {
    const own = Pyramid.#made.get(raster.samples) ?? new Map<string, Pyramid>();
    const key = `${beyond} ${raster.columns}`;
    const pyramid = own.get(key) ?? new Pyramid(raster, beyond);
    Pyramid.#made.set(raster.samples, own.set(key, pyramid));
    return pyramid;
  }

  private constructor(raster: Raster, beyond: Beyond) {
    const { low, high } = figuresOf(raster);
    const [across, down] = ([0, 1] as const).map((axis) => {
      const count = axis === 0 ? raster.columns : raster.rows;
      return { count, cells: beyond === 'repeat' && !repeatsItsEdge(raster, axis) ? count : count - 1 };
    });
    this.beyond = beyond;
    this.depth = 1 + Math.ceil(Math.log2(Math.max(across.cells, down.cells))) + Number(beyond === 'mirror');
    this.range = beyond === 'zero' ? [Math.min(0, low), Math.max(0, high)] : [low, high];
    this.#levels = [{ across, down, samples: raster.samples }];
  }

  level(index: number): Level {
    for (let next = this.#levels.length; next <= index; next++) {
      const last = this.#levels[next - 1];
      // A mirrored ramp is still a pattern, so its last level is flat.
      if (this.beyond === 'mirror' && next === this.depth - 1) {
        const mean = last.samples.reduce((sum, sample) => sum + sample) / last.samples.length;
        this.#levels.push({ ...last, samples: last.samples.map(() => mean) });
      } else this.#levels.push(halved(last, this.beyond, this.range));
    }
    return this.#levels[index];
  }
}
