// The textures that a baked GLB embeds.
import type { GridWindow } from '../../../field/grid.js';
import { Footprint } from '../../../mesh/simplify/footprint.js';
import { concatBytes } from '../../bytes.js';
import type { NamedFile } from '../../mesh/model.js';
import { png } from '../../raster/png.js';
import type { Raster } from '../../raster/raster.js';
import { finishedStrips, refine, stripsOf, type Sampling } from '../strips.js';
import type { Surface } from './surface.js';

type PngStrip = ReturnType<typeof png.encode>;

/**
 * Turns finer normals, from `firstRow` on, into the frame of the mesh's own, which is how glTF applies a normal map.
 * The frame's tangent is the direction along +x in the plane of the mesh's normal.
 */
function toTangentSpace(
  fine: Float32Array,
  firstRow: number,
  detail: number,
  coarse: Float32Array,
  { columns, rows }: GridWindow,
): void {
  const width = (columns - 1) * detail + 1;
  const normal = new Float64Array(3);
  for (let texel = 0, at = 0; at < fine.length; texel++, at += 3) {
    const across = (texel % width) / detail;
    const down = (firstRow + Math.floor(texel / width)) / detail;
    const column = Math.min(Math.floor(across), columns - 2);
    const row = Math.min(Math.floor(down), rows - 2);
    const u = across - column;
    const v = down - row;
    // The texel's triangle has the cell's north-east and south-west corners, and one of the other two.
    const beyond = Math.max(0, u + v - 1);
    const corner = 3 * (row * columns + column);
    const third = beyond > 0 ? corner + 3 * (columns + 1) : corner;
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] =
        (u - beyond) * coarse[corner + 3 + axis] +
        (v - beyond) * coarse[corner + 3 * columns + axis] +
        Math.abs(u + v - 1) * coarse[third + axis];
    }
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    const x = normal[0] / length;
    const y = normal[1] / length;
    const z = normal[2] / length;
    const flat = Math.sqrt(x * x + y * y);
    const inPlane = fine[at] * x + fine[at + 1] * y;
    fine[at] = (fine[at] * y - fine[at + 1] * x) / flat;
    fine[at + 1] = (inPlane * z) / flat - fine[at + 2] * flat;
    fine[at + 2] = inPlane + fine[at + 2] * z;
  }
}

/** The normal that a surface's triangles blend from their corners', at every point of its window. It is no unit. */
export function blendedNormals(
  { triangles, corners, pointOf }: Surface,
  normals: Float32Array,
  columns: number,
): Float32Array {
  const blended = new Float32Array(normals.length);
  const [footprint, vertices] = [new Footprint(), new Float64Array(3)];
  const rowOf = (point: number): number => Math.floor(point / columns);
  for (let triangle = 0; triangle < triangles; triangle++) {
    corners.read(triangle, vertices);
    const [a, b, c] = [pointOf(vertices[0]), pointOf(vertices[1]), pointOf(vertices[2])];
    footprint.place(a % columns, rowOf(a), b % columns, rowOf(b), c % columns, rowOf(c));
    for (let row = footprint.top; row <= footprint.bottom; row++) {
      footprint.cut(row);
      for (let axis = 0; axis < 3; axis++) {
        const first = normals[3 * a + axis];
        const [toSecond, toThird] = [normals[3 * b + axis] - first, normals[3 * c + axis] - first];
        const slope = footprint.slopeX(toSecond, toThird) / footprint.area;
        const start = first + (footprint.slopeY(toSecond, toThird) * (row - footprint.y)) / footprint.area;
        for (let column = footprint.first; column <= footprint.last; column++)
          blended[3 * (row * columns + column) + axis] = start + slope * (column - footprint.x);
      }
    }
  }
  return blended;
}

function imageOf({ columns, rows }: GridWindow, range: Raster['range']): Raster {
  return { columns, rows, channels: 3, bits: 8, range, corner: [0, 0], spacing: 1 };
}

async function pngOf(name: string, raster: Raster, strips: AsyncIterable<PngStrip>): Promise<NamedFile> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of png.join(raster, strips)) chunks.push(chunk);
  return { name, bytes: concatBytes(chunks) };
}

/** A PNG with `detail` texels to each cell of a window whose own normals are `coarse`. */
export function normalMapOf(
  sampling: Sampling,
  window: GridWindow,
  coarse: Float32Array,
  detail: number,
): Promise<NamedFile> {
  const [finer, fineWindow] = refine(sampling, window, detail);
  const raster = imageOf(fineWindow, [-1, 1]);
  async function* strips(): AsyncIterable<PngStrip> {
    let row = 0;
    for await (const { heights, normals = heights } of stripsOf(finer, fineWindow, true)) {
      toTangentSpace(normals, row, detail, coarse, window);
      yield png.encode(raster, normals, row);
      row += heights.length / raster.columns;
    }
  }
  return pngOf('normals.png', raster, strips());
}

/** The window's `color` map, with `detail` texels to each cell. */
export function colorMapOf(sampling: Sampling, window: GridWindow, detail: number): Promise<NamedFile> {
  const [finer, fineWindow] = refine(sampling, window, detail);
  const raster = imageOf(fineWindow, [0, 1]);
  const settings = {
    format: 'png',
    raster,
    map: 'color',
    greenDown: false,
    southFirst: false,
    checksFit: false,
  } as const;
  const strips = finishedStrips(finer, fineWindow, { name: 'encodeRaster', settings }, { map: 'color' });
  return pngOf('color.png', raster, strips as AsyncIterable<PngStrip>);
}
