// Small solids, and judges of a solid that share no code with the product.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import loadManifold from 'manifold-3d';
import { orient3d } from 'robust-predicates';
import { readMesh } from '../../src/io.js';

export const inputPath = (name) => fileURLToPath(new URL(`../inputs/${name}`, import.meta.url));
export const input = (name) => readMesh(readFileSync(inputPath(name)), name);

export function pointsOf({ positions }) {
  return Array.from({ length: positions.length / 3 }, (_, at) => [...positions.slice(3 * at, 3 * at + 3)]);
}

const BLOCK = [
  0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
];

/** Its sides come in the order −z, +z, −y, +y, −x, +x, with two triangles each. */
export function block(low = [0, 0, 0], high = [20, 20, 20]) {
  const corner = (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1 ? high : low)[at % 3];
  return { positions: Float64Array.from({ length: 24 }, corner), indices: Uint32Array.from(BLOCK) };
}

export function joined(...meshes) {
  const [positions, indices] = [[], []];
  for (const mesh of meshes) {
    for (const vertex of mesh.indices) indices.push(vertex + positions.length / 3);
    for (const value of mesh.positions) positions.push(value);
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** Turns over the triangles that pass a test. */
export function reversed(mesh, chosen = (triangle) => triangle >= 0) {
  const indices = mesh.indices.slice();
  for (let at = 0; at < indices.length; at += 3) if (chosen(at / 3)) indices.subarray(at, at + 3).reverse();
  return { ...mesh, indices };
}

/** Turned so that no face lies along an axis, and rounded as an STL would be. */
export function tilted(mesh) {
  const rows = [
    [2, -1, 2],
    [2, 2, -1],
    [-1, 2, 2],
  ];
  const positions = mesh.positions.map((_, at, all) =>
    Math.fround(rows[at % 3].reduce((sum, each, axis) => sum + (each * all[at - (at % 3) + axis]) / 3, 0)),
  );
  return { ...mesh, positions };
}

/** One vertex at each position, where only equal numbers count as one. */
function merged({ positions, indices }) {
  const [points, places] = [[], new Map()];
  const corners = Array.from(indices, (vertex) => {
    const point = [0, 1, 2].map((axis) => positions[3 * vertex + axis]);
    if (!places.has(point.join())) places.set(point.join(), points.push(point) - 1);
    return places.get(point.join());
  });
  return { points, corners };
}

let library;

export async function manifoldLibrary() {
  library ??= await loadManifold();
  library.setup();
  return library;
}

/** What manifold-3d makes of a mesh. It throws unless the mesh is closed and wound alike. */
export async function asSolid(mesh) {
  const { Manifold, Mesh } = await manifoldLibrary();
  const { points, corners } = merged(mesh);
  const solid = new Manifold(
    new Mesh({ numProp: 3, vertProperties: Float32Array.from(points.flat()), triVerts: Uint32Array.from(corners) }),
  );
  const result = { volume: solid.volume(), genus: solid.genus() };
  solid.delete();
  return result;
}

/** Whether a segment passes from one side of a triangle to the other, inside it. The signs are exact. */
function pierces(from, to, [a, b, c]) {
  const side = (p, q, r, s) =>
    Math.sign(orient3d(p[0], p[1], p[2], q[0], q[1], q[2], r[0], r[1], r[2], s[0], s[1], s[2]));
  if (side(a, b, c, from) * side(a, b, c, to) >= 0) return false;
  return Math.abs(side(from, to, a, b) + side(from, to, b, c) + side(from, to, c, a)) === 3;
}

/** How many triangles pierce another or are pierced, found on a grid of cells and judged in exact arithmetic. */
export function countPierced(mesh) {
  const { points, corners } = merged(mesh);
  const triangles = Array.from({ length: corners.length / 3 }, (_, at) =>
    corners.slice(3 * at, 3 * at + 3).map((each) => points[each]),
  );
  const bound = (pick) => triangles.map((each) => [0, 1, 2].map((axis) => pick(...each.map((point) => point[axis]))));
  const [lows, highs] = [bound(Math.min), bound(Math.max)];
  const cell =
    (2 * lows.reduce((sum, low, at) => sum + Math.max(...low.map((each, axis) => highs[at][axis] - each)), 0)) /
    lows.length;
  const [cells, found] = [new Map(), new Set()];
  const enters = (one, other) =>
    one.some(
      (from, at) =>
        !other.includes(from) && !other.includes(one[(at + 1) % 3]) && pierces(from, one[(at + 1) % 3], other),
    );
  triangles.forEach((triangle, at) => {
    const [[x0, y0, z0], [x1, y1, z1]] = [lows[at], highs[at]].map((corner) =>
      corner.map((each) => Math.floor(each / cell)),
    );
    const near = new Set();
    for (let x = x0; x <= x1; x++)
      for (let y = y0; y <= y1; y++)
        for (let z = z0; z <= z1; z++) {
          const key = `${x} ${y} ${z}`;
          if (!cells.has(key)) cells.set(key, []);
          for (const other of cells.get(key)) near.add(other);
          cells.get(key).push(at);
        }
    for (const other of near) {
      if (lows[at].some((low, axis) => low > highs[other][axis] || highs[at][axis] < lows[other][axis])) continue;
      if (enters(triangle, triangles[other]) || enters(triangles[other], triangle)) found.add(at).add(other);
    }
  });
  return found.size;
}
