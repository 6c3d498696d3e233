// The swing of a mask that reads a lattice: 1 where its value lies in a band, and −1 outside it.
import { nodesAround, type Lattice } from '../lattice.js';
import { bandSwing } from '../mask.js';
import type { Source, SourceKind } from '../source.js';

const KIND: SourceKind = { name: 'measured', placed: true };

/** An edge is never sharper than this share of a cell, nor of its threshold, since float32 could not place it. */
const [LEAST_CELLS, LEAST_SHARE] = [1 / 8, 0.01];

/** Stands in for an open end, and its reciprocal for 0. Float32 holds both. */
const VAST = 1e18;

/** A grid's mean edge is this many spacings, at most. */
const EDGE_SPACINGS = 1.139;

export interface Measuring {
  /** Each level has about twice the cell of the one before. */
  readonly latticeAt: (level: number) => Lattice;
  readonly moving: boolean;
  /** The cell of the finest lattice. */
  readonly length: number;
  /** An end may be infinite. */
  readonly band: readonly [number, number];
  readonly feather: number;
}

/** A cubic B-spline between b and c, and its slope. Unlike a cubic through the nodes, it stays within their range. */
function spline(a: number, b: number, c: number, d: number, t: number): number {
  return (a + 4 * b + c + t * (3 * (c - a) + t * (3 * (a - 2 * b + c) + t * (d - a + 3 * (b - c))))) / 6;
}

function splineSlope(a: number, b: number, c: number, d: number, t: number): number {
  return (c - a + t * (2 * (a - 2 * b + c) + t * (d - a + 3 * (b - c)))) / 2;
}

export function measured({ latticeAt, moving, length, band, feather }: Measuring): Source {
  const [low, high] = [band[0] - feather / 2, band[1] + feather / 2].map((end) => Math.min(VAST, Math.max(-VAST, end)));
  const lattices = new Map<number, Lattice>();
  const sourceAt = (whole: number, edge: number): Source => {
    // A mesh that is coarser than the lattice would alias it, so the ground is then measured over a longer length.
    const level = Math.max(0, Math.ceil(Math.log2(Math.max(edge, whole / 3) / EDGE_SPACINGS / length)));
    const lattice = lattices.get(level) ?? latticeAt(level);
    const { cell } = lattice;
    lattices.set(level, lattice);
    const run = Math.max(LEAST_CELLS, whole / cell);
    const around = nodesAround(lattice);
    return {
      kind: KIND,
      wavelength: 4 * cell,
      peak: 1,
      steepest: 3 / run,
      error: 4e-5,
      moving,
      rates: [1 / cell, 0, 0, 1 / cell],
      cellsAt: (x, _, z) => [x / cell, 0, z / cell],
      travel: () => 0,
      whole,
      filtered: (grain) => sourceAt(grain.whole, grain.edge),
      lattices: [lattice],
      rest: -1,

      at(x, _, z, time) {
        const column = Math.floor(x / cell);
        const row = Math.floor(z / cell);
        const nodes = around(column, row, moving ? time : 0);
        const u = x / cell - column;
        const v = z / cell - row;
        const value = (at: number): number => spline(nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3], u);
        const slope = (at: number): number => splineSlope(nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3], u);
        const [a, b, c, d] = [value(0), value(4), value(8), value(12)];
        const signal = spline(a, b, c, d, v);
        const across = spline(slope(0), slope(4), slope(8), slope(12), v);
        const down = splineSlope(a, b, c, d, v);
        const width = Math.max(
          feather,
          run * Math.sqrt(across * across + down * down),
          LEAST_SHARE * Math.abs(signal),
          1 / VAST,
        );
        return bandSwing(signal, low, high, width / 2);
      },
      numbers: () => [low, high, Math.max(feather, 1 / VAST), run, LEAST_SHARE],
    };
  };
  return sourceAt(0, 0);
}
