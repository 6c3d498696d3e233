// How a rule's objects are drawn at each distance.
import type { Field } from '../../field/field.js';
import type { ScatterRule } from '../../field/scatter-rules.js';
import { tilingOf, type ScatterTiling } from '../candidates.js';
import { models } from '../models/registry.js';

/** In a model's heights: how far each level of detail is drawn, and last the card. At 720p a card is 11 to 3 pixels tall. */
const REACHES = [8, 28, 90, 300];

/** A crowded rule counts as no taller than this many spacings, which bounds the number of objects that are drawn. */
const MOST_SPACINGS = 1.5;

/** In an erosion's cells. Objects read its finest level, and a flight could not keep more of that. */
const MOST_CELLS = 500;

/** In radians: the pixel that the reaches suit. A larger one shortens them. */
const USUAL_PIXEL = 0.001;

export interface Species extends ScatterRule, ScatterTiling {
  /** The share of the ground that its crowns would cover at full weight, if none overlapped. */
  readonly density: number;
  /** None is drawn from farther, whatever its size. */
  readonly farthest: number;
}

export function speciesOf(field: Field): Species[] {
  const { scatter, period, erosions } = field;
  const farthest = MOST_CELLS * Math.min(...erosions.map(({ settings }) => settings.cell));
  return scatter.map((rule) => {
    const { size, spacing, scale, model } = rule;
    const meanSquare = (scale[0] ** 2 + scale[0] * scale[1] + scale[1] ** 2) / 3;
    return {
      ...rule,
      ...tilingOf(rule, period),
      farthest,
      density: models[model].area * meanSquare * (size / spacing) ** 2,
    };
  });
}

/** Where each level of detail ends, for a pixel of this angle. Beyond the last there is only the ground's tint. */
export function reachesOf({ size, spacing, farthest }: Species, pixel: number): number[] {
  const unit = Math.min(size, MOST_SPACINGS * spacing);
  return REACHES.map((reach, level) =>
    Math.min(farthest, reach * unit * Math.min(1, ((level === REACHES.length - 1 ? 2 : 1.2) * USUAL_PIXEL) / pixel)),
  );
}

/** Whether a picture of this field has objects in it. */
export function isPlanted({ scatter, recipe }: Field): boolean {
  return scatter.length > 0 && !recipe.look?.bare;
}
