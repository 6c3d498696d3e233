import type { Erosion } from '../erosion/erosion.js';
import { unitOf } from '../erosion/law.js';
import { curveOperation } from '../operators/curve.js';
import type { Shape } from '../recipe/layers/kind.js';
import { constant } from '../sources/constant.js';
import type { Mask } from '../sources/mask.js';
import type { Term } from '../sources/source.js';
import { termsBound, type Overlay, type Stage } from './formula.js';
import { regionOf } from './regions.js';

/** In cells: how far later layers may move the ground before its water goes, and how dry it is where there is none. */
const [MOST_MOVED, DRY] = [0.1, 0.5];

/** The depth that a river loses for each unit that its bed falls under the sea. */
const MOUTH_TAPER = 0.05;

/** Water is this deep from one cell inside its shore. */
export function fullDepthOf({ settings, laws }: Erosion): number {
  return laws[0].waterDepth * unitOf(settings);
}

function added(terms: Term[], masks: readonly Mask[] = []): Overlay {
  return { terms, masks, blend: 'add' };
}

/**
 * A stage that turns the finished ground into the depth of an erosion's rivers and lakes, which is negative where it is
 * dry. They stay within the erosion's `masks`, and give way to what the layers `above` it have placed there.
 */
export function waterStage(
  { erosion, height, water }: NonNullable<Shape['eroded']>,
  masks: readonly Mask[],
  above: readonly Overlay[],
): Stage {
  const { cell, seaLevel } = erosion.settings;
  const level = (amplitude: number): Term => ({ source: constant, amplitude, band: Infinity });
  const within = masks.filter(({ ofGround }) => !ofGround);
  const depth = [added([water, level(DRY * cell)], within), added([level(-DRY * cell)])];
  if (seaLevel > -height.amplitude) {
    // Rivers are routed on over the sea bed, but their water gives out a little way down it.
    const end = seaLevel - fullDepthOf(erosion) / MOUTH_TAPER;
    const terms = [
      { ...height, amplitude: MOUTH_TAPER * height.amplitude, band: water.band },
      level(-MOUTH_TAPER * end),
    ];
    depth.push({ terms, masks: [], blend: 'min' });
  }
  const everywhere = above.filter((overlay) => !regionOf(overlay, 'widest'));
  // Under a curve there is no telling what has been placed.
  if (everywhere.some(({ blend, operation }) => blend !== 'add' || operation))
    return { layers: [], overlays: [{ terms: [], masks: [], blend: 'replace' }, ...depth] };
  const free = everywhere.reduce((sum, { terms }) => sum + termsBound(terms), MOST_MOVED * cell);
  const points = [
    [-3, -2],
    [-2, -1],
    [-1, 0],
    [1, 0],
    [2, -1],
    [3, -2],
  ].map(([moved, change]) => [moved * free, change * free] as const);
  const drying: Overlay = { terms: [], masks: [], blend: 'replace', operation: curveOperation({ points }, 0) };
  return {
    layers: [],
    overlays: [added([{ ...height, amplitude: -height.amplitude, band: water.band }]), drying, ...depth],
  };
}
