// The triangles over a window's heights: two for every cell, or as few as an error or a budget allows.
import { BAND_ROWS } from '../../../field/grid-indices.js';
import type { HeightGrid } from '../../../mesh/simplify/border.js';
import { simplify } from '../../../mesh/simplify/simplify.js';
import { channelOf, type Channel } from '../../mesh/lazy-mesh.js';
import {
  MOST_SIMPLIFIED_TRIANGLES,
  tooManyTriangles,
  TRIANGLES_PER_RIM_VERTEX,
  type MeshSettings,
} from './settings.js';

export interface Tessellation {
  readonly vertices: number;
  readonly triangles: number;
  /** A vertex's index in the window. */
  pointOf(this: void, vertex: number): number;
  readonly corners: Channel;
  /** The largest vertical distance from any height of the window. */
  readonly error: number;
}

/** The triangles of `gridIndices`, one at a time. */
export function fullTessellation({ columns, rows }: HeightGrid): Tessellation {
  const cellsPerBand = BAND_ROWS * (columns - 1);
  const read: Channel['read'] = (triangle, dst) => {
    const band = Math.floor((triangle >> 1) / cellsPerBand);
    const inBand = (triangle >> 1) - band * cellsPerBand;
    const bandRows = Math.min(BAND_ROWS, rows - 1 - band * BAND_ROWS);
    const corner = (band * BAND_ROWS + (inBand % bandRows)) * columns + Math.floor(inBand / bandRows);
    dst[0] = triangle & 1 ? corner + columns : corner;
    dst[1] = triangle & 1 ? corner + columns + 1 : corner + columns;
    dst[2] = corner + 1;
  };
  return {
    vertices: columns * rows,
    triangles: 2 * (columns - 1) * (rows - 1),
    pointOf: (vertex) => vertex,
    corners: { size: 3, read },
    error: 0,
  };
}

/** The share of `maxError` that is used. The rest is for a file's float32, which moves x and z a little. */
const AIM = 0.999;

/** For land that is far rougher than the patches by which `requireFewEnough` judged it. */
const FAR_OVER_THE_LIMIT = 1.25 * MOST_SIMPLIFIED_TRIANGLES;

/** `pace` is given a guess at the share that is done. */
export async function simplifiedTessellation(
  grid: HeightGrid,
  { maxError = 0, maxTriangles = Infinity, solid, tiled }: MeshSettings & { tiled: boolean },
  pace: (done: number) => Promise<void>,
): Promise<Tessellation> {
  const { points, indices, error } = await simplify(grid, {
    maxError: AIM * maxError,
    maxTriangles,
    rimCost: solid ? TRIANGLES_PER_RIM_VERTEX : 0,
    // Within a budget, a side that must meet another can only be given a fixed share.
    meets: tiled || maxTriangles === Infinity,
    pace(triangles) {
      if (triangles > FAR_OVER_THE_LIMIT) throw tooManyTriangles(maxError, `over ${FAR_OVER_THE_LIMIT / 1e6}`);
      return pace(Math.min(1, Math.max(triangles / maxTriangles, triangles / (triangles + grid.heights.length / 8))));
    },
  });
  return {
    vertices: points.length,
    triangles: indices.length / 3,
    pointOf: (vertex) => points[vertex],
    corners: channelOf(3, indices),
    error,
  };
}

/** The vertices on the border, in the order that the triangles' own edges run: from the north-west corner, southwards. */
export function rimOf({ vertices, pointOf }: Tessellation, { columns, rows }: HeightGrid): Int32Array {
  const [across, down] = [columns - 1, rows - 1];
  const places = new Int32Array(2 * (across + down)).fill(-1);
  for (let vertex = 0; vertex < vertices; vertex++) {
    const column = pointOf(vertex) % columns;
    const row = Math.floor(pointOf(vertex) / columns);
    if (column === 0 || row === down) places[column + row] = vertex;
    else if (column === across || row === 0) places[places.length - column - row] = vertex;
  }
  return places.filter((vertex) => vertex >= 0);
}
