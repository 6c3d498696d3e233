// The flags that make a mesh a small body. Each is laid over the recipe.
import { Option, type Command } from 'commander';
import { InputError } from '../errors.js';
import { bouldersSchema, pondsSchema, SMOOTH_METHODS, type SmoothMethod } from '../recipe/body.js';
import { usualCraters } from '../recipe/layers/craters.js';
import { limits } from '../recipe/limits.js';
import { parseNumber } from '../recipe/overrides.js';
import type { Recipe } from '../recipe/schema.js';
import { appendLayer } from '../recipe/seeds.js';
import { show } from '../recipe/validate.js';
import { wholeNumber } from './common-flags.js';

export interface BodyFlags {
  rubble?: boolean;
  round?: boolean;
  ponds?: number;
  pondMethod?: SmoothMethod;
  boulders?: number;
  boulderSizes?: [number, number];
  craters?: number;
  craterSizes?: [number, number];
}

const share = (flag: string) => (text: string) => {
  const value = parseNumber(flag, text);
  if (value >= 0 && value <= 1) return value;
  throw new InputError(`${flag} is ${text}. Give a number from 0 to 1, such as 0.2.`);
};

const diameters = (flag: string) => (text: string) => {
  const sizes = text.split(',').map((each) => parseNumber(flag, each));
  if (sizes.length === 2 && sizes[0] > 0 && sizes[0] < sizes[1]) return sizes;
  throw new InputError(`${flag} is ${show(text)}. Give the smallest diameter and then the largest, such as 0.01,0.2.`);
};

export function withBodyFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--rubble', 'make it a rubble pile: rounded, with craters, ponds and boulders to suit').conflicts([
        'recipe',
        'wavelengths',
        'amplitudes',
        'noise',
      ]),
    )
    .option('--round', "subdivide onto a smooth surface through the mesh's vertices")
    .option('--ponds <share>', 'keep this share of the surface smooth and free of boulders', share('--ponds'))
    .addOption(new Option('--pond-method <method>', 'where the ponds lie (default: noise)').choices(SMOOTH_METHODS))
    .option('--boulders <n>', 'strew about this many boulders', wholeNumber('--boulders', 0, limits.bodyBoulders))
    .option('--boulder-sizes <min,max>', 'their diameters (default: scaled to the mesh)', diameters('--boulder-sizes'))
    .option('--craters <density>', 'add craters, from none at 0 to crowded at 1', share('--craters'))
    .option('--crater-sizes <min,max>', 'their diameters (default: scaled to the mesh)', diameters('--crater-sizes'));
}

/** `keys` without those that are undefined, or undefined if that is all of them. */
function stated<Keys extends object>(keys: Keys): Partial<Keys> | undefined {
  const entries = Object.entries(keys).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Partial<Keys>) : undefined;
}

/** A recipe with the flags laid over it, for a mesh with this diagonal. */
export function withBody(given: Recipe, flags: BodyFlags, diagonal: number): Recipe {
  const recipe = structuredClone(given);
  const ponds = stated({ fraction: flags.ponds, method: flags.pondMethod });
  const boulders = stated({ count: flags.boulders, sizes: flags.boulderSizes });
  const craters = stated({ density: flags.craters, sizes: flags.craterSizes });
  const body = stated({
    round: flags.round,
    ponds: ponds && { ...(recipe.body?.ponds ?? pondsSchema.parse({})), ...ponds },
    boulders: boulders && { ...(recipe.body?.boulders ?? bouldersSchema.parse({})), ...boulders },
  });
  if (body) recipe.body = { ...recipe.body, ...body };
  if (!craters) return recipe;
  if (!recipe.layers.some(({ kind }) => kind === 'craters')) appendLayer(recipe, usualCraters(diagonal));
  for (const layer of recipe.layers) if (layer.kind === 'craters') Object.assign(layer, craters);
  return recipe;
}
