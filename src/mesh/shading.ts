// Hard edges: those across which a surface is not shaded smoothly. They are the file's, so relief adds none.
import { nextCorner } from './edges.js';
import { counting, distanceBetween, FACETED, faceVector, sourceFacesOf, type Geometry, type Mesh } from './mesh.js';
import { twinsOf } from './twins.js';
import { copied } from './vertex-copies.js';
import type { Surface } from './weld.js';

/** The normals that a file states. */
export interface StatedNormals {
  readonly normals: ArrayLike<number>;
  /** For each corner, its place among them, or −1 for none. */
  readonly normalIndices: ArrayLike<number>;
}

/** A mesh's `shading`: the file's own triangles. */
export interface Shading extends Geometry, Partial<StatedNormals> {
  /** Whether the mesh is known to be a part, whose sharp edges are meant even though its file states no normals. */
  readonly isPart?: boolean;
}

/** The mesh, known to be a part. */
export function asPart<Input extends Mesh>(mesh: Input): Input {
  return mesh.shading ? { ...mesh, shading: { ...mesh.shading, isPart: true } } : mesh;
}

/**
 * Whether a file may gain vertices for the mesh's hard edges. They open it for a reader that does not weld, so angles
 * alone are not reason enough: it must have stated normals or angular boulders, or be a part.
 */
export function warrantsCopies(mesh: Mesh): boolean {
  const { isPart, normals = [] } = (mesh.shading ?? {}) as Partial<Shading>;
  const sources = sourceFacesOf(mesh) ?? [];
  for (let at = 0; at < normals.length; at++) if (normals[at]) return true;
  for (let at = 0; at < sources.length; at++) if (sources[at] >= FACETED) return true;
  return isPart ?? false;
}

/** Faces meet at a sharp edge if their normals differ by over 35°. That takes in chamfers, and leaves out a cylinder of 12 sides. */
export const SHARP_COSINE = Math.cos((35 * Math.PI) / 180);

/** Stated normals that differ by under 10° are rounding, or the facets of a curve. */
const STATED_COSINE = Math.cos((10 * Math.PI) / 180);

const [first, second] = [new Float64Array(3), new Float64Array(3)];

function differ(cosine: number): boolean {
  const squares = (first[0] ** 2 + first[1] ** 2 + first[2] ** 2) * (second[0] ** 2 + second[1] ** 2 + second[2] ** 2);
  return first[0] * second[0] + first[1] * second[1] + first[2] * second[2] < cosine * Math.sqrt(squares);
}

function readNormal({ normals, normalIndices }: Shading, corner: number, dst: Float64Array): boolean {
  const at = 3 * (normalIndices?.[corner] ?? -1);
  for (let axis = 0; axis < 3; axis++) dst[axis] = normals?.[at + axis] ?? NaN;
  return Math.abs(dst[0]) + Math.abs(dst[1]) + Math.abs(dst[2]) > 0;
}

/** Whether two neighbouring triangles of the file meet at a hard edge: by its normals, or else by their angle. */
function meetHard(shading: Shading, one: number, other: number): boolean {
  const { positions, indices, normals } = shading;
  if (normals) {
    let [least, here, there] = [Infinity, 0, 0];
    for (let a = 3 * one; a < 3 * one + 3; a++) {
      for (let b = 3 * other; b < 3 * other + 3; b++) {
        const distance = distanceBetween(positions, indices[a], indices[b]);
        if (!(distance < least)) continue;
        least = distance;
        here = a;
        there = b;
      }
    }
    if (readNormal(shading, here, first) && readNormal(shading, there, second)) return differ(STATED_COSINE);
  }
  faceVector(shading, 3 * one, first);
  faceVector(shading, 3 * other, second);
  return differ(SHARP_COSINE);
}

