// A T-junction is a vertex that lies on another triangle's edge without being one of its corners. The seam there looks
// closed, and opens as soon as it moves.
import { nextCorner } from '../edges.js';
import { Refinement } from '../refinement.js';
import { shellOf, withTriangles, type Shell } from './shell.js';
import { boxSearch, inFloat32 } from './tree.js';

/** How far from an edge such a vertex may lie: of the diagonal, which covers six digits of text, and of the edge. */
const [OF_DIAGONAL, OF_EDGE] = [1e-5, 1e-2];

/** Its own open edge must run along that one, to within 2°. */
const ALONG_COSINE = Math.cos(Math.PI / 90);

interface Junction {
  readonly vertex: number;
  /** From 0 at the side's start to 1 at its end. */
  readonly share: number;
}

/** The junctions on each open side that has any, in order. */
export function findJunctions({ positions, indices, open, box }: Shell): Map<number, Junction[]> {
  const found = new Map<number, Junction[]>();
  if (open.length === 0) return found;
  const endsOf = (side: number): number[] => [indices[side], indices[nextCorner(side)]];
  const step = (from: number, to: number): number[] =>
    [0, 1, 2].map((axis) => positions[3 * to + axis] - positions[3 * from + axis]);
  const dot = (a: number[], b: number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const near = inFloat32(positions, box.center);
  const search = boxSearch({
    positions: near,
    indices: Uint32Array.from(open.flatMap((side) => [...endsOf(side), indices[side]])),
  });
  const margin = OF_DIAGONAL * box.diagonal;

  for (const side of open) {
    const [start, end] = endsOf(side);
    const edge = step(start, end);
    const squared = dot(edge, edge);
    const tolerance = Math.min(margin, OF_EDGE * Math.sqrt(squared));
    const bound = (pick: typeof Math.min, by: number): number[] =>
      [0, 1, 2].map((axis) => pick(near[3 * start + axis], near[3 * end + axis]) + by);
    const shares = new Map<number, number>();
    search([...bound(Math.min, -margin), ...bound(Math.max, margin)], (nth) => {
      if (Math.floor(open[nth] / 3) === Math.floor(side / 3)) return;
      const [from, to] = endsOf(open[nth]);
      const other = step(from, to);
      if (dot(edge, other) ** 2 < ALONG_COSINE ** 2 * squared * dot(other, other)) return;
      for (const vertex of [from, to]) {
        const offset = step(start, vertex);
        const share = dot(offset, edge) / squared;
        if (share > 0 && share < 1 && Math.hypot(...offset.map((each, axis) => each - share * edge[axis])) <= tolerance)
          shares.set(vertex, share);
      }
    });
    shares.delete(indices[nextCorner(nextCorner(side))]);
    if (shares.size > 0)
      found.set(
        side,
        Array.from(shares, ([vertex, share]) => ({ vertex, share })).sort((a, b) => a.share - b.share),
      );
  }
  return found;
}

export function countJunctions(found: Map<number, Junction[]>): number {
  return new Set([...found.values()].flat().map(({ vertex }) => vertex)).size;
}

/** Cuts a triangle at the vertices on its sides. `sides[n]` lists those after corner n. */
function cutAt(corners: number[], sides: number[][], add: (corners: number[]) => void): void {
  const at = sides.findIndex((vertices) => vertices.length > 0);
  if (at < 0) return add(corners);
  const [a, b, c] = [0, 1, 2].map((turn) => corners[(at + turn) % 3]);
  const [cut, next, last] = [0, 1, 2].map((turn) => sides[(at + turn) % 3]);
  const middle = cut.length >> 1;
  cutAt([a, cut[middle], c], [cut.slice(0, middle), [], last], add);
  cutAt([cut[middle], b, c], [cut.slice(middle + 1), next, []], add);
}

/** Gives each edge a vertex at every junction on it. That takes its UV and colour from the edge. */
export function closeJunctions(shell: Shell, found = findJunctions(shell)): Shell {
  if (found.size === 0) return shell;
  const { mesh, positions, given } = shell;
  const added = [...found.values()].flat();
  const channels = [{ size: 3, values: positions }, ...Object.values(mesh.attributes ?? {})];
  const finer = new Refinement(channels, added.length, given.length / 3 + added.length);
  const places = new Map<number, number>();
  for (let triangle = 0; 3 * triangle < given.length; triangle++) {
    const sides = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const between = sides.map((side) =>
      (found.get(side) ?? []).map(({ vertex, share }) => {
        places.set(finer.vertices, vertex);
        finer.addVertex(given[side], given[nextCorner(side)], share);
        return finer.vertices - 1;
      }),
    );
    cutAt(
      sides.map((side) => given[side]),
      between,
      ([a, b, c]) => finer.addFace(triangle, a, b, c),
    );
  }
  const grown = finer.channels;
  for (const [vertex, junction] of places)
    grown[0].values.set(positions.subarray(3 * junction, 3 * junction + 3), 3 * vertex);
  return shellOf(withTriangles(mesh, finer.indices, finer.parents, grown));
}
