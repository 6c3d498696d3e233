// A height map in place of a recipe, and the flags that set the keys of a heightmap layer.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../errors.js';
import type { HeightmapLayer } from '../io/bake/from-heightmap.js';
import { heightmapInputs } from '../io/heightmap/formats.js';
import { readRasters } from '../io/heightmap/gather.js';
import { encodingNames, type Encoding, type Heightmap } from '../io/heightmap/heightmap.js';
import { parseNumber, parsePair } from '../recipe/overrides.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { readInput } from './input-files.js';
import { printNote, showStep } from './progress.js';
import { isFile, SourceFolder } from './sources.js';

export const HEIGHTMAP_HELP = `a height map (.${heightmapInputs.join(', .')})`;

export interface HeightmapFlags {
  sourceExtent?: number;
  sourceRange?: [number, number];
  encoding?: Encoding;
  beyond?: HeightmapLayer['beyond'];
  /** `true` where no strength is given. */
  amplify?: number | true;
  allowFolder?: string[];
}

function withOptions(command: Command, options: Option[]): Command {
  for (const option of options) command.addOption(option.helpGroup('Options for a height map:'));
  return command;
}

/** The flags that say how to read a height map. */
export function withScaleFlags(command: Command): Command {
  return withOptions(command, [
    new Option('--source-extent <length>', "the map's width on the ground, in metres").argParser((text) =>
      parseNumber('--source-extent', text),
    ),
    new Option(
      '--source-range <low,high>',
      "the heights of the map's black and white, or of its lowest and highest ground",
    ).argParser((text) => parsePair('--source-range', text)),
    new Option('--encoding <encoding>', "how a colour image's pixels hold heights").choices(encodingNames),
  ]);
}

function parseStrength(text: string): number {
  if (Number.isNaN(Number(text)) && existsSync(text))
    throw new InputError(`--amplify took ${text} for its strength. Put the file first, or write --amplify 1.`);
  return parseNumber('--amplify', text);
}

/** Those flags, and the ones that say how it becomes land. */
export function withHeightmapFlags(command: Command): Command {
  const ways = ['fade', 'extend', 'mirror', 'repeat'];
  return withOptions(withScaleFlags(command), [
    new Option('--beyond <way>', 'what lies beyond the map; by default it fades out').choices(ways),
    new Option(
      '--amplify [strength]',
      "add made-up detail, finer than the map's cells (default strength: 1)",
    ).argParser(parseStrength),
    new Option(
      '--allow-folder <folder>',
      'let a recipe read maps from this folder, as well as its own; may be repeated',
    ).argParser((folder, before: string[] = []) => [...before, folder]),
  ]);
}

/** The first flag that is given of those that `add` adds. */
export function firstGiven(add: (command: Command) => Command, flags: object): string | undefined {
  return add(new Command()).options.find((option) => option.attributeName() in flags)?.long;
}

export type LayerKeys = Pick<HeightmapLayer, 'extent' | 'range' | 'encoding' | 'beyond' | 'amplify'>;

export function layerKeysOf({ sourceExtent, sourceRange, encoding, beyond, amplify }: HeightmapFlags): LayerKeys {
  const keys = { extent: sourceExtent, range: sourceRange, encoding, beyond, amplify: amplify === true ? 1 : amplify };
  return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
}

/** Lays keys over every heightmap layer. */
export function withLayerKeys(recipe: Recipe, keys: LayerKeys): Recipe {
  const layers = recipe.layers.map((layer) => (layer.kind === 'heightmap' ? { ...layer, ...keys } : layer));
  try {
    return parseRecipe({ ...recipe, layers });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.message.replace(/^layers\[\d+\]\.(extent|range)/gm, '--source-$1').replace(/^layers\[\d+\]\./gm, '--'),
    );
  }
}

/** Reads what a recipe names, and says what was assumed or filled in each file. */
export async function loadRasters(recipe: Recipe, folder: SourceFolder): Promise<Record<string, Heightmap>> {
  const rasters = await readRasters(recipe, (source) => {
    showStep('Reading');
    return folder.read(source);
  });
  for (const [source, { notes }] of Object.entries(rasters)) for (const note of notes) printNote(`${source}: ${note}`);
  return rasters;
}

export async function loadHeightmap(
  path: string,
  flags: HeightmapFlags,
): Promise<{ source: string; map: Heightmap; folder: SourceFolder }> {
  // Nothing is read here: it gives the reason why the file cannot be.
  if (!isFile(path)) await readInput(path, refuseStream);
  const [source, folder] = [basename(path), SourceFolder.around(path)];
  const recipe = parseRecipe({ version: 1, layers: [{ kind: 'heightmap', source }] });
  const rasters = await loadRasters(withLayerKeys(recipe, layerKeysOf(flags)), folder);
  return { source, map: rasters[source], folder };
}

function refuseStream(): never {
  throw new InputError('it is a folder or a pipe. Give a file.');
}
