// How a download and its recipe are named, and the moment that they hold.
import { isAnimated } from '../../field/field.js';
import { stemOf } from '../../io/mesh/names.js';
import { fileNameOf } from '../maps/open-map.js';
import { heightmapLayersOf } from '../maps/recipes.js';
import { presetOf } from '../preset-match.js';
import type { State } from '../state.js';

export function stemFor({ mesh, recipe }: State): string {
  if (mesh) return `${stemOf(mesh.name)}-displaced`;
  // A download must not take the name of the map that it is made from.
  const source = heightmapLayersOf(recipe).at(0)?.layer.source;
  return source ? `${stemOf(fileNameOf(source))}-terrain` : (presetOf(recipe) ?? 'terrain');
}

export function recipeFileName(state: State): string {
  return `${stemFor(state)}.json`;
}

/** Time makes no difference to a still terrain, so its files and commands say nothing of it. */
export function timeOf({ field, moment }: State): { time: number; when: string } {
  return isAnimated(field) ? { time: moment, when: `, at time ${moment} s` } : { time: 0, when: '' };
}
