// The steps that the command line and the viewer both take with a mesh, in order: `prepareSurface`, `displaceSurface`
// or the GPU, `relieved`, and `finished`. Both always weld.
import type { Field } from '../field/field.js';
import { deriveSeed } from '../noise/hash.js';
import type { Body } from '../recipe/body.js';
import { withBoulders, type Boulders } from './bodies/boulders.js';
import { roughnessOf } from './bodies/ponds.js';
import { strewBoulders } from './bodies/rubble.js';
import { displaceField } from './displace.js';
import { checkMesh, type Floats, type Mesh, type Reshaped } from './mesh.js';
import { eased, type Eased } from './repair/ease.js';
import {
  allowedBoulders,
  asksAnything,
  fitToPlan,
  planPrint,
  type Printing,
  type PrintPlan,
} from './repair/printing.js';
import { cutMesh } from './subdivide.js';

export interface Preparation {
  readonly targetEdge?: number;
  readonly levels?: number;
  readonly maxFaces?: number;
  readonly onlyMissing?: boolean;
  /** The recipe's keys of these names. */
  readonly body?: Body;
  readonly seed?: number;
  readonly printing?: Printing;
  /** Whether the result is for a file that keeps its parts apart. */
  readonly keepsParts?: boolean;
}

/** The ground to displace, with the options to displace it by. */
export interface PreparedSurface<Input extends Mesh> {
  readonly model: Reshaped<Input>;
  readonly sourceEdge?: Floats;
  /** The share of the relief that each vertex takes, where that is not all of it. */
  readonly weights?: Float64Array;
  readonly boulders?: Boulders;
  readonly plan?: PrintPlan;
}

/** The ground with its relief, as far as the plan allows that, and the boulders that are to go on it. */
export interface Relieved<Input extends Mesh> extends Pick<PreparedSurface<Input>, 'boulders' | 'plan'> {
  readonly ground: Input;
  readonly easing?: Eased;
}

/** Far above any layer's variant, so that no layer shares the pattern. */
const [POND_VARIANT, BOULDER_VARIANT] = [2 ** 24, 2 ** 24 + 1];

export function prepareSurface<Input extends Mesh>(given: Input, preparation: Preparation): PreparedSurface<Input> {
  const {
    targetEdge,
    levels = 0,
    maxFaces,
    onlyMissing,
    body = {},
    seed = 0,
    printing = {},
    keepsParts = false,
  } = preparation;
  const { round, ponds, boulders } = body;
  const planned = asksAnything(printing) ? planPrint(given, printing, keepsParts) : undefined;
  const mesh = planned?.source ?? given;
  const plain = cutMesh(mesh, { targetEdge, levels, maxFaces, round, sourceEdge: onlyMissing, weld: true });
  const { cut, plan } = planned ? fitToPlan(plain, planned.plan) : { cut: plain, plan: undefined };
  const source = checkMesh(mesh);
  const roughness = ponds && roughnessOf(source, ponds, deriveSeed(seed, POND_VARIANT));
  return {
    model: { ...cut.mesh, ...(given.parts && { parts: given.parts }) },
    plan,
    sourceEdge: cut.sourceEdge,
    weights: ponds && roughness?.(cut.flat).map((rough) => 1 - ponds.calm * (1 - rough)),
    boulders: boulders && strewBoulders(source, cut, boulders, deriveSeed(seed, BOULDER_VARIANT), roughness),
  };
}

/** Displaces the prepared ground on the CPU. */
export function displaceSurface<Input extends Mesh>(
  { model, sourceEdge, weights }: PreparedSurface<Input>,
  field: Field,
  time?: number,
): Reshaped<Reshaped<Input>> {
  return displaceField(model, field, { weld: true, sourceEdge, weights, time });
}

/** Takes the prepared ground after its displacement. The file will hold float32 coordinates measured from `origin`. */
export function relieved<Input extends Mesh>(
  { model, boulders, plan }: PreparedSurface<Mesh>,
  displaced: Input,
  origin?: readonly number[],
): Relieved<Input> {
  if (!plan) return { ground: displaced, boulders };
  const easing = eased(model, checkMesh(displaced).positions, plan.ease, origin);
  const { positions } = easing;
  return {
    ground: { ...displaced, positions },
    boulders: boulders && allowedBoulders(boulders, model, positions, plan),
    plan,
    easing,
  };
}

/** The whole result. */
export function finished<Input extends Mesh>({ ground, boulders }: Relieved<Input>): Input {
  return boulders ? { ...ground, ...withBoulders(ground, boulders) } : ground;
}

/** The surface with its plan worked into its weights and its boulders, for a GPU that displaces it again to draw it. */
export function asPlanned<Input extends Mesh>(
  surface: PreparedSurface<Input>,
  { easing, boulders }: Relieved<Mesh>,
): PreparedSurface<Input> {
  if (!easing) return surface;
  return {
    ...surface,
    boulders,
    weights: new Float64Array(easing.weights).map((each, at) => each * (surface.weights?.[at] ?? 1)),
  };
}
