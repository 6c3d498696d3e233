// The swing of a mask that reads a lattice: 1 where its value lies in a band, and −1 outside it.
import { nodesAround, nodesUnderPoints, type Lattice } from '../lattice.js';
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

/** The spline along each of four rows, and then its slope along each. */
const lines = new Float64Array(8);

/** The size of the spline's slope, per cell. `first` is the node before the point's cell, along both axes. */
function steepnessAt(nodes: Float32Array, first: number, width: number, u: number, v: number): number {
  for (let row = 0, at = first; row < 4; row++, at += width) {
    lines[row] = spline(nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3], u);
    lines[4 + row] = splineSlope(nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3], u);
  }
  const across = spline(lines[4], lines[5], lines[6], lines[7], v);
  const down = splineSlope(lines[0], lines[1], lines[2], lines[3], v);
  return Math.sqrt(across * across + down * down);
}

/** The spline itself, by the weights of its nodes, which all four rows share. */
function signalAt(nodes: Float32Array, first: number, width: number, u: number, v: number): number {
  const w0 = (1 - u) * (1 - u) * (1 - u);
  const w1 = 4 + u * u * (3 * u - 6);
  const w3 = u * u * u;
  const w2 = 6 - w0 - w1 - w3;
  const b = first + width;
  const c = b + width;
  const d = c + width;
  return (
    spline(
      w0 * nodes[first] + w1 * nodes[first + 1] + w2 * nodes[first + 2] + w3 * nodes[first + 3],
      w0 * nodes[b] + w1 * nodes[b + 1] + w2 * nodes[b + 2] + w3 * nodes[b + 3],
      w0 * nodes[c] + w1 * nodes[c + 1] + w2 * nodes[c + 2] + w3 * nodes[c + 3],
      w0 * nodes[d] + w1 * nodes[d + 1] + w2 * nodes[d + 2] + w3 * nodes[d + 3],
      v,
    ) / 6
  );
}

/** A bound on the spline's slope, which along each axis is at most three quarters of the range of its nodes. */
function steepestAmong(nodes: Float32Array): number {
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < nodes.length; at++) {
    if (nodes[at] < least) least = nodes[at];
    if (nodes[at] > most) most = nodes[at];
  }
  return 1.1 * (most - least);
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
    const widthAt = (signal: number, steepness: number): number =>
      Math.max(feather, run * steepness, LEAST_SHARE * Math.abs(signal), 1 / VAST);
    const swingAt = (nodes: Float32Array, first: number, width: number, u: number, v: number): number => {
      const signal = signalAt(nodes, first, width, u, v);
      return bandSwing(signal, low, high, widthAt(signal, steepnessAt(nodes, first, width, u, v)) / 2);
    };
    const at: Source['at'] = (x, _, z, time) => {
      const column = Math.floor(x / cell);
      const row = Math.floor(z / cell);
      return swingAt(around(column, row, moving ? time : 0), 0, 4, x / cell - column, z / cell - row);
    };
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
      filtered: (fineness) => sourceAt(fineness.whole, fineness.edge),
      lattices: [lattice],
      rest: -1,

      at,
      add({ xs, zs }, time, scales, sums) {
        const area = nodesUnderPoints(lattice, xs, zs, sums.length);
        if (!area) {
          for (let n = 0; n < sums.length; n++) sums[n] += scales[n] * at(xs[n], 0, zs[n], time);
          return;
        }
        const { left, top, columns, rows } = area;
        const nodes = lattice.read(left, top, columns, moving ? time : 0, new Float32Array(columns * rows));
        // No edge here is wider than this. Away from them the swing is whole, and needs no slope.
        const steepest = steepestAmong(nodes);
        const clear = widthAt(Math.abs(nodes[0]) + steepest, steepest) / 2;
        for (let n = 0; n < sums.length; n++) {
          const x = xs[n] / cell;
          const z = zs[n] / cell;
          const column = Math.floor(x);
          const row = Math.floor(z);
          const first = ((row - 1 - top) * columns + (column - 1 - left)) | 0;
          const signal = signalAt(nodes, first, columns, x - column, z - row);
          if (signal > low + clear && signal < high - clear) sums[n] += scales[n];
          else if (signal < low - clear || signal > high + clear) sums[n] -= scales[n];
          else sums[n] += scales[n] * swingAt(nodes, first, columns, x - column, z - row);
        }
      },
      numbers: () => [low, high, Math.max(feather, 1 / VAST), run, LEAST_SHARE],
    };
  };
  return sourceAt(0, 0);
}
