// Turns a strip of finer normals, from `firstRow` on, into the frame of the mesh's own, which is how glTF applies a normal
// map. At a vertex, the frame's tangent is the direction along +x in the plane of its normal.
import { vec3 } from 'wgpu-matrix';
import type { GridWindow } from '../../../field/grid.js';
import { Footprint } from '../../../mesh/simplify/footprint.js';
import type { Tessellation } from './tessellation.js';

/** For two triangles to a cell. It overwrites `fine`. */
export function overGrid(
  fine: Float32Array,
  firstRow: number,
  detail: number,
  coarse: Float32Array,
  { columns, rows }: GridWindow,
): Float32Array {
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
  return fine;
}

/** The normal, and then the unit tangent, at a point of the window. */
function readFrame(normals: Float32Array, point: number, dst: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) dst[axis] = normals[3 * point + axis];
  const flat = Math.sqrt(dst[0] ** 2 + dst[1] ** 2);
  dst[3] = dst[1] / flat;
  dst[4] = -dst[0] / flat;
}

/** For a simplified mesh. Inside a large triangle, the blended tangent is no longer at right angles to the blended normal. */
export function overSimplified(
  fine: Float32Array,
  firstRow: number,
  detail: number,
  coarse: Float32Array,
  { columns }: GridWindow,
  { triangles, corners, pointOf }: Tessellation,
): Float32Array {
  const width = (columns - 1) * detail + 1;
  const lastRow = firstRow + fine.length / 3 / width - 1;
  const turned = new Float32Array(fine.length);
  const [footprint, vertices] = [new Footprint(), new Float64Array(3)];
  const [first, second, third, blend] = [0, 1, 2, 3].map(() => new Float64Array(6));
  const [normal, tangent] = [blend.subarray(0, 3), blend.subarray(3)];
  const [given, bitangent] = [new Float64Array(3), new Float64Array(3)];
  const x = (point: number): number => detail * (point % columns);
  const y = (point: number): number => detail * Math.floor(point / columns);
  for (let triangle = 0; triangle < triangles; triangle++) {
    corners.read(triangle, vertices);
    const [a, b, c] = [pointOf(vertices[0]), pointOf(vertices[1]), pointOf(vertices[2])];
    footprint.place(x(a), y(a), x(b), y(b), x(c), y(c));
    if (footprint.bottom < firstRow || footprint.top > lastRow) continue;
    readFrame(coarse, a, first);
    readFrame(coarse, b, second);
    readFrame(coarse, c, third);
    for (let row = Math.max(footprint.top, firstRow); row <= Math.min(footprint.bottom, lastRow); row++) {
      footprint.cut(row);
      for (let column = footprint.first; column <= footprint.last; column++) {
        const ofSecond = footprint.riseAt(column, row, 1, 0);
        const ofThird = footprint.riseAt(column, row, 0, 1);
        for (let part = 0; part < 6; part++)
          blend[part] = (1 - ofSecond - ofThird) * first[part] + ofSecond * second[part] + ofThird * third[part];
        vec3.cross(vec3.normalize(normal, normal), vec3.normalize(tangent, tangent), bitangent);
        const at = 3 * ((row - firstRow) * width + column);
        vec3.set(fine[at], fine[at + 1], fine[at + 2], given);
        const skew = vec3.dot(normal, tangent);
        const along = vec3.dot(given, tangent);
        const out = vec3.dot(given, normal);
        vec3.normalize(vec3.set(along - skew * out, vec3.dot(given, bitangent), out - skew * along, given), given);
        for (let axis = 0; axis < 3; axis++) turned[at + axis] = given[axis];
      }
    }
  }
  return turned;
}
