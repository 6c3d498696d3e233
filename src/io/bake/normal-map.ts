// The normal map that a baked GLB embeds.
import type { GridWindow } from '../../field/grid.js';
import { concatBytes } from '../bytes.js';
import { png } from '../raster/png.js';
import type { Raster } from '../raster/raster.js';
import { refine, stripsOf, type Sampling } from './strips.js';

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

/** A PNG with `detail` texels to each cell of a window whose own normals are `coarse`. */
export async function normalMapOf(
  sampling: Sampling,
  window: GridWindow,
  coarse: Float32Array,
  detail: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const [finer, fineWindow] = refine(sampling, window, detail);
  const { columns, rows } = fineWindow;
  const raster: Raster = { columns, rows, channels: 3, bits: 8, range: [-1, 1], corner: [0, 0], spacing: 1 };
  async function* strips(): AsyncIterable<ReturnType<typeof png.encode>> {
    let row = 0;
    for await (const { heights, normals = heights } of stripsOf(finer, fineWindow, true)) {
      toTangentSpace(normals, row, detail, coarse, window);
      yield png.encode(raster, normals, row);
      row += heights.length / columns;
    }
  }
  const chunks: Uint8Array[] = [];
  for await (const chunk of png.join(raster, strips())) chunks.push(chunk);
  return concatBytes(chunks);
}