/** The shading of a mesh, after these triangles of its file were turned over. */
export function turnedOver(shading: Shading, faces: Iterable<number>): Shading {
  const indices = shading.indices.slice();
  const normalIndices = shading.normalIndices && Int32Array.from(shading.normalIndices);
  for (const face of faces) {
    indices.subarray(3 * face, 3 * face + 3).reverse();
    // Its normals may have been reversed with it, or not.
    normalIndices?.fill(-1, 3 * face, 3 * face + 3);
  }
  return { ...shading, indices, normalIndices };
}

/** For each corner, the first of those that are shaded with it. Only at a vertex on a hard edge is it not −1. */
function sectorsOf(surface: Surface, isHard: (one: number, other: number) => boolean): Int32Array | undefined {
  const { indices } = surface;
  const twins = twinsOf(surface);
  const onHardEdge = new Uint8Array(surface.positions.length / 3);
  twins.forEach((twin, side) => {
    if (twin <= side || !isHard(Math.floor(side / 3), Math.floor(twin / 3))) return;
    onHardEdge[indices[side]] = onHardEdge[indices[nextCorner(side)]] = 1;
    twins[side] = -1;
  });
  if (!onHardEdge.includes(1)) return undefined;

  const isCollapsed = (at: number): boolean =>
    indices[at] === indices[at + 1] || indices[at + 1] === indices[at + 2] || indices[at + 2] === indices[at];
  const sectors = new Int32Array(indices.length).map((_, corner) =>
    onHardEdge[indices[corner]] && !isCollapsed(corner - (corner % 3)) ? corner : -1,
  );
  const rootOf = (corner: number): number => {
    while (sectors[corner] !== corner) corner = sectors[corner] = sectors[sectors[corner]];
    return corner;
  };
  const join = (corner: number, twin: number): void => {
    if (sectors[corner] < 0) return;
    const [a, b] = [rootOf(corner), rootOf(indices[twin] === indices[corner] ? twin : nextCorner(twin))];
    sectors[Math.max(a, b)] = Math.min(a, b);
  };
  twins.forEach((twin, side) => {
    if (twin <= side) return;
    join(side, twin);
    join(nextCorner(side), twin);
  });
  return sectors.map((sector, corner) => (sector < 0 ? sector : rootOf(corner)));
}

/** A surface that is cut open along its hard edges, so that each side has its own normals. */
export interface CutSurface extends Surface {
  /** The vertex that each is a copy of. The old ones keep their numbers, and come first. */
  readonly originals: Uint32Array;
}

/** `surface` is the mesh's own, welded. It gives undefined if no edge is hard. */
export function cutAtHardEdges(mesh: Mesh, surface: Surface): CutSurface | undefined {
  const [sources, shading] = [sourceFacesOf(mesh), mesh.shading as Shading | undefined];
  if (!sources) return undefined;
  const sectors = sectorsOf(surface, (one, other) => {
    const [a, b] = [sources[one], sources[other]];
    return a >= FACETED || b >= FACETED || (a !== b && shading !== undefined && meetHard(shading, a, b));
  });
  if (!sectors) return undefined;

  const count = surface.positions.length / 3;
  const originals = Array.from(counting(count));
  const owners = Array.from(surface.owners ?? originals);
  const sectorAt = new Array<number>(count).fill(-1);
  // The copies of a vertex are chained, and there are few.
  const nextCopy = new Array<number>(count).fill(-1);
  const given = surface.given.slice();
  sectors.forEach((sector, corner) => {
    if (sector < 0) return;
    let vertex = given[corner];
    while (sectorAt[vertex] >= 0 && sectorAt[vertex] !== sector) {
      if (nextCopy[vertex] < 0) {
        nextCopy[vertex] = originals.push(given[corner]) - 1;
        nextCopy.push(-1);
        sectorAt.push(-1);
      }
      vertex = nextCopy[vertex];
    }
    sectorAt[vertex] = sector;
    given[corner] = vertex;
    owners[vertex] = given[sector];
  });
  return {
    positions: copied(originals, surface.positions, 3),
    indices: given.map((vertex) => owners[vertex]),
    given,
    owners: Uint32Array.from(owners),
    originals: Uint32Array.from(originals),
  };
}
