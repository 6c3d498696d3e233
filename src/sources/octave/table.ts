// On a height field y is one number, so an octave's lattice is cut at that y once. Each cell of the cut is four planes,
// as in shaders/sources/octave.wgsl. A vertex then blends those of its cell, and hashes nothing.
import { cubicEase, meanMagnitudeAt } from '../../noise/lattice.js';
import type { Vec3 } from '../../vec3.js';
import kernelBytes from '../../wasm/add-octave.ts?wasm';
import { getWorkspace, kernelsOf, REGIONS } from '../../workspace.js';
import type { Damping, Matrix, Points, Source } from '../source.js';
import type { SeededOctave } from './octave.js';
import { addOctave, placeAlong } from './table-twin.js';

/** Float32s for each cell of the table. */
const CELL = 12;

/** Each ease about the cell's middle: the factors of u, u³ and u⁵. */
const EASES = { cubic: [1.5, -2, 0], quintic: [1.875, -5, 6] } as const;

const getKernels = kernelsOf(kernelBytes, { addOctave, placeAlong });

/** The cells that a tile covers along one of the lattice's axes. */
export interface CellSpan {
  readonly first: number;
  readonly count: number;
  /** The first, as the kernels count. */
  readonly lead: number;
}

interface PlacedTile {
  readonly across: CellSpan;
  readonly down: CellSpan;
  /** The addresses of each point's place from its cell's middle and of its cell, along x and then along z. */
  readonly arrays: readonly [number, number, number, number];
  /** The address at which the table may start. */
  readonly table: number;
}

const corners = new Float64Array(8);

/** Two rows of lattice points, each a value, an x slope and a z slope. */
let points = new Float64Array();

/** The cells are counted from this far before the first point's. No tile spans so many. */
const LEAD = 2 ** 10;

/** Places a tile along one axis, and finds the cells that it covers there. */
function place(
  count: number,
  own: Float64Array,
  other: Float64Array,
  byOwn: number,
  byOther: number,
  offset: number,
  middles: number,
  cells: number,
): CellSpan {
  const base = Math.floor(own[0] * byOwn + other[0] * byOther + offset) - LEAD;
  getKernels().placeAlong(count, own.byteOffset, other.byteOffset, byOwn, byOther, offset, base, middles, cells);
  const { integers } = getWorkspace();
  const at = cells / 4 + count;
  const lead = Math.min(integers[at], integers[at + 1], integers[at + 2], integers[at + 3]);
  const last = Math.max(integers[at + 4], integers[at + 5], integers[at + 6], integers[at + 7]);
  return { first: base + lead, count: last - lead + 1, lead };
}

/** Places the first `count` points of a tile in a lattice. */
export function placeTile({ xs, zs }: Points, count: number, rates: Matrix, offset: Vec3): PlacedTile {
  // Four arrays and then the table. The gap holds the cells' range, and keeps the arrays off one set of the cache.
  const addressOf = (part: number): number => REGIONS.table.start + part * (4 * count + 64);
  return {
    across: place(count, xs, zs, rates[0], rates[1], offset[0], addressOf(0), addressOf(1)),
    down: place(count, zs, xs, rates[3], rates[2], offset[2], addressOf(2), addressOf(3)),
    arrays: [addressOf(0), addressOf(1), addressOf(2), addressOf(3)],
    table: addressOf(4),
  };
}

/** `end` is the address up to which a table would reach. */
export function requireTableRoom(end: number): void {
  if (end > REGIONS.table.start + REGIONS.table.bytes) throw new Error('A tile spans more cells than was planned.');
}

function cutRow(
  { noise, lattice }: SeededOctave,
  y: number,
  z: number,
  { first, count }: CellSpan,
  start: number,
): void {
  const cell = Math.floor(y);
  const fraction = y - cell;
  const eased = noise.ease(fraction);
  for (let column = 0, at = start; column <= count; column++, at += 3) {
    lattice.corner(first + column, cell | 0, z, corners, 0);
    lattice.corner(first + column, (cell + 1) | 0, z, corners, 4);
    const below = corners[0] + corners[2] * fraction;
    points[at] = below + (corners[4] + corners[6] * (fraction - 1) - below) * eased;
    points[at + 1] = corners[1] + (corners[5] - corners[1]) * eased;
    points[at + 2] = corners[3] + (corners[7] - corners[3]) * eased;
  }
}

/** From a number at each corner, x fastest, to the factors of 1, p, q and pq. */
function writeFactors(table: Float32Array, at: number, a: number, b: number, c: number, d: number): void {
  table[at] = 0.25 * (a + b + c + d);
  table[at + 1] = 0.5 * (b - a + d - c);
  table[at + 2] = 0.5 * (c - a + d - b);
  table[at + 3] = a - b - c + d;
}

function fillTable(octave: SeededOctave, y: number, across: CellSpan, down: CellSpan, start: number): void {
  const table = getWorkspace().singles;
  const stride = 3 * (across.count + 1);
  if (points.length < 2 * stride) points = new Float64Array(2 * stride);
  const cut = points;
  cutRow(octave, y, down.first, across, 0);
  for (let row = 0, at = start; row < down.count; row++) {
    const top = (row % 2) * stride;
    cutRow(octave, y, down.first + row + 1, across, stride - top);
    for (let a = top, c = stride - top; a < top + 3 * across.count; a += 3, c += 3, at += CELL) {
      const b = a + 3;
      const d = c + 3;
      // Each corner's plane, at the cell's middle.
      writeFactors(
        table,
        at,
        cut[a] + 0.5 * (cut[a + 2] + cut[a + 1]),
        cut[b] + 0.5 * (cut[b + 2] - cut[b + 1]),
        cut[c] - 0.5 * (cut[c + 2] - cut[c + 1]),
        cut[d] - 0.5 * (cut[d + 2] + cut[d + 1]),
      );
      writeFactors(table, at + 4, cut[a + 1], cut[b + 1], cut[c + 1], cut[d + 1]);
      writeFactors(table, at + 8, cut[a + 2], cut[b + 2], cut[c + 2], cut[d + 2]);
    }
  }
}

/** No point's result depends on the others in its tile, so every window has the same bits. */
export function addFromTable(
  octave: SeededOctave,
  { rates }: Source,
  tile: Points,
  t: number,
  amplitude: number,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { noise, offset, fold = 0 } = octave;
  const count = sums.length;
  const y = (octave.speed * t) / octave.wavelength + offset[1];
  const { across, down, arrays, table } = placeTile(tile, count, rates, offset);
  requireTableRoom(table + 4 * CELL * across.count * down.count);
  fillTable(octave, y, across, down, table / 4);

  const ease = EASES[noise.ease === cubicEase ? 'cubic' : 'quintic'];
  getKernels().addOctave(
    count,
    arrays[0],
    arrays[1],
    arrays[2],
    arrays[3],
    sums.byteOffset,
    damping?.slopesX.byteOffset ?? 0,
    damping?.slopesZ.byteOffset ?? 0,
    table - 4 * CELL * (across.lead + across.count * down.lead),
    across.count,
    amplitude,
    fold,
    meanMagnitudeAt(noise, y - Math.floor(y)),
    damping?.strength ?? 0,
    ease[0],
    ease[1],
    ease[2],
  );
}
