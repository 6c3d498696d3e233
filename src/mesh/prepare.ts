// What the command line and the viewer both do to a mesh, before and after its displacement. Both always weld.
import { deriveSeed } from '../noise/hash.js';
import type { Body } from '../recipe/body.js';
import { withBoulders, type Boulders } from './bodies/boulders.js';
import { roughnessOf } from './bodies/ponds.js';
import { strewBoulders } from './bodies/rubble.js';
import { checkMesh, type Floats, type Mesh, type Reshaped } from './mesh.js';
import { cutMesh } from './subdivide.js';

export interface Preparation {
  readonly targetEdge?: number;
  readonly levels?: number;
  readonly maxFaces?: number;
  readonly onlyMissing?: boolean;
  /** The recipe's keys of these names. */
  readonly body?: Body;
  readonly seed?: number;
}

/** The ground to displace, with the options to displace it by. */
export interface PreparedSurface<Input extends Mesh> {
  readonly model: Reshaped<Input>;
  readonly sourceEdge?: Floats;
  /** The share of the relief that each vertex takes, where that is not all of it. */
  readonly weights?: Float64Array;
  readonly boulders?: Boulders;
}

/** Far above any layer's variant, so that no layer shares the pattern. */
const [POND_VARIANT, BOULDER_VARIANT] = [2 ** 24, 2 ** 24 + 1];

export function prepareSurface<Input extends Mesh>(mesh: Input, preparation: Preparation): PreparedSurface<Input> {
  const { targetEdge, levels = 0, maxFaces, onlyMissing, body = {}, seed = 0 } = preparation;
  const { round, ponds, boulders } = body;
  const cut = cutMesh(mesh, { targetEdge, levels, maxFaces, round, sourceEdge: onlyMissing, weld: true });
  const source = checkMesh(mesh);
  const roughness = ponds && roughnessOf(source, ponds, deriveSeed(seed, POND_VARIANT));
  return {
    model: cut.mesh,
    sourceEdge: cut.sourceEdge,
    weights: ponds && roughness?.(cut.flat).map((rough) => 1 - ponds.calm * (1 - rough)),
    boulders: boulders && strewBoulders(source, cut, boulders, deriveSeed(seed, BOULDER_VARIANT), roughness),
  };
}

/** The whole result, from the prepared ground after its displacement. */
export function finished<Input extends Mesh>({ boulders }: PreparedSurface<Mesh>, displaced: Input): Input {
  return boulders ? { ...displaced, ...withBoulders(displaced, boulders) } : displaced;
}
