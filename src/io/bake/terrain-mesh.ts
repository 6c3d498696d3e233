// A terrain as a mesh file. Only its heights and normals are held, and all else is made from them as it is written.
import { createColorer } from '../../cpu/colors.js';
import type { GridData } from '../../cpu/generate-grid.js';
import { colorsOf } from '../../cpu/paint/paint.js';
import { estimateRange, rangeOf } from '../../cpu/range.js';
import type { Field } from '../../field/field.js';
import { BAND_ROWS } from '../../field/grid-indices.js';
import { columnX, resolveGrid, rowZ, type GridWindow } from '../../field/grid.js';
import { boxOf } from '../../mesh/mesh.js';
import { lookOf } from '../../recipe/look.js';
import { lazyFilesOf } from '../mesh/formats.js';
import { channelOf, type Channel, type LazyMesh } from '../mesh/lazy-mesh.js';
import { NO_MATERIAL, WHITE } from '../mesh/model.js';
import { originOf } from './mesh-origin.js';
import { normalMapOf } from './normal-map.js';
import type { Request } from './request.js';
import { refinedSide, wholeOf, type Sampling } from './strips.js';

/** The part of a request that shapes a mesh's file. */
export type MeshRequest = Pick<Request, 'format' | 'detail' | 'recenter'>;

/** The triangles of `gridIndices`, one at a time. */
function gridCorners({ columns, rows }: GridWindow): Channel {
  const cellsPerBand = BAND_ROWS * (columns - 1);
  return {
    size: 3,
    read(triangle, dst) {
      const band = Math.floor((triangle >> 1) / cellsPerBand);
      const inBand = (triangle >> 1) - band * cellsPerBand;
      const bandRows = Math.min(BAND_ROWS, rows - 1 - band * BAND_ROWS);
      const corner = (band * BAND_ROWS + (inBand % bandRows)) * columns + Math.floor(inBand / bandRows);
      dst[0] = triangle & 1 ? corner + columns : corner;
      dst[1] = triangle & 1 ? corner + columns + 1 : corner + columns;
      dst[2] = corner + 1;
    },
  };
}

function gridUvs({ columns, rows }: GridWindow, detail: number): Channel {
  // With a normal map, each vertex lies on the centre of its texel.
  const unit = (index: number, side: number): number =>
    detail > 1 ? (index * detail + 0.5) / refinedSide(side, detail) : index / (side - 1);
  return {
    size: 2,
    read(vertex, dst) {
      dst[0] = unit(vertex % columns, columns);
      dst[1] = 1 - unit(Math.floor(vertex / columns), rows);
    },
  };
}

function paletteColors(field: Field, { heights, normals }: Required<GridData>): Channel {
  const paint = createColorer(lookOf(field.recipe), estimateRange(field));
  const [normal, color] = [new Float32Array(3), new Float32Array(3)];
  return {
    size: 3,
    read(vertex, dst) {
      for (let axis = 0; axis < 3; axis++) normal[axis] = normals[3 * vertex + axis];
      paint(heights[vertex], normal, color);
      for (let channel = 0; channel < 3; channel++) dst[channel] = color[channel];
    },
  };
}

/** The direction along +x in the plane of each normal. The writer makes it a unit. */
function eastTangents(normals: Float32Array): Channel {
  return {
    size: 4,
    read(vertex, dst) {
      dst[0] = normals[3 * vertex + 1];
      dst[1] = -normals[3 * vertex];
      dst[2] = 0;
      dst[3] = 1;
    },
  };
}

/** A window as a mesh, with normals, UVs and its colours. Above 1, `detail` adds a normal map. */
async function terrainMesh(
  { detail, recenter }: MeshRequest,
  sampling: Sampling,
  window: GridWindow,
): Promise<LazyMesh> {
  const { field } = sampling;
  const grid = resolveGrid(field);
  const { columns, rows } = window;
  const data = await wholeOf(sampling, window);
  const { heights, normals } = data;
  const [originX, originZ] = originOf(field, recenter);
  const xs = new Float64Array(columns).map((_, column) => columnX(grid, window.column + column) - originX);
  const zs = new Float64Array(rows).map((_, row) => rowZ(grid, window.row + row) - originZ);
  const [lowest, highest] = rangeOf(heights);
  const triangles = 2 * (columns - 1) * (rows - 1);
  const normalMap = detail > 1 && { name: 'normals.png', bytes: await normalMapOf(sampling, window, normals, detail) };
  const material = normalMap ? 0 : NO_MATERIAL;
  return {
    vertices: heights.length,
    triangles,
    box: boxOf([xs[0], lowest, zs[0], xs[columns - 1], highest, zs[rows - 1]]),
    position: {
      size: 3,
      read(vertex, dst) {
        dst[0] = xs[vertex % columns];
        dst[1] = heights[vertex];
        dst[2] = zs[Math.floor(vertex / columns)];
      },
    },
    normal: channelOf(3, normals),
    attributes: {
      uv: gridUvs(window, detail),
      color:
        field.materials.length > 0
          ? channelOf(3, colorsOf(field, { ...data, grid: { ...grid, window }, time: sampling.time }))
          : paletteColors(field, data),
      ...(normalMap && { tangent: eastTangents(normals) }),
    },
    corners: gridCorners(window),
    groups: [{ material, count: triangles, triangle: (nth) => nth }],
    materialOf: () => material,
    materials: normalMap ? [{ name: 'terrain', color: WHITE, normalMap }] : [],
  };
}

/** The part of a progress bar that stands for computing. Writing takes the rest. */
const COMPUTING = 0.25;

/** A channel that tells how far it has been read. */
function watched({ size, read }: Channel): Channel & { furthest: number } {
  const channel = {
    size,
    furthest: 0,
    read(index: number, dst: Float64Array) {
      if (index > channel.furthest) channel.furthest = index;
      read(index, dst);
    },
  };
  return channel;
}

/** A window's mesh file, computed as it is read. */
export async function* meshChunks(
  request: MeshRequest,
  sampling: Sampling,
  window: GridWindow,
): AsyncIterable<Uint8Array> {
  const pace = (samples: number): Promise<void> => sampling.pace(COMPUTING * samples);
  const mesh = await terrainMesh(request, { ...sampling, pace }, window);
  const [position, corners] = [watched(mesh.position), watched(mesh.corners)];
  const [file] = await lazyFilesOf({ ...mesh, position, corners }, `terrain.${request.format}`);
  const samplesToWrite = (1 - COMPUTING) * mesh.vertices * request.detail ** 2;
  let written = 0;
  for (const chunk of file.chunks) {
    yield chunk;
    const before = written;
    written = (position.furthest / mesh.vertices + corners.furthest / mesh.triangles) / 2;
    await sampling.pace((written - before) * samplesToWrite);
  }
}
