import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { blaming, InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { followsSeed } from '../field/follows-seed.js';
import { readRecipeFile, requireSizeOfRecipeFile } from '../io/any-file.js';
import { applyOverrides, parseNumber, parsePair, parseSize, type Overrides } from '../recipe/overrides.js';
import { isPresetName, presetNames, presets } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { describeUnseeded } from '../recipe/unseeded.js';
import { suggest } from '../recipe/validate.js';
import { readInput } from './files.js';
import { isMeshArgument } from './mesh-argument.js';
import { printNote } from './progress.js';

export const RECIPE_HELP = `a recipe file, or a preset: ${presetNames.join(', ')}`;

export interface RecipeFlags extends Overrides {
  time?: number;
  json?: boolean;
}

/** A parser for a flag that takes a whole number from `least` to `most`. */
export function wholeNumber(flag: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = parseNumber(flag, text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InputError(`${flag} is ${text}. Give a whole number from ${least} to ${most}.`);
  };
}

export function withSeedFlag(command: Command): Command {
  return command.option('--seed <n>', "the recipe's seed", wholeNumber('--seed', 0, Number.MAX_SAFE_INTEGER));
}

export function withGridFlags(command: Command): Command {
  return command
    .option('--size <N|CxR>', 'vertices along each side', (text) => parseSize('--size', text))
    .option('--extent <length>', 'distance from the first column to the last', (text) => parseNumber('--extent', text))
    .option('--center <x,z>', "the grid's middle", (text) => parsePair('--center', text));
}

/** Adds the flags of a command that computes one moment. */
export function withMomentFlags(command: Command): Command {
  return command
    .option('--time <seconds>', 'the moment to compute (default: 0)', (text) => parseNumber('--time', text))
    .option('--json', 'print the result as JSON');
}

export function withRecipeFlags(command: Command): Command {
  return withMomentFlags(withGridFlags(withSeedFlag(command)));
}

export function backendOption(): Option {
  return new Option('--backend <backend>', 'where to compute').choices(['cpu', 'gpu']).default('cpu');
}

export async function loadRecipe(source: string): Promise<Recipe> {
  if (isPresetName(source)) return parseRecipe(presets[source]);
  if (isMeshArgument(source))
    throw new InputError(
      `${source} is a mesh, and this needs a recipe. Give a mesh to displace, render or info, or drop it on the viewer.`,
    );
  if (!existsSync(source))
    throw new InputError(`${source} is neither a file nor a preset. ${suggest(source, presetNames)}`);
  const bytes = await readInput(source, (size) => requireSizeOfRecipeFile(source, size));
  return blaming(source, () => readRecipeFile(source, bytes));
}

/** Says what `--seed` or `--seeds` leaves as it is. */
export function noteUnseeded(recipe: Recipe, flags: { seed?: number; seeds?: number[] }): void {
  if (flags.seed === undefined && !flags.seeds) return;
  const flag = flags.seeds ? '--seeds' : '--seed';
  const causes = describeUnseeded(recipe).join(' ');
  if (!followsSeed(recipe))
    printNote(`${flag} changes nothing: every seed gives the same land. ${causes || 'No layer draws from the seed.'}`);
  else if (causes) printNote(`${flag} changes only part of the land. ${causes}`);
}

/** The field of a preset's name or a file, with the flags laid over it. */
export async function loadField(source: string, flags: Overrides): Promise<Field> {
  const recipe = await loadRecipe(source);
  const field = blaming('with these flags', () => createField(applyOverrides(recipe, flags)));
  noteUnseeded(field.recipe, flags);
  return field;
}
