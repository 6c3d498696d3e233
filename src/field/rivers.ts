// What it takes to draw an erosion's rivers and lakes.
import type { Field } from './field.js';
import { fullDepthOf } from './water.js';

export interface Rivers {
  /** The erosion's finest spacing. */
  readonly cell: number;
  /** Water is this deep from one cell inside its shore. */
  readonly depth: number;
  /** The recipe's `timeScale`. */
  readonly pace: number;
}

/** Nothing, if the land has no erosion or a dry one. */
export function riversOf({ finished, recipe }: Field): Rivers | undefined {
  const erosion = finished.eroded?.erosion;
  if (!erosion || erosion.laws[0].isDry) return undefined;
  return { cell: erosion.settings.cell, depth: fullDepthOf(erosion), pace: recipe.timeScale };
}

/** Whether time moves the water in a picture, as it may on ground that is still. */
export function isFlowing(field: Field): boolean {
  return field.recipe.timeScale !== 0 && riversOf(field) !== undefined;
}
