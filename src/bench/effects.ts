import { createField } from '../field/field.js';
import type { Look } from '../recipe/look.js';
import { presets } from '../recipe/presets.js';
import { parseRecipe } from '../recipe/schema.js';
import { GridScene } from '../render/grid-scene.js';
import type { Output } from '../render/pipeline.js';
import { STANDARD_SIZE } from './standard-work.js';
import { Studio } from './studio.js';
import { timeInTurns, type Timing } from './timing.js';

const NONE: Partial<Look> = { shadows: false, occlusion: false, water: undefined, sky: 'studio' };

/** Whole frames of `alpine` at 1024²: with every effect off, with each one alone, and with all. */
export async function timeEffects(output: Output, rounds: number): Promise<Record<string, Timing>> {
  const recipe = parseRecipe(presets.alpine);
  const looks: Record<string, Partial<Look>> = {
    none: NONE,
    shadows: { ...NONE, shadows: true },
    occlusion: { ...NONE, occlusion: true },
    water: { ...NONE, water: recipe.look?.water },
    'day sky': { ...NONE, sky: 'day' },
    all: {},
  };
  const studio = new Studio(output);
  try {
    const entries = Object.entries(looks).map(async ([name, look]) => {
      const scene = await GridScene.create(
        output,
        createField({ ...recipe, look: { ...recipe.look, ...look } }),
        STANDARD_SIZE,
      );
      return [name, studio.worksOf(scene).frame] as const;
    });
    return await timeInTurns(output.device, Object.fromEntries(await Promise.all(entries)), rounds);
  } finally {
    studio.destroy();
  }
}
