// One channel of an erosion, between its nodes and between its levels.
import type { Erosion } from '../erosion/erosion.js';
import { constant } from './constant.js';
import { erodedLattice, nodesAround, nodesUnderPoints, type Lattice, type Reading } from './lattice.js';
import { bicubic, levelsAt, WHOLE_CELLS } from './raster/sampling.js';
import type { Fineness, Points, Source, SourceKind } from './source.js';

const KIND: SourceKind = { name: 'eroded', placed: true };

/** Points that lie too far apart to be read together may still come in runs that do not. */
const FEWEST_HALVED = 256;

/** On the GPU, a mask's source at rest. It reads no lattice. */
export const unread: Source = { ...constant, kind: KIND, numbers: () => [0, 0, 0, -1] };

export interface Eroded {
  readonly erosion: Erosion;
  readonly channel: Reading;
  /** The source is `shift` + `scale` × the channel, held within ±1. */
  readonly scale: number;
  readonly shift: number;
  /** No finer level than this is read. */
  readonly finestLevel: number;
  /** From this level on, the channel counts as 0. */
  readonly endLevel?: number;
  /** The land's longest wavelength, and its usual slope at this scale. */
  readonly wavelength: number;
  readonly usualSlope?: number;
}

/** A lattice's surface, times a weight. */
class Part {
  readonly #lattice: Lattice;
  readonly #weight: number;
  readonly #around: ReturnType<typeof nodesAround>;

  constructor(lattice: Lattice, weight: number) {
    this.#lattice = lattice;
    this.#weight = weight;
    this.#around = nodesAround(lattice);
  }

  at(x: number, z: number): number {
    const { cell } = this.#lattice;
    const column = Math.floor(x / cell);
    const row = Math.floor(z / cell);
    return this.#weight * bicubic(this.#around(column, row, 0), 0, 4, x / cell - column, z / cell - row);
  }

  add({ xs, zs }: Pick<Points, 'xs' | 'zs'>, sums: Float64Array): void {
    const area = nodesUnderPoints(this.#lattice, xs, zs, sums.length);
    if (!area && sums.length > FEWEST_HALVED) {
      const half = sums.length >> 1;
      this.add({ xs, zs }, sums.subarray(0, half));
      return this.add({ xs: xs.subarray(half), zs: zs.subarray(half) }, sums.subarray(half));
    }
    if (!area) {
      for (let n = 0; n < sums.length; n++) sums[n] += this.at(xs[n], zs[n]);
      return;
    }
    const { left, top, columns, rows } = area;
    const nodes = this.#lattice.read(left, top, columns, 0, new Float32Array(columns * rows));
    const { cell } = this.#lattice;
    for (let n = 0; n < sums.length; n++) {
      const x = xs[n] / cell;
      const z = zs[n] / cell;
      const column = Math.floor(x);
      const row = Math.floor(z);
      const first = (row - 1 - top) * columns + column - 1 - left;
      sums[n] += this.#weight * bicubic(nodes, first, columns, x - column, z - row);
    }
  }
}

export function eroded(given: Eroded, { whole, edge }: Fineness = { whole: 0, edge: 0 }): Source {
  const { erosion, channel, scale, shift, finestLevel, endLevel = Infinity, wavelength, usualSlope = 0 } = given;
  const { cell, levels } = erosion.settings;
  // Under any gate there is about one node to a vertex. More would be of no use, and no pixel could add what fewer lack.
  const cells = Math.max((3 * edge) / cell, WHOLE_CELLS * 2 ** finestLevel);
  const { level, share } = levelsAt(cells, levels);
  const weights = [1 - share, share].map((weight, next) => (level + next < endLevel ? weight : 0));
  const lattices = weights.flatMap((weight, next) => (weight > 0 ? erodedLattice(erosion, level + next, channel) : []));
  const parts = lattices.map((lattice, next) => new Part(lattice, weights[next]));
  const held = (value: number): number => Math.min(1, Math.max(-1, shift + scale * value));
  const own = cell * 2 ** level;
  return {
    kind: KIND,
    wavelength,
    peak: 1,
    steepest: 2,
    usualSlope,
    measuredOver: 2 * cell,
    rest: -1,
    moving: false,
    rates: [1 / own, 0, 0, 1 / own],
    cellsAt: (x, _, z) => [x / own, 0, z / own],
    travel: () => 0,
    whole,
    filtered: (fineness) => eroded(given, fineness),
    lattices,

    at: (x, _, z) => held(parts.reduce((sum, part) => sum + part.at(x, z), 0)),
    add(points, _, scales, sums) {
      const values = new Float64Array(sums.length);
      for (const part of parts) part.add(points, values);
      for (let n = 0; n < sums.length; n++) sums[n] += scales[n] * held(values[n]);
    },
    numbers: () => [...weights, scale, shift],
  };
}
