import { InputError } from '../../errors.js';

/** What a mesh file may hold. */
export const meshLimits = {
  /** Of the mesh, and of each file that it names. Text must fit in one string. */
  bytes: 500 * 2 ** 20,
  triangles: 20_000_000,
  vertices: 60_000_000,
  /** In a 3MF, counting each copy. */
  parts: 100_000,
  /** In one face. Ear clipping is quadratic at worst. */
  corners: 20_000,
  /** Room for that many corners, each with a UV and a normal. */
  lineLength: 2 ** 20,
  /** Squares of lengths stay inside float32. */
  coordinate: 1e18,
  /** Of a glTF's brackets, of its nodes, and of a 3MF's objects. They are walked by recursion. */
  nesting: 512,
} as const;

/** Checks a count that a file states, before anything is allocated for it. */
export function requireCount(count: number, what: string, most: number): void {
  if (!(count <= most))
    throw new InputError(`it holds ${count} ${what}, over the limit of ${most}. Decimate or split it.`);
}

export function requireTriangles(count: number): void {
  requireCount(count, 'triangles', meshLimits.triangles);
}

export function requireCorners(count: number): void {
  requireCount(count, 'corners in one face', meshLimits.corners);
}

export function requireMeshSize(bytes: number): void {
  requireCount(bytes, 'bytes', meshLimits.bytes);
}
