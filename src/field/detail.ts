// What a plan leaves to the shading. A pixel evaluates only the terms that the geometry lacks. What those need of the
// others, it takes from checkpoints: values that the grid's passes leave at each vertex on their way.
import type { Operation } from '../operators/operator.js';
import { coarseFirst, layersOf, type FieldLayer, type Formula } from './formula.js';
import { lacks, type Plan } from './plan.js';

/** Which of a grid's planes, of one word a vertex, holds each checkpoint. */
export interface Checkpoints {
  /** For a damped layer, the summed slope of the terms that are carried whole. */
  readonly slopes: ReadonlyMap<FieldLayer, number>;
  /** By stage: the heights that go into its operation. The next plane holds their normals. */
  readonly inputs: readonly (number | undefined)[];
  readonly planes: number;
}

/** A layer that a plan does not carry whole. */
export interface Need {
  /** Its place in the shading order. */
  readonly layer: number;
  /** How many of its coarsest terms the pixel passes over. */
  readonly skipped: number;
  /** The plane with the slope of those, if they damp the rest. */
  readonly plane?: number;
  /** A pixel that is too large to show this wavelength has no use for the layer. */
  readonly band: number;
}

/** Deals out at most `room` planes. Where they run out, a pixel evaluates the terms instead. */
export function checkpointsOf(formula: Formula, room: number): Checkpoints {
  let planes = 0;
  const take = (count: number): number | undefined => (planes + count <= room ? (planes += count) - count : undefined);
  const inputs = formula.stages.map(({ operation }) => operation && take(2));
  const slopes = new Map<FieldLayer, number>();
  for (const layer of layersOf(formula)) {
    const plane = layer.damping ? take(1) : undefined;
    if (plane !== undefined) slopes.set(layer, plane);
  }
  return { slopes, inputs, planes };
}

/** Whether a layer is nothing but its terms. */
export function isBare(layer: FieldLayer): boolean {
  return Object.entries(layer).every(([key, value]) => key === 'terms' || !value);
}

/** The whole formula with each layer's terms from coarse to fine, and each stage's bare sums as one. */
export function inShadingOrder({ stages }: Formula): Formula {
  const ordered = (layers: readonly FieldLayer[]): FieldLayer[] =>
    [{ terms: layers.filter(isBare).flatMap(({ terms }) => terms) }, ...layers.filter((layer) => !isBare(layer))]
      // A damped layer is in order, and stays the object by which its checkpoint is known.
      .map((layer: FieldLayer) => (layer.damping ? layer : { ...layer, terms: coarseFirst(layer.terms) }))
      .filter(({ terms }) => terms.length > 0);
  return { stages: stages.map(({ layers, operation }) => ({ layers: ordered(layers), operation })) };
}

/** How many of a layer's first terms a plan carries whole. */
export function carriedWhole(plan: Plan, { terms }: FieldLayer): number {
  const first = terms.findIndex((term) => lacks(plan, term));
  return first < 0 ? terms.length : first;
}

export interface Detail {
  /** One for each layer. Within a stage, the longest band is first. */
  readonly needs: Need[];
  /** The longest band that the plan lacks, or 0. */
  readonly longest: number;
}

/** `shading` is the planned field in shading order. */
export function detailOf(shading: Formula, plan: Plan, checkpoints: Checkpoints): Detail {
  const tabled = new Set(
    plan.stages.flatMap(({ steps }) =>
      steps.flatMap(({ method, layers }) => (method === 'tabled' ? layers.map(({ origin }) => origin) : [])),
    ),
  );
  const needOf = (layer: FieldLayer): Omit<Need, 'layer'> => {
    const skipped = carriedWhole(plan, layer);
    const band = layer.terms.at(skipped)?.band ?? 0;
    // Carried terms cancel out of the difference, unless they lie under a mask that is not carried, or damp the rest.
    if (layer.mask && lacks(plan, layer.mask.term)) return { skipped: 0, band: Math.max(band, layer.mask.term.band) };
    if (!layer.damping) return { skipped, band };
    const plane = tabled.has(layer) ? checkpoints.slopes.get(layer) : undefined;
    return { skipped: plane === undefined ? 0 : skipped, plane, band };
  };
  const bandOf = (operation: Operation | undefined): number =>
    operation && lacks(plan, operation) ? operation.band : 0;
  const own = layersOf(shading).map(needOf);
  const longest = Math.max(
    0,
    ...own.map(({ band }) => band),
    ...shading.stages.map(({ operation }) => bandOf(operation)),
  );

  // An operation with no checkpoint needs the whole of the ground beneath it.
  const lastUnchecked = shading.stages.findLastIndex(
    ({ operation }, stage) => operation && checkpoints.inputs[stage] === undefined,
  );
  let layer = 0;
  const needs = shading.stages.flatMap(({ layers }, stage) =>
    layers
      .map((): Need => ({ ...(stage <= lastUnchecked ? { skipped: 0, band: longest } : own[layer]), layer: layer++ }))
      .sort((a, b) => b.band - a.band),
  );
  return { needs, longest };
}
