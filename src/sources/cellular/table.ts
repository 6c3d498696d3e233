// On a height field y is one number, so a feature point is a place on that plane and a squared height above it. Each cell
// of the plane lists the few points that can be the nearest somewhere in it, and a vertex tries just those.
import { CELLULAR_MEANS, CELLULAR_SCALE, cellularMeanAt } from '../../noise/cellular.js';
import type { NoiseLattice } from '../../noise/lattice.js';
import kernelBytes from '../../wasm/add-cellular.ts?wasm';
import { getWorkspace, kernelsOf } from '../../workspace.js';
import { placeTile, requireTableRoom, type CellSpan } from '../octave/table.js';
import type { Damping, Points, Source } from '../source.js';
import { DAMPING_SCALE, type CellularOctave } from './octave.js';
import { addCellular } from './table-twin.js';

const getKernels = kernelsOf(kernelBytes, { addCellular });

const point = new Float64Array(4);

/** The points within a cell of the plane, row by row: x and z from the first cell's middle, and the squared height. */
let features = new Float64Array();

/** Where those of each cell start, with a margin of one cell all round. The last is where they end. */
let starts = new Int32Array();

/** Those of nine cells that reach into the middle one, from its middle, each with its squared distance from there. */
const nearby = new Float64Array(4 * 27);

function findFeatures(lattice: NoiseLattice, y: number, across: CellSpan, down: CellSpan): void {
  const cells = (across.count + 2) * (down.count + 2);
  if (starts.length <= cells) [starts, features] = [new Int32Array(cells + 1), new Float64Array(9 * cells)];
  const cellY = Math.floor(y);
  let cell = 0;
  let at = 0;
  for (let row = -1; row <= down.count; row++) {
    for (let column = -1; column <= across.count; column++) {
      starts[cell++] = at;
      for (let up = -1; up <= 1; up++) {
        lattice.corner(across.first + column, cellY + up, down.first + row, point, 0);
        const height = up + point[2] - (y - cellY - 0.5);
        features[at] = column + point[1];
        features[at + 1] = row + point[3];
        features[at + 2] = height * height;
        at += 3 * Number(height * height < 1);
      }
    }
  }
  starts[cell] = at;
}

/** How far outside a cell something lies, along one axis, that is this far from its middle. */
function gapOf(fromMiddle: number): number {
  const beyond = Math.abs(fromMiddle) - 0.5;
  return (beyond + Math.abs(beyond)) / 2;
}

/** Fills `nearby` for one cell, and gives where it ends. */
function gatherNearby(column: number, row: number, columns: number): number {
  let end = 0;
  for (let cell = row * columns + column, last = cell + 2 * columns; cell <= last; cell += columns) {
    for (let at = starts[cell]; at < starts[cell + 3]; at += 3) {
      const x = features[at] - column;
      const z = features[at + 1] - row;
      nearby[end] = x;
      nearby[end + 1] = z;
      nearby[end + 2] = features[at + 2];
      nearby[end + 3] = x * x + z * z + features[at + 2];
      end += 4 * Number(gapOf(x) ** 2 + gapOf(z) ** 2 + features[at + 2] < 1);
    }
  }
  return end;
}

/** 1 if one of `nearby` is nearer than another throughout the cell. Their squared distances differ by a plane. */
function hides(one: number, other: number): number {
  const tilt = Math.abs(nearby[one] - nearby[other]) + Math.abs(nearby[one + 1] - nearby[other + 1]);
  return Number(nearby[other + 3] - nearby[one + 3] > tilt);
}

/** Writes a cell's list from `at`, and gives where it ends. It keeps every point that can be among the `rank` nearest. */
function writeList(table: Float32Array, at: number, end: number, rank: number): number {
  // The two that are nearest the middle hide most of what can be hidden.
  let first = 0;
  let second = 4;
  for (let each = 4; each < end; each += 4) {
    if (nearby[each + 3] < nearby[first + 3]) {
      second = first;
      first = each;
    } else if (nearby[each + 3] < nearby[second + 3]) {
      second = each;
    }
  }
  for (let each = 0; each < end; each += 4) {
    table[at] = nearby[each];
    table[at + 1] = nearby[each + 1];
    table[at + 2] = nearby[each + 2];
    at += 3 * Number(end <= 4 || hides(first, each) + hides(second, each) < rank);
  }
  return at;
}

/** The table is the address of each cell's list, one more for the end of the last, and then the lists. */
function fillTable(across: CellSpan, down: CellSpan, rank: number, address: number): void {
  const { singles, integers } = getWorkspace();
  let cell = address / 4;
  let at = cell + across.count * down.count + 1;
  for (let row = 0; row < down.count; row++) {
    requireTableRoom(4 * (at + 3 * 27 * across.count));
    for (let column = 0; column < across.count; column++) {
      integers[cell++] = 4 * at;
      at = writeList(singles, at, gatherNearby(column, row, across.count + 2), rank);
    }
  }
  integers[cell] = 4 * at;
}

/** No point's result depends on the others in its tile, so every window has the same bits. */
export function addFromTable(
  { lattice, wavelength, speed, offset, fold }: CellularOctave,
  { rates }: Source,
  tile: Points,
  t: number,
  amplitude: number,
  sums: Float64Array,
  damping?: Damping,
): void {
  const y = (speed * t) / wavelength + offset[1];
  const { across, down, arrays, table } = placeTile(tile, sums.length, rates, offset);
  findFeatures(lattice, y, across, down);
  fillTable(across, down, damping ? 2 : 1, table);
  getKernels().addCellular(
    sums.length,
    ...arrays,
    sums.byteOffset,
    damping?.slopesX.byteOffset ?? 0,
    damping?.slopesZ.byteOffset ?? 0,
    table - 4 * (across.lead + across.count * down.lead),
    across.count,
    amplitude,
    fold ?? 0,
    CELLULAR_SCALE,
    cellularMeanAt(CELLULAR_MEANS.distance, y - Math.floor(y)),
    cellularMeanAt(CELLULAR_MEANS.magnitude, y - Math.floor(y)),
    damping?.strength ?? 0,
    DAMPING_SCALE,
  );
}
