import { hashPoint } from '../noise/hash.js';
import { boxOf, checkMesh, distanceBetween, type Box, type Floats, type Geometry, type Mesh } from './mesh.js';

export interface WeldOptions {
  /**
   * Whether vertices at one position act as one: those within 1e-6 of the bounding box's diagonal, and within a tenth of
   * their shortest edges. Default false.
   */
  weld?: boolean;
}

const TOLERANCE = 1e-6;

/** A vertex moves by at most this share of its shortest edge, so an edge's ends never meet. */
const EDGE_SHARE = 0.1;

/** A vertex of tier k has the tolerance divided by TIER_RATIO^k. The last tier's is float64's rounding. */
const [TIER_RATIO, LAST_TIER] = [4, 16];

/** The search grid's cell, in its tier's tolerances. Few vertices lie near enough to a wall to need the next cell too. */
const CELL = 16;

/**
 * A side is no real edge if it is within float32's rounding of the coordinates, and the tip of a needle too. The poles
 * of a UV sphere have such sides, since sin π is not quite 0.
 */
const [ROUNDING, NEEDLE] = [2 ** -22, 1e-3];

/**
 * A mesh's surface as its operations see it. Every vertex keeps its number, so UVs and colours stay where they are,
 * but triangles use only one vertex at each position: the owner of the rest.
 */
export interface Surface extends Geometry {
  /** Absent without welding. */
  readonly owners?: Uint32Array;
  /** The triangles as given. */
  readonly given: Uint32Array;
}

/** Each vertex's tier, which is 0 unless it has an edge too short for the whole tolerance. */
function tiersOf({ positions, indices }: Geometry, { low, high }: Box, tolerance: number): Uint8Array {
  const tiers = new Uint8Array(positions.length / 3);
  const rounding = ROUNDING * Math.max(...[...low, ...high].map(Math.abs));
  const protect = (a: number, b: number, length: number, longest: number): void => {
    if (length === 0 || (length <= rounding && length <= NEEDLE * longest)) return;
    const tier = Math.min(LAST_TIER, Math.ceil(Math.log(tolerance / (EDGE_SHARE * length)) / Math.log(TIER_RATIO)));
    tiers[a] = Math.max(tiers[a], tier);
    tiers[b] = Math.max(tiers[b], tier);
  };
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    const ab = distanceBetween(positions, a, b);
    const bc = distanceBetween(positions, b, c);
    const ca = distanceBetween(positions, c, a);
    if (EDGE_SHARE * Math.min(ab, bc, ca) >= tolerance) continue;
    const longest = Math.max(ab, bc, ca);
    protect(a, b, ab, longest);
    protect(b, c, bc, longest);
    protect(c, a, ca, longest);
  }
  return tiers;
}

/**
 * Vertices are placed from the finest tier to the coarsest, and each joins the first-placed owner whose tolerance reaches
 * it. So exact copies always share an owner, and none moves further than the finest of them may.
 */
function findOwners(geometry: Geometry): Uint32Array {
  const { positions } = geometry;
  const count = positions.length / 3;
  const box = boxOf(positions);
  const tolerance = TOLERANCE * box.diagonal || 1;
  const tiers = tiersOf(geometry, box, tolerance);
  const reaches = Array.from({ length: LAST_TIER + 1 }, (_, tier) => tolerance / TIER_RATIO ** tier);
  const bits = Math.max(1, Math.ceil(Math.log2(2 * count)));
  // Chains of the owners so far, by hashed tier and cell.
  const heads = new Int32Array(2 ** bits).fill(-1);
  const links = new Int32Array(count);
  const bucket = (tier: number, x: number, y: number, z: number): number => hashPoint(tier, x, y, z) >>> (32 - bits);
  // Cells are centred on the box's low corner, where flat meshes keep many vertices.
  const cell = (vertex: number, tier: number, axis: number, side: number): number =>
    Math.round(((positions[3 * vertex + axis] - box.low[axis]) / reaches[tier] + side) / CELL);

  /** The first owner of one tier that reaches a vertex, or else `count`. */
  const firstInReach = (vertex: number, tier: number): number => {
    let first = count;
    for (let x = cell(vertex, tier, 0, -1), lastX = cell(vertex, tier, 0, 1); x <= lastX; x++) {
      for (let y = cell(vertex, tier, 1, -1), lastY = cell(vertex, tier, 1, 1); y <= lastY; y++) {
        for (let z = cell(vertex, tier, 2, -1), lastZ = cell(vertex, tier, 2, 1); z <= lastZ; z++) {
          for (let other = heads[bucket(tier, x, y, z)]; other >= 0; other = links[other]) {
            if (other < first && tiers[other] === tier && distanceBetween(positions, vertex, other) <= reaches[tier])
              first = other;
          }
        }
      }
    }
    return first;
  };

  const owners = new Uint32Array(count);
  const placed: number[] = [];
  for (let tier = LAST_TIER; tier >= 0; tier--) {
    if (tiers.includes(tier)) placed.push(tier);
    for (let vertex = tiers.indexOf(tier); vertex >= 0 && vertex < count; vertex++) {
      if (tiers[vertex] !== tier) continue;
      let owner = count;
      for (let at = 0; owner === count && at < placed.length; at++) owner = firstInReach(vertex, placed[at]);
      if (owner === count) {
        const own = bucket(tier, cell(vertex, tier, 0, 0), cell(vertex, tier, 1, 0), cell(vertex, tier, 2, 0));
        links[vertex] = heads[own];
        heads[own] = owner = vertex;
      }
      owners[vertex] = owner;
    }
  }
  return owners;
}

export function surfaceOf(mesh: Mesh, weld = false): Surface {
  const { positions, indices } = checkMesh(mesh);
  if (!weld) return { positions, indices, given: indices };
  const owners = findOwners({ positions, indices });
  return { positions, indices: indices.map((vertex) => owners[vertex]), owners, given: indices };
}

/** The values at the distinct vertices that a triangle uses. */
export function atUsedVertices({ positions, indices }: Surface, values: ArrayLike<number>): Float64Array {
  const used = new Uint8Array(positions.length / 3);
  for (const vertex of indices) used[vertex] = 1;
  return Float64Array.from(values).filter((_, vertex) => used[vertex]);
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
