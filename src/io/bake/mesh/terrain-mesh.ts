// A terrain as a mesh. Its heights, its normals and any simplified triangles are held, and all else is made as it is written.
import type { GridData } from '../../../cpu/generate-grid.js';
import { rangeOf } from '../../../cpu/range.js';
import type { GridWindow } from '../../../field/grid.js';
import { boxOf } from '../../../mesh/mesh.js';
import { channelOf, type Channel, type LazyMesh } from '../../mesh/lazy-mesh.js';
import { NO_MATERIAL, WHITE, type FullMaterial } from '../../mesh/model.js';
import type { Sampling } from '../strips.js';
import { coordinatesOf, withZUp, type Coordinates } from './coordinates.js';
import { eastTangents, gridUvs, groundColors } from './attributes.js';
import { isSimplified, upOf, type MeshSettings } from './settings.js';
import { closed } from './solid.js';
import { rimOf, type Tessellation } from './tessellation.js';
import { colorMapOf, normalMapOf } from './textures.js';

/** All that shapes one mesh's file. It is plain data, to cross threads. */
export interface MeshOrder extends MeshSettings {
  readonly window: GridWindow;
  readonly format: string;
  readonly detail: number;
  readonly recenter: boolean;
  readonly tiled: boolean;
  /** For one of a solid's tiles: the lowest height of them all. */
  readonly lowest?: number;
}

/** Large triangles would smear their corners' colours, so a simplified mesh has those in a texture too. */
async function texturedMaterial(
  sampling: Sampling,
  order: MeshOrder,
  normals: Float32Array,
  tessellation: Tessellation,
): Promise<FullMaterial> {
  const { window, detail } = order;
  const plain = { name: 'terrain', color: WHITE };
  if (!isSimplified(order)) return { ...plain, normalMap: await normalMapOf(sampling, window, normals, detail) };
  const halfPaced = { ...sampling, pace: (samples: number) => sampling.pace(samples / 2) };
  return {
    ...plain,
    // From afar, a texture that repeated would blend its opposite edges, and show the seams of tiles.
    placement: { uvs: 'uv', matrix: [1, 0, 0, 0, 1, 0], clamped: true },
    texture: await colorMapOf(halfPaced, window, detail),
    normalMap: await normalMapOf(halfPaced, window, normals, detail, tessellation),
  };
}

function placed(
  { vertices, pointOf }: Tessellation,
  heights: Float32Array,
  window: GridWindow,
  { x, y, z }: Coordinates,
): Pick<LazyMesh, 'position' | 'box'> {
  const { columns, rows } = window;
  const xs = new Float64Array(columns).map((_, column) => x(window.column + column));
  const zs = new Float64Array(rows).map((_, row) => z(window.row + row));
  const [low, high] = rangeOf(
    vertices < heights.length ? new Float32Array(vertices).map((_, vertex) => heights[pointOf(vertex)]) : heights,
  );
  const read: Channel['read'] = (vertex, dst) => {
    const point = pointOf(vertex);
    dst[0] = xs[point % columns];
    dst[1] = y(heights[point]);
    dst[2] = zs[Math.floor(point / columns)];
  };
  return { position: { size: 3, read }, box: boxOf([xs[0], y(low), zs[0], xs[columns - 1], y(high), zs[rows - 1]]) };
}

/** The triangles with normals, UVs and the ground's colours, in the coordinates of its file. Above 1, `detail` adds textures. */
export async function terrainMesh(
  sampling: Sampling,
  order: MeshOrder,
  data: Required<GridData>,
  tessellation: Tessellation,
): Promise<LazyMesh> {
  const [{ window, detail, solid, format }, { heights, normals }] = [order, data];
  const { vertices, triangles, corners, pointOf } = tessellation;
  const coordinates = coordinatesOf(sampling.field, order, order.lowest ?? rangeOf(heights)[0]);
  const textured = detail > 1 ? await texturedMaterial(sampling, order, normals, tessellation) : undefined;
  const material = textured ? 0 : NO_MATERIAL;
  const atVertices = (channel: Channel): Channel =>
    isSimplified(order) ? { ...channel, read: (vertex, dst) => channel.read(pointOf(vertex), dst) } : channel;
  const ground: LazyMesh = {
    ...{ vertices, triangles, corners },
    ...placed(tessellation, heights, window, coordinates),
    normal: atVertices(channelOf(3, normals)),
    attributes: {
      uv: atVertices(gridUvs(window, detail)),
      ...(!textured?.texture && { color: atVertices(groundColors(sampling, window, data)) }),
      ...(textured && { tangent: atVertices(eastTangents(normals)) }),
    },
    groups: [{ material, count: triangles, triangle: (nth) => nth }],
    materialOf: () => material,
    materials: textured ? [textured] : [],
  };
  const mesh = solid ? closed(ground, rimOf(tessellation, { ...window, heights }), coordinates.floor) : ground;
  return upOf(order, format) === 'z' ? withZUp(mesh) : mesh;
}
