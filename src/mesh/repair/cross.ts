// Whether two triangles pass through each other, after Möller, "A Fast Triangle-Triangle Intersection Test".

/** Each triangle's normal, and the heights of the other's corners over its plane. */
const [first, second] = [new Float64Array(6), new Float64Array(6)];
const ends = new Float64Array(4);

/** Whether the triangle at `other` has corners on both sides of the plane of the one at `at`. */
function straddles(
  positions: Float32Array,
  corners: Uint32Array,
  at: number,
  other: number,
  tolerance: number,
  dst: Float64Array,
): boolean {
  const a = 3 * corners[at];
  const b = 3 * corners[at + 1];
  const c = 3 * corners[at + 2];
  const x = positions[a];
  const y = positions[a + 1];
  const z = positions[a + 2];
  const ux = positions[b] - x;
  const uy = positions[b + 1] - y;
  const uz = positions[b + 2] - z;
  const vx = positions[c] - x;
  const vy = positions[c + 1] - y;
  const vz = positions[c + 2] - z;
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const least = tolerance ** 2 * (nx * nx + ny * ny + nz * nz);
  let sides = 0;
  for (let corner = 0; corner < 3; corner++) {
    const point = 3 * corners[other + corner];
    const height = nx * (positions[point] - x) + ny * (positions[point + 1] - y) + nz * (positions[point + 2] - z);
    dst[3 + corner] = height;
    sides |= +(height * height > least) << +(height > 0);
  }
  dst[0] = nx;
  dst[1] = ny;
  dst[2] = nz;
  return sides === 3;
}

const line = new Float64Array(3);

/** Writes the stretch of `line` in which a triangle meets the other's plane, measured from the vertex `origin`. */
function findStretch(
  positions: Float32Array,
  corners: Uint32Array,
  at: number,
  origin: number,
  plane: Float64Array,
  to: number,
): void {
  ends[to] = Infinity;
  ends[to + 1] = -Infinity;
  for (let corner = 0; corner < 3; corner++) {
    const next = (corner + 1) % 3;
    const from = plane[3 + corner];
    if (from !== 0 && from * plane[3 + next] >= 0) continue;
    const share = from && from / (from - plane[3 + next]);
    let along = 0;
    for (let axis = 0; axis < 3; axis++) {
      const start = positions[3 * corners[at + corner] + axis];
      along +=
        line[axis] *
        (start - positions[3 * origin + axis] + share * (positions[3 * corners[at + next] + axis] - start));
    }
    ends[to] = Math.min(ends[to], along);
    ends[to + 1] = Math.max(ends[to + 1], along);
  }
}

/** Each must reach through the other by more than `tolerance`, so triangles that only touch do not cross. */
export function trianglesCross(
  positions: Float32Array,
  corners: Uint32Array,
  one: number,
  other: number,
  tolerance: number,
): boolean {
  if (!straddles(positions, corners, 3 * one, 3 * other, tolerance, first)) return false;
  if (!straddles(positions, corners, 3 * other, 3 * one, tolerance, second)) return false;
  line[0] = first[1] * second[2] - first[2] * second[1];
  line[1] = first[2] * second[0] - first[0] * second[2];
  line[2] = first[0] * second[1] - first[1] * second[0];
  findStretch(positions, corners, 3 * one, corners[3 * one], second, 0);
  findStretch(positions, corners, 3 * other, corners[3 * one], first, 2);
  const shared = Math.min(ends[1], ends[3]) - Math.max(ends[0], ends[2]);
  return shared > tolerance * Math.sqrt(line[0] ** 2 + line[1] ** 2 + line[2] ** 2);
}
