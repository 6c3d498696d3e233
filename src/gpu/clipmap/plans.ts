// What a clipmap's levels compute. Their slopes are gated strictly, and the shading adds the rest. Nothing can be added
// to a silhouette, so their heights carry more.
import { InputError } from '../../errors.js';
import { isAnimated, type Field } from '../../field/field.js';
import { isOverlay, layersOf } from '../../field/formula.js';
import type { Plan } from '../../field/plan.js';
import { planOnGpu } from '../grid/gpu-grid.js';
import { edgeOf, spacingOf, type Layout } from './layout.js';
import { silhouetteOf, withGate } from './silhouette.js';

/** Whether time changes a level, and whether its gate leaves it one height throughout. */
export interface Traits {
  readonly moving: boolean;
  readonly flat: boolean;
}

/** Each level's plan. It throws unless all can carry the field within the tolerance. */
export function planLevels(field: Field, layout: Layout, gate: Plan['gate'] = layout.gate): Plan[] {
  return Array.from({ length: layout.levels }, (_, level) =>
    planOnGpu(field, { edge: edgeOf(layout, level), spacing: spacingOf(layout, level), gate }),
  );
}

/** The field of the heights that are drawn, under its recipe's gate. */
export function drawnField(field: Field, layout: Layout): Field {
  const strict = withGate(field, layout.gate);
  if (!layout.hasSilhouette) return strict;
  const silhouette = silhouetteOf(field);
  try {
    planLevels(silhouette, layout, silhouette.recipe.gate);
    return silhouette;
  } catch (error) {
    // A recipe at the limit of its accuracy can carry no more.
    if (error instanceof InputError) return strict;
    throw error;
  }
}

export function traitsOf(drawn: Field, layout: Layout): Traits[] {
  return planLevels(drawn, layout, drawn.recipe.gate).map((plan) => {
    const fades = plan.stages.some(({ operation: each }) => each && each.band < Infinity && each.amplitude > 0);
    return {
      moving: isAnimated({ recipe: drawn.recipe, stages: plan.stages }),
      flat: !fades && layersOf(plan).every((layer) => layer.terms.length === 0 && !isOverlay(layer)),
    };
  });
}
