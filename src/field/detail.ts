// What a plan leaves to the shading. A pixel evaluates only the terms that the geometry lacks. What those need of the
// others, it takes from checkpoints: values that the grid's passes leave at each vertex on their way.
import type { Operation } from '../operators/operator.js';
import type { Source, Term } from '../sources/source.js';
import { allTerms, coarseFirst, measuredMasks, readsGround } from './formula.js';
import type { FieldLayer, Formula, Overlay, Stage } from './formula.js';
import { shortestWhole } from './gate.js';
import { withMaterials, type WithMaterials } from './materials.js';
import { lacks, type Plan } from './plan.js';

/** Which of a grid's planes, of one word a vertex, holds each checkpoint. */
export interface Checkpoints {
  /** For a damped layer, the summed slope of the terms that are carried whole. */
  readonly slopes: ReadonlyMap<FieldLayer, number>;
  /** The sources of masks that read lattices. Their swings fill the first planes, two to each. */
  readonly swings: readonly Source[];
  /** By stage: the heights that go into its overlays and its operation. The next plane holds their normals. */
  readonly inputs: readonly (number | undefined)[];
  /** The depth of rivers and lakes, laid out as those heights are. */
  readonly water?: number;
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

function needsGround({ overlays, operation }: Stage): boolean {
  return operation !== undefined || overlays.some(readsGround);
}

/** Deals out at most `room` planes. Where they run out, a pixel evaluates the terms instead. */
export function checkpointsOf(formula: WithMaterials & { water?: Stage }, room: number): Checkpoints {
  const swings = measuredMasks(withMaterials(formula)).slice(0, 2 * room);
  let planes = Math.ceil(swings.length / 2);
  const take = (count: number): number | undefined => (planes + count <= room ? (planes += count) - count : undefined);
  const water = formula.water && take(2);
  const inputs = formula.stages.map((stage) => (needsGround(stage) ? take(2) : undefined));
  const slopes = new Map<FieldLayer, number>();
  for (const layer of formula.stages.flatMap(({ layers }) => layers)) {
    const plane = layer.damping ? take(1) : undefined;
    if (plane !== undefined) slopes.set(layer, plane);
  }
  return { slopes, swings, water, inputs, planes };
}

/** Whether a layer is nothing but its terms. */
export function isBare(layer: FieldLayer): boolean {
  return Object.entries(layer).every(([key, value]) => key === 'terms' || !value);
}

/** The whole formula with each layer's terms from coarse to fine, and each stage's bare sums as one. */
export function inShadingOrder({ stages, period }: Formula): Formula {
  const ordered = (layers: readonly FieldLayer[]): FieldLayer[] =>
    [{ terms: layers.filter(isBare).flatMap(({ terms }) => terms) }, ...layers.filter((layer) => !isBare(layer))]
      // A damped layer is in order, and stays the object by which its checkpoint is known.
      .map((layer: FieldLayer) => (layer.damping ? layer : { ...layer, terms: coarseFirst(layer.terms) }))
      .filter(({ terms }) => terms.length > 0);
  return { stages: stages.map((stage) => ({ ...stage, layers: ordered(stage.layers) })), period };
}

/** How many of a layer's first terms a plan carries whole. */
export function carriedWhole(plan: Plan, { terms }: FieldLayer): number {
  const first = terms.findIndex((term) => lacks(plan, term));
  return first < 0 ? terms.length : first;
}

export interface Detail {
  /** One for each layer. Within a stage, the sum with the longest band is first, and the overlays keep their turns. */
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
  // Of a source that gates itself, the geometry may lack anything up to what it carries whole.
  const lacking = (term: Term): number =>
    lacks(plan, term) && !term.source.lattices ? Math.min(term.band, shortestWhole(plan.edge, plan.gate)) : 0;
  const overlayBand = (overlay: Overlay): number =>
    Math.max(bandOf(overlay.operation), ...allTerms(overlay).map(lacking));
  const own = shading.stages.map(({ layers, overlays }) => ({
    sums: layers.map(needOf),
    bands: overlays.map(overlayBand),
  }));
  const byStage = own.map(({ sums, bands }, index) =>
    Math.max(bandOf(shading.stages[index].operation), ...sums.map(({ band }) => band), ...bands),
  );
  const longestTo = (stage: number): number => Math.max(...byStage.slice(0, stage + 1));
  const longest = Math.max(...byStage);

  // A stage that needs the ground and has no checkpoint needs the whole of it, back to the last that has one.
  const lastChecked = checkpoints.inputs.findLastIndex((plane) => plane !== undefined);
  const lastUnchecked = shading.stages.findLastIndex((stage, index) => needsGround(stage) && index > lastChecked);
  let layer = 0;
  const needs = shading.stages.flatMap((stage, index) => {
    const whole = index > lastChecked && index <= lastUnchecked;
    const sums = own[index].sums.map((need): Need => ({
      ...(whole ? { skipped: 0, band: longest } : need),
      layer: layer++,
    }));
    const everyOverlay = needsGround(stage) || (index >= lastChecked && index <= lastUnchecked);
    // With nothing lacking so far, the next checkpoint has all that these overlays would give.
    const soFar = index < lastChecked || (index === lastChecked && lastUnchecked < 0) ? longestTo(index) : longest;
    const overlays = own[index].bands.map((band) => ({
      skipped: 0,
      band: everyOverlay ? soFar : band,
      layer: layer++,
    }));
    return [...sums.sort((a, b) => b.band - a.band), ...overlays];
  });
  return { needs, longest };
}
