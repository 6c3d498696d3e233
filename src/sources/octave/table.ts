// On a height field y is one number, so an octave's lattice is cut at that y once. Each point of the cut is a plane: a
// value, an x slope and a z slope. A vertex then blends four planes from the table, and hashes nothing.
import { cubicEase, meanMagnitudeAt } from '../../noise/lattice.js';
import kernelBytes from '../../wasm/add-octave.ts?wasm';
import { getWorkspace, kernelOf, REGIONS } from '../../workspace.js';
import type { Damping, Source, Tile } from '../source.js';
import type { SeededOctave } from './octave.js';
import { addOctave as twin } from './table-twin.js';

/** Float32s for each point of the table. The fourth is unused. */
const POINT = 4;

const getKernel = kernelOf(kernelBytes, 'addOctave', twin);

const corners = new Float64Array(8);

/** The first cell and the number of lattice points along one of the lattice's axes, with a cell to spare for rounding. */
function spanOf(byX: number, byZ: number, offset: number, [left, right, top, bottom]: Tile['bounds']): number[] {
  const low = Math.min(byX * left, byX * right) + Math.min(byZ * top, byZ * bottom) + offset;
  const high = Math.max(byX * left, byX * right) + Math.max(byZ * top, byZ * bottom) + offset;
  const first = Math.floor(low - 0.01);
  return [first, Math.floor(high + 0.01) - first + 2];
}

function fillTable({ noise, lattice }: SeededOctave, y: number, across: number[], down: number[]): void {
  const table = getWorkspace().singles;
  const cell = Math.floor(y);
  const fraction = y - cell;
  const eased = noise.ease(fraction);
  let at = REGIONS.table.start / 4;
  for (let row = 0; row < down[1]; row++) {
    for (let column = 0; column < across[1]; column++, at += POINT) {
      lattice.corner((across[0] + column) | 0, cell | 0, (down[0] + row) | 0, corners, 0);
      lattice.corner((across[0] + column) | 0, (cell + 1) | 0, (down[0] + row) | 0, corners, 4);
      const below = corners[0] + corners[2] * fraction;
      table[at] = below + (corners[4] + corners[6] * (fraction - 1) - below) * eased;
      table[at + 1] = corners[1] + (corners[5] - corners[1]) * eased;
      table[at + 2] = corners[3] + (corners[7] - corners[3]) * eased;
    }
  }
}

/** No point's result depends on the others in its tile, so every window has the same bits. */
export function addFromTable(
  octave: SeededOctave,
  { rates }: Source,
  { xs, zs, bounds }: Tile,
  t: number,
  amplitude: number,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { noise, offset, fold = 0 } = octave;
  const y = (octave.speed * t) / octave.wavelength + offset[1];
  const across = spanOf(rates[0], rates[1], offset[0], bounds);
  const down = spanOf(rates[2], rates[3], offset[2], bounds);
  if (4 * POINT * across[1] * down[1] > REGIONS.table.bytes) throw new Error('A tile spans more cells than planned.');
  fillTable(octave, y, across, down);
  getKernel()(
    sums.length,
    xs.byteOffset,
    zs.byteOffset,
    sums.byteOffset,
    damping?.slopesX.byteOffset ?? 0,
    damping?.slopesZ.byteOffset ?? 0,
    REGIONS.table.start,
    across[1],
    rates[0],
    rates[1],
    offset[0],
    across[0],
    rates[2],
    rates[3],
    offset[2],
    down[0],
    amplitude,
    fold,
    meanMagnitudeAt(noise, y - Math.floor(y)),
    damping?.strength ?? 0,
    Number(noise.ease === cubicEase),
  );
}
