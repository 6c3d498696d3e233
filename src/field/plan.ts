// The one planner. It applies the gate, and decides how each term is computed. The CPU's grid, the GPU's grid and each
// level of a clipmap follow its plan, and shading adds what the plan leaves out. See docs/architecture.md.
import type { Operation } from '../operators/operator.js';
import type { Term } from '../sources/source.js';
import { amplitudeBound, type Field } from './field.js';
import { allTerms, isMoving, termsBound, type FieldLayer, type Stage } from './formula.js';
import { bandGate, gated, gateLayer } from './gate.js';
import type { Grid } from './grid.js';
import { precisionOf, type Precision } from './precision.js';

/** From the fastest to the most general. */
const METHODS = ['separable', 'tabled', 'pointwise'] as const;

export type Method = (typeof METHODS)[number];

/** The fastest method that can do what each key of a layer asks for. A new key does not compile until it is listed. */
const FASTEST_WITH: Record<keyof FieldLayer, Method> = {
  terms: 'separable',
  mask: 'separable',
  warp: 'tabled',
  damping: 'tabled',
};

/** In spacings. Below this, neighbouring vertices share too few lattice cells for a table to pay. */
export const SHORTEST_SHARED = 1.501;

/** What an evaluator's methods can hold. */
export interface Capacity {
  /** The shortest band that may be separable, in spacings. */
  readonly shortestSeparable: number;
  /** The most lattice cells that all tables together may need around a single vertex, for the warps' reach. */
  readonly mostTableCells: number;
}

export const UNLIMITED: Capacity = { shortestSeparable: 0, mostTableCells: Infinity };

/** A gated layer, or a part of one. */
export interface PlannedLayer extends FieldLayer {
  /** The field's own layer, unless this one merges several. */
  readonly origin?: FieldLayer;
}

/** Adds layers to the ground. A separable step has one, which may have no terms. */
export interface Step {
  readonly method: Method;
  readonly layers: readonly PlannedLayer[];
  readonly moving: boolean;
}

export interface PlannedStage extends Stage {
  /** Those of the steps, in their order. */
  readonly layers: readonly PlannedLayer[];
  /** The still ones come first, so that their sum can be kept while time runs. */
  readonly steps: readonly Step[];
}

/** A gated formula. It ignores the window, so every window has the same bits. */
export interface Plan extends Precision, Pick<Grid, 'edge' | 'gate'> {
  readonly stages: readonly PlannedStage[];
}

export type Resolution = Pick<Grid, 'edge' | 'gate' | 'spacing'>;

/** How far a layer's warp can move a point, along x and along z. */
export function warpReach({ warp = [] }: FieldLayer): [number, number] {
  const along = (axis: number): number => termsBound(warp.filter((_, index) => index % 2 === axis));
  return [along(0), along(1)];
}

function tableCells(layer: FieldLayer): number {
  const [x, z] = warpReach(layer);
  const side = (byX: number, byZ: number): number => 2 * (Math.abs(byX) * x + Math.abs(byZ) * z) + 4;
  return layer.terms.reduce(
    (sum, { source: { needsTable, rates } }) =>
      sum + (needsTable ? side(rates[0], rates[1]) * side(rates[2], rates[3]) : 0),
    0,
  );
}

function keysAllow(layer: FieldLayer, method: Method): boolean {
  return Object.entries(FASTEST_WITH).every(
    ([key, fastest]) => !layer[key as keyof FieldLayer] || METHODS.indexOf(fastest) <= METHODS.indexOf(method),
  );
}

/** Whether a layer's shape lets it be separable on a grid that is fine enough. */
export function isSeparable(layer: FieldLayer): boolean {
  return keysAllow(layer, 'separable') && !layer.mask?.step && allTerms(layer).every(({ source }) => source.factors);
}

function toSteps(parts: readonly (readonly [Method, PlannedLayer])[]): Step[] {
  const by = (method: Method): PlannedLayer[] => parts.filter(([own]) => own === method).map(([, layer]) => layer);
  const step = (method: Method, layers: PlannedLayer[]): Step => ({ method, layers, moving: isMoving(layers) });
  const terms = by('separable').flatMap((layer) => (layer.mask ? [] : layer.terms));
  const separable = [...(terms.length > 0 ? [{ terms }] : []), ...by('separable').filter(({ mask }) => mask)];
  const steps = [
    ...separable.map((layer) => step('separable', [layer])),
    ...(['tabled', 'pointwise'] as const).flatMap((method) =>
      [false, true].map((moving) =>
        step(
          method,
          by(method).filter((layer) => isMoving([layer]) === moving),
        ),
      ),
    ),
  ];
  return steps.filter(({ layers }) => layers.length > 0).sort((a, b) => Number(a.moving) - Number(b.moving));
}

/** It throws if the field's shapes would magnify rounding past the promise. Without `capacity`, all is pointwise. */
export function planField(
  field: Field,
  { edge, gate, spacing }: Resolution,
  capacity: Capacity | false = UNLIMITED,
): Plan {
  let room = capacity ? capacity.mostTableCells : 0;
  const sort = (layer: PlannedLayer): [Method, PlannedLayer][] => {
    if (!capacity) return [['pointwise', layer]];
    if (isSeparable(layer)) {
      const coarse = ({ band, source }: Term): boolean =>
        !source.factors?.perLatticeRow || band >= capacity.shortestSeparable * spacing;
      const terms = !layer.mask || coarse(layer.mask.term) ? layer.terms.filter(coarse) : [];
      const rest = layer.terms.filter((term) => !terms.includes(term));
      return [
        ['separable', { ...layer, terms }],
        ['pointwise', { ...layer, terms: rest }],
      ];
    }
    const shared = allTerms(layer).every(({ band, source }) => source.kind.tabled && band >= SHORTEST_SHARED * spacing);
    if (!shared || !keysAllow(layer, 'tabled') || tableCells(layer) > room) return [['pointwise', layer]];
    room -= tableCells(layer);
    return [['tabled', layer]];
  };

  const stages = field.stages.map(({ layers, operation }, index): PlannedStage => {
    const parts = layers.flatMap((origin) => sort({ ...gateLayer(origin, edge, gate), origin }));
    const steps = toSteps(parts.filter(([, { terms }]) => terms.length > 0));
    // Something must lay the first ground.
    if (index === 0 && steps.length === 0) steps.push({ method: 'separable', layers: [{ terms: [] }], moving: false });
    return {
      steps,
      layers: steps.flatMap((step) => step.layers),
      operation: operation && gated(operation, edge, gate),
    };
  });
  return { stages, edge, gate, ...precisionOf({ stages }, amplitudeBound(field)) };
}

/** Whether the plan leaves some of a term or an operation to the shading. */
export function lacks({ edge, gate }: Plan, { band }: Term | Operation): boolean {
  return bandGate(band, edge, gate) < 1;
}
