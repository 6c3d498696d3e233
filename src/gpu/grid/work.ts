// Where a plan's steps lie in the GPU's lists of layers and terms.
import { allTerms } from '../../field/formula.js';
import type { OverlayStep, Plan, Step } from '../../field/plan.js';

export type PlacedStep = (Step | OverlayStep) & Readonly<Record<'stage' | 'firstLayer' | 'firstTerm', number>>;

/** Job in shaders/grid/tile.wgsl. */
export type Job = Readonly<Record<'term' | 'factorRow' | 'first' | 'count', number>>;

/** A part of a list, up to but not including `end`. */
export type Span = Readonly<Record<'first' | 'end', number>>;

export function placeSteps({ stages }: Plan): PlacedStep[] {
  let [layers, terms] = [0, 0];
  return stages.flatMap(({ steps }, stage) => {
    // A stage's overlays are listed after all its sums, and run between them.
    const listed = steps.toSorted((a, b) => Number(a.method === 'overlay') - Number(b.method === 'overlay'));
    const placed = listed.map((step) => {
      const own = { ...step, stage, firstLayer: layers, firstTerm: terms };
      layers += step.layers.length;
      terms += step.layers.flatMap(allTerms).length;
      return own;
    });
    return steps.map((step) => placed[listed.indexOf(step)]);
  });
}
