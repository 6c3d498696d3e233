// The one planner. It applies the gate, and decides how each term is computed. The CPU's grid, the GPU's grid and each
// level of a clipmap follow its plan, and shading adds what the plan leaves out. See docs/architecture.md.
import type { Operation } from '../operators/operator.js';
import { hullOf, longerSide } from '../sources/region.js';
import type { Term } from '../sources/source.js';
import { amplitudeBound, type Field } from './field.js';
import { allTerms, isMoving, warpReach, type FieldLayer, type Formula, type Overlay, type Stage } from './formula.js';
import { bandGate, finestOf, gated, gateLayer, gateOverlay, type EdgeGate } from './gate.js';
import type { Grid } from './grid.js';
import { precisionOf, type Precision } from './precision.js';
import { regionOf } from './regions.js';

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
  /** Whether an overlay's terms are better summed aside, by the fast methods, than at each of its vertices. */
  readonly sumsAside?: boolean;
}

/** A placed overlay is summed aside only if it spans this many vertices, and only the first few are. */
const [WIDE, MOST_PLACED_ASIDE] = [128, 8];

const UNLIMITED: Capacity = { shortestSeparable: 0, mostTableCells: Infinity };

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
  /** Whether it adds to the value of the next overlay, and not to the ground. */
  readonly aside?: boolean;
}

export interface PlannedOverlay extends Overlay {
  /** Whether neighbouring vertices may share the cells of its lattices. */
  readonly tiled: boolean;
}

/** Applies overlays in order. The steps just before it may have summed the terms of the first, which then has none. */
export interface OverlayStep {
  readonly method: 'overlay';
  readonly layers: readonly PlannedOverlay[];
  readonly moving: boolean;
  readonly aside?: undefined;
}

export interface PlannedStage extends Stage {
  /** Those of the steps, in their order. */
  readonly layers: readonly PlannedLayer[];
  readonly overlays: readonly PlannedOverlay[];
  /** Of the sums, the still ones come first, so that they can be kept while time runs. */
  readonly steps: readonly (Step | OverlayStep)[];
}

/** A gated formula, cut into steps. It ignores the window, so every window has the same bits. */
export interface Plan extends Formula, Precision, EdgeGate {
  readonly stages: readonly PlannedStage[];
}

export type Resolution = Pick<Grid, 'edge' | 'gate' | 'spacing'>;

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

  const stepsOf = (layers: readonly PlannedLayer[]): Step[] =>
    toSteps(layers.flatMap(sort).filter(([, { terms }]) => terms.length > 0));

  let placedAside = 0;
  const asideSteps = (overlay: Overlay): Step[] => {
    const { terms, warp, damping, masks } = overlay;
    const lattices = terms.some(({ source }) => source.needsTable) || terms.length > 2;
    const plain = terms.every(({ source }) => !source.kind.placed) && !masks.some(({ warped }) => warped);
    if (!capacity || !capacity.sumsAside || !lattices || !plain) return [];
    const region = regionOf(overlay, 'gated');
    if (region && (longerSide(hullOf(region)) < WIDE * spacing || placedAside++ >= MOST_PLACED_ASIDE)) return [];
    const steps = stepsOf([{ terms, warp, damping }]);
    // A layer in two parts would outgrow the GPU's list, and the pointwise method gains nothing.
    return steps.length === 1 && steps[0].method !== 'pointwise' ? steps : [];
  };
  const overlaySteps = (overlays: readonly Overlay[]): (Step | OverlayStep)[] => {
    const steps: (Step | OverlayStep)[] = [];
    for (const overlay of overlays) {
      const moving = isMoving([overlay]);
      const aside = asideSteps(overlay).map((step) => ({ ...step, moving, aside: true }));
      const tiled =
        allTerms(overlay).every(({ band, source }) => !source.needsTable || band >= SHORTEST_SHARED * spacing) &&
        !overlay.masks.some(({ warped, term }) => warped && term.source.needsTable);
      const planned = { ...overlay, tiled, ...(aside.length > 0 && { terms: [], warp: undefined }) };
      const last = steps.at(-1);
      const joins = aside.length === 0 && last?.method === 'overlay' && last.moving === moving;
      if (joins) steps[steps.length - 1] = { ...last, layers: [...last.layers, planned] };
      else steps.push(...aside, { method: 'overlay', layers: [planned], moving });
    }
    return steps;
  };

  const gatedStages: Stage[] = [];
  const stages = field.stages.map((stage, index): PlannedStage => {
    const sums = stepsOf(stage.layers.map((origin) => ({ ...gateLayer(origin, edge, gate), origin })));
    // Something must lay the first ground.
    if (index === 0 && sums.length === 0) sums.push({ method: 'separable', layers: [{ terms: [] }], moving: false });
    const overlays = stage.overlays.flatMap((overlay) => gateOverlay(overlay, edge, gate) ?? []);
    const operation = stage.operation && gated(stage.operation, edge, gate);
    if (stage !== field.water) gatedStages.push({ layers: sums.flatMap((step) => step.layers), overlays, operation });
    const steps = [...sums, ...overlaySteps(overlays)];
    return {
      steps,
      layers: steps.flatMap((step) => (step.method === 'overlay' ? [] : step.layers)),
      overlays: steps.flatMap((step) => (step.method === 'overlay' ? step.layers : [])),
      operation,
    };
  });
  const { period } = field;
  return {
    stages,
    period,
    edge,
    gate,
    ...precisionOf({ stages: gatedStages, period }, field.unchecked ? 0 : amplitudeBound(field)),
  };
}

/** Whether the plan leaves some of a term or an operation to the shading. */
export function lacks({ edge, gate }: Plan, part: Term | Operation): boolean {
  return bandGate('source' in part ? finestOf(part) : part.band, edge, gate) < 1;
}
