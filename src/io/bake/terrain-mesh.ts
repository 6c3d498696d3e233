import { encode } from 'fast-png';
import { vec3 } from 'wgpu-matrix';
import { createColorer } from '../../cpu/colors.js';
import { estimateRange } from '../../cpu/range.js';
import { gridIndices } from '../../field/grid-indices.js';
import { columnX, resolveGrid, rowZ, type GridWindow } from '../../field/grid.js';
import { lookOf } from '../../recipe/look.js';
import { writeMesh } from '../mesh/formats.js';
import type { Model } from '../mesh/model.js';
import { quantise } from '../raster/raster.js';
import { refine, refinedSide, wholeOf, type Sampling } from './strips.js';

/** The direction along +x in the plane of a unit normal. */
function tangentOf([x, y]: Float32Array, dst: Float32Array): Float32Array {
  return vec3.normalize([y, -x, 0], dst);
}

/** Finer normals in the frame of the mesh's own, which is how glTF applies a normal map. */
function tangentSpaceMap(
  coarse: Float32Array,
  { columns, rows }: GridWindow,
  fine: Float32Array,
  detail: number,
): Uint8Array<ArrayBuffer> {
  const [width, height] = [columns, rows].map((side) => refinedSide(side, detail));
  const [normal, tangent, bitangent] = [vec3.create(), vec3.create(), vec3.create()];
  const mapped = new Float32Array(fine.length);
  for (let texel = 0; texel < width * height; texel++) {
    const [across, down] = [(texel % width) / detail, Math.floor(texel / width) / detail];
    const [column, row] = [Math.min(Math.floor(across), columns - 2), Math.min(Math.floor(down), rows - 2)];
    const [u, v] = [across - column, down - row];
    // The weights of the cell's corners in the triangle that holds this texel.
    const weights = u + v <= 1 ? [1 - u - v, u, v, 0] : [0, 1 - v, 1 - u, u + v - 1];
    normal.fill(0);
    weights.forEach((weight, corner) =>
      vec3.addScaled(
        normal,
        coarse.subarray(3 * ((row + (corner >> 1)) * columns + column + (corner & 1))),
        weight,
        normal,
      ),
    );
    vec3.cross(vec3.normalize(normal, normal), tangentOf(normal, tangent), bitangent);
    const wanted = fine.subarray(3 * texel, 3 * texel + 3);
    [tangent, bitangent, normal].forEach((axis, channel) => (mapped[3 * texel + channel] = vec3.dot(wanted, axis)));
  }
  return new Uint8Array(
    encode({ width, height, channels: 3, data: quantise(mapped, [-1, 1], new Uint8Array(mapped.length)) }),
  );
}

/** A window as a mesh in world coordinates, with normals, UVs and its palette's colours. Above 1, `detail` adds a normal map. */
async function terrainMesh(sampling: Sampling, window: GridWindow, detail: number): Promise<Model> {
  const { field } = sampling;
  const grid = resolveGrid(field);
  const { columns, rows } = window;
  const { heights, normals } = await wholeOf(sampling, window);
  const paint = createColorer(lookOf(field.recipe), estimateRange(field));
  const positions = new Float64Array(3 * heights.length);
  const [uvs, colors, tangents] = [2, 3, detail > 1 ? 4 : 0].map((size) =>
    new Float32Array(size * heights.length).fill(1),
  );
  // With a normal map, each vertex lies on the centre of its texel.
  const unit = (index: number, side: number): number =>
    detail > 1 ? (index * detail + 0.5) / refinedSide(side, detail) : index / (side - 1);
  heights.forEach((height, vertex) => {
    const [column, row] = [vertex % columns, Math.floor(vertex / columns)];
    const normal = normals.subarray(3 * vertex, 3 * vertex + 3);
    positions.set([columnX(grid, window.column + column), height, rowZ(grid, window.row + row)], 3 * vertex);
    uvs.set([unit(column, columns), 1 - unit(row, rows)], 2 * vertex);
    paint(height, normal, colors.subarray(3 * vertex));
    if (detail > 1) tangentOf(normal, tangents.subarray(4 * vertex));
  });
  const indices = gridIndices(columns, rows);
  const attributes = {
    normal: { size: 3, values: normals },
    uv: { size: 2, values: uvs },
    color: { size: 3, values: colors },
  };
  if (detail === 1) return { positions, indices, attributes };

  const bytes = tangentSpaceMap(normals, window, (await wholeOf(...refine(sampling, window, detail))).normals, detail);
  return {
    positions,
    indices,
    attributes: { ...attributes, tangent: { size: 4, values: tangents } },
    materials: [{ name: 'terrain', color: [1, 1, 1, 1], normalMap: { name: 'normals.png', bytes } }],
    materialIndices: new Uint8Array(indices.length / 3),
  };
}

/** A window's mesh file, computed as it is read. `format` is its extension, in lower case. */
export async function* meshChunks(
  { detail, format }: { readonly detail: number; readonly format: string },
  sampling: Sampling,
  window: GridWindow,
): AsyncIterable<Uint8Array> {
  const [file] = await writeMesh(await terrainMesh(sampling, window, detail), `terrain.${format}`);
  yield file.bytes;
}
