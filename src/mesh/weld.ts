import { hashPoint } from '../noise/hash.js';
import { boxOf, checkMesh, type Floats, type Geometry, type Mesh, distanceBetween } from './mesh.js';

export interface WeldOptions {
  /** Whether vertices at one position, within 1e-6 of the bounding box's diagonal, act as one. Default false. */
  weld?: boolean;
}

const TOLERANCE = 1e-6;

/** The search grid's cell, in tolerances. Few vertices lie near enough to a wall to need the next cell too. */
const CELL = 64;

/**
 * A mesh's surface as its operations see it. Every vertex keeps its number, so UVs and colours stay where they are,
 * but triangles use only the first vertex at each position: the owner of the rest.
 */
export interface Surface extends Geometry {
  /** Absent without welding. */
  readonly owners?: Uint32Array;
  /** The triangles as given. */
  readonly given: Uint32Array;
}

function findOwners(positions: Floats): Uint32Array {
  const count = positions.length / 3;
  const { low, diagonal } = boxOf(positions);
  const tolerance = TOLERANCE * diagonal || 1;
  const bits = Math.max(1, Math.ceil(Math.log2(2 * count)));
  // Chains of the owners so far, by hashed cell.
  const heads = new Int32Array(2 ** bits).fill(-1);
  const links = new Int32Array(count);
  const bucket = (x: number, y: number, z: number): number => hashPoint(0, x, y, z) >>> (32 - bits);
  // Cells are centred on the box's low corner, where flat meshes keep many vertices.
  const cell = (vertex: number, axis: number, reach: number): number =>
    Math.round(((positions[3 * vertex + axis] - low[axis]) / tolerance + reach) / CELL);

  const findOwner = (vertex: number): number => {
    for (let x = cell(vertex, 0, -1), lastX = cell(vertex, 0, 1); x <= lastX; x++) {
      for (let y = cell(vertex, 1, -1), lastY = cell(vertex, 1, 1); y <= lastY; y++) {
        for (let z = cell(vertex, 2, -1), lastZ = cell(vertex, 2, 1); z <= lastZ; z++) {
          for (let other = heads[bucket(x, y, z)]; other >= 0; other = links[other]) {
            if (distanceBetween(positions, vertex, other) <= tolerance) return other;
          }
        }
      }
    }
    const own = bucket(cell(vertex, 0, 0), cell(vertex, 1, 0), cell(vertex, 2, 0));
    links[vertex] = heads[own];
    return (heads[own] = vertex);
  };
  return new Uint32Array(count).map((_, vertex) => findOwner(vertex));
}

export function surfaceOf(mesh: Mesh, weld = false): Surface {
  const { positions, indices } = checkMesh(mesh);
  if (!weld) return { positions, indices, given: indices };
  const owners = findOwners(positions);
  return { positions, indices: indices.map((vertex) => owners[vertex]), owners, given: indices };
}

/** Gives every vertex its owner's `size` values, in place. */
export function shareWithCopies<Values extends Floats | Uint32Array>(
  { owners }: Surface,
  values: Values,
  size: number,
): Values {
  owners?.forEach((owner, vertex) => {
    if (owner !== vertex)
      for (let part = 0; part < size; part++) values[size * vertex + part] = values[size * owner + part];
  });
  return values;
}
