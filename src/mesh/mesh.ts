import { rangeOf } from '../cpu/range.js';
import { InputError } from '../errors.js';
import type { Vec3 } from '../vec3.js';

export type Floats = Float32Array | Float64Array;

/** `size` numbers for each vertex. */
export interface Attribute {
  readonly size: number;
  readonly values: Floats;
}

export interface Part {
  readonly name: string;
  /** How many of the file's triangles it has. */
  readonly triangles: number;
  /** Parts with the same number make one object, which a slicer moves as a whole. */
  readonly assembly?: number;
}

/** Triangles over flat arrays. Operations never change their input. */
export interface Mesh<Positions extends ArrayLike<number> = ArrayLike<number>> {
  /** x, y, z of each vertex. A Float32Array gives float32 results, and anything else float64. */
  readonly positions: Positions;
  /** Three vertices for each triangle, counter-clockwise from outside. */
  readonly indices: ArrayLike<number>;
  /** UVs, colours and the like. Displacement keeps them, and subdivision interpolates them. */
  readonly attributes?: Readonly<Record<string, Attribute>>;
  /** A number for each triangle, which its parts inherit. */
  readonly materialIndices?: ArrayLike<number>;
  /** For each triangle, the number of the original triangle that it is a piece of. `readMesh` and `repairMesh` give it. */
  readonly sourceFaces?: ArrayLike<number>;
  /** The separate solids of a 3MF. The first has the file's first triangles, and so on. */
  readonly parts?: readonly Part[];
  /** What tells the file's hard edges from its smooth ones. Its form is not part of the interface. */
  readonly shading?: object;
}

/** Marks an entry of `sourceFaces` whose triangle has hard edges all round, as an angular boulder's do. */
export const FACETED = 2 ** 31;

/** A mesh's `sourceFaces`, unless a caller has added or removed triangles and left that list as it was. */
export function sourceFacesOf({ sourceFaces, indices }: Mesh): ArrayLike<number> | undefined {
  return sourceFaces?.length === indices.length / 3 ? sourceFaces : undefined;
}

/** 0, 1, 2 and so on. */
export function counting(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = at;
  return numbers;
}

export function countOnes(marks: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < marks.length; at++) count += marks[at];
  return count;
}

/** The array type of the results for these positions. */
export type FloatsFor<Positions> = Positions extends Float32Array ? Float32Array : Float64Array;

/** A result: the input with new geometry. */
export type Reshaped<Input extends Mesh> = Omit<Input, 'positions' | 'indices'> & {
  positions: FloatsFor<Input['positions']>;
  indices: Uint32Array;
};

export interface Geometry {
  readonly positions: Floats;
  readonly indices: Uint32Array;
}

export interface Box {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly center: Vec3;
  readonly diagonal: number;
}

function requireTriples(name: string, values: ArrayLike<number> | undefined, of: string): void {
  if (!values?.length)
    throw new InputError(`mesh.${name} is empty. Give a flat array with three numbers for each ${of}.`);
  if (values.length % 3 !== 0) {
    throw new InputError(
      `mesh.${name} has ${values.length} numbers, which is no multiple of 3. Give three for each ${of}.`,
    );
  }
}

function requireFinitePositions(positions: ArrayLike<number>): void {
  for (let at = 0; at < positions.length; at++) {
    if (!Number.isFinite(positions[at]))
      throw new InputError(`mesh.positions[${at}] is ${positions[at]}. Give finite coordinates.`);
  }
}

function requireVertices(indices: ArrayLike<number>, count: number): void {
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    if (index >>> 0 !== index || index >= count)
      throw new InputError(`mesh.indices[${at}] is ${index}. Give a vertex from 0 to ${count - 1}.`);
  }
}

/** Checks a mesh, and gives its geometry as typed arrays, which may be the caller's own. */
export function checkMesh(mesh: Mesh): Geometry {
  const { positions, indices, attributes = {}, materialIndices } = mesh;
  requireTriples('positions', positions, 'vertex');
  requireTriples('indices', indices, 'triangle');
  const count = positions.length / 3;
  requireFinitePositions(positions);
  requireVertices(indices, count);
  for (const [name, { size, values }] of Object.entries(attributes)) {
    if (values.length !== size * count)
      throw new InputError(
        `mesh.attributes.${name} has ${values.length} numbers. Give ${size} for each of ${count} vertices.`,
      );
  }
  if (materialIndices && materialIndices.length !== indices.length / 3) {
    throw new InputError(
      `mesh.materialIndices has ${materialIndices.length} entries. Give one for each of ${indices.length / 3} triangles.`,
    );
  }
  return {
    positions:
      positions instanceof Float32Array || positions instanceof Float64Array ? positions : Float64Array.from(positions),
    indices: indices instanceof Uint32Array ? indices : Uint32Array.from(indices),
  };
}

/** Float64 results in the precision of the caller's positions. */
export function inPrecisionOf<Positions>(positions: Positions, values: Floats): FloatsFor<Positions> {
  return (
    positions instanceof Float32Array && values instanceof Float64Array ? new Float32Array(values) : values
  ) as FloatsFor<Positions>;
}

export function boxOf(positions: ArrayLike<number>): Box {
  const [[lowX, highX], [lowY, highY], [lowZ, highZ]] = [0, 1, 2].map((axis) => rangeOf(positions, axis, 3));
  return {
    low: [lowX, lowY, lowZ],
    high: [highX, highY, highZ],
    center: [(lowX + highX) / 2, (lowY + highY) / 2, (lowZ + highZ) / 2],
    diagonal: Math.hypot(highX - lowX, highY - lowY, highZ - lowZ),
  };
}

export function distanceBetween(positions: Floats, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Writes (b − a) × (c − a) of the triangle whose indices start at `at`. Its length is twice the area. */
export function faceVector({ positions, indices }: Geometry, at: number, dst: Float64Array): void {
  const a = 3 * indices[at];
  const b = 3 * indices[at + 1];
  const c = 3 * indices[at + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  dst[0] = uy * vz - uz * vy;
  dst[1] = uz * vx - ux * vz;
  dst[2] = ux * vy - uy * vx;
}

/**
 * Where to measure a mesh's float32 coordinates from. It is 0, but for the middle along any axis where the mesh lies so
 * far out that they would lose more of its shape than welding forgives.
 */
export function float32Origin({ center, diagonal }: Box): number[] {
  return center.map((middle) => (Math.abs(middle) > 8 * diagonal ? middle : 0));
}
