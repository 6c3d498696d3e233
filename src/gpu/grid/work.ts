// Where a plan's steps lie in the GPU's lists of layers and terms.
import { allTerms } from '../../field/formula.js';
import type { Plan, Step } from '../../field/plan.js';

export interface PlacedStep extends Step {
  readonly stage: number;
  readonly firstLayer: number;
  readonly firstTerm: number;
}

/** Job in shaders/grid/tile.wgsl. */
export type Job = Readonly<Record<'term' | 'factorRow' | 'first' | 'count', number>>;

/** A part of a list, up to but not including `end`. */
export type Span = Readonly<Record<'first' | 'end', number>>;

export function placeSteps({ stages }: Plan): PlacedStep[] {
  let [layers, terms] = [0, 0];
  return stages.flatMap(({ steps }, stage) =>
    steps.map((step) => {
      const placed = { ...step, stage, firstLayer: layers, firstTerm: terms };
      layers += step.layers.length;
      terms += step.layers.flatMap(allTerms).length;
      return placed;
    }),
  );
}
