// The flags that several commands take.
import { Option, type Command } from 'commander';
import { InputError } from '../errors.js';
import { parseNumber, parsePair, parseSize, type Overrides } from '../recipe/overrides.js';
import { withHeightmapFlags, type HeightmapFlags } from './heightmap-argument.js';

export interface RecipeFlags extends Overrides, HeightmapFlags {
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
  return command.option(
    '--seed <n>',
    'another number gives other land of the same kind',
    wholeNumber('--seed', 0, Number.MAX_SAFE_INTEGER),
  );
}

export function withGridFlags(command: Command): Command {
  return command
    .option('--size <N|CxR>', 'points along each side of the grid, or columns x rows', (text) =>
      parseSize('--size', text),
    )
    .option('--extent <length>', "the grid's width on the ground", (text) => parseNumber('--extent', text))
    .option('--center <x,z>', "where the grid's middle lies: x is east, and z south", (text) =>
      parsePair('--center', text),
    );
}

/** Adds the flags of a command that computes one moment. */
export function withMomentFlags(command: Command): Command {
  return command
    .option('--time <seconds>', 'the moment, for land that moves (default: 0)', (text) => parseNumber('--time', text))
    .option('--json', 'print the result as JSON');
}

export function withRecipeFlags(command: Command): Command {
  return withMomentFlags(withHeightmapFlags(withGridFlags(withSeedFlag(command))));
}

export function backendOption(): Option {
  return new Option('--backend <backend>', 'what does the computing').choices(['cpu', 'gpu']).default('cpu');
}
