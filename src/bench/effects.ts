import { createField } from '../field/field.js';
import type { Look } from '../recipe/look.js';
import { presets } from '../recipe/presets.js';
import { parseRecipe } from '../recipe/schema.js';
import { GridScene } from '../render/grid/scene.js';
import type { Output } from '../render/pipeline.js';
import { STANDARD_SIZE } from './standard-work.js';
import { HEIGHT, Studio, WIDTH } from './studio.js';
import { timeInTurns, type Timing } from './timing.js';

const NONE: Partial<Look> = { shadows: false, occlusion: false, water: undefined, sky: 'studio' };

export interface Effects {
  size: number;
  width: number;
  height: number;
  /** By the effects that are on. */
  frames: Record<string, Timing>;
}

/**
 * Whole frames of `alpine`: with every effect off, with each one alone, and with all. The sides of the standard grid
 * and picture are both divided by `shrink`.
 */
export async function timeEffects(output: Output, rounds: number, shrink: number): Promise<Effects> {
  const [size, width, height] = [STANDARD_SIZE, WIDTH, HEIGHT].map((side) => side / shrink);
  const recipe = parseRecipe(presets.alpine);
  const looks: Record<string, Partial<Look>> = {
    none: NONE,
    shadows: { ...NONE, shadows: true },
    occlusion: { ...NONE, occlusion: true },
    water: { ...NONE, water: recipe.look?.water },
    'day sky': { ...NONE, sky: 'day' },
    all: {},
  };
  const studio = new Studio(output, width, height);
  try {
    const entries = Object.entries(looks).map(async ([name, look]) => {
      const scene = await GridScene.create(output, createField({ ...recipe, look: { ...recipe.look, ...look } }), size);
      return [name, studio.worksOf(scene).frame] as const;
    });
    const frames = await timeInTurns(output.device, Object.fromEntries(await Promise.all(entries)), rounds);
    return { size, width, height, frames };
  } finally {
    studio.destroy();
  }
}
