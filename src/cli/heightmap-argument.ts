// A height map in place of a recipe, and the flags that set the keys of a heightmap layer.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { resolveGrid } from '../field/grid.js';
import { formatFigure } from '../format.js';
import { mapsOf, type HeightmapLayer } from '../io/bake/from-heightmap.js';
import { heightmapInputs } from '../io/heightmap/formats.js';
import { readRasters } from '../io/heightmap/gather.js';
import { encodingNames, type Encoding, type Heightmap } from '../io/heightmap/heightmap.js';
import { placementOf } from '../recipe/layers/heightmap.js';
import { parseNumber, parsePair } from '../recipe/overrides.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { readInput } from './files.js';
import { printNote, showStep } from './progress.js';
import { isFile, SourceFolder } from './sources.js';

export const HEIGHTMAP_HELP = `a height map (.${heightmapInputs.join(', .')})`;

export interface HeightmapFlags {
  sourceExtent?: number;
  sourceRange?: [number, number];
  encoding?: Encoding;
  edge?: HeightmapLayer['edge'];
  amplify?: number;
  allowFolder?: string[];
}

/** The flags that say how to read a height map. */
export function withScaleFlags(command: Command): Command {
  return command
    .option('--source-extent <length>', "a height map's width, from its first column to its last", (text) =>
      parseNumber('--source-extent', text),
    )
    .option(
      '--source-range <low,high>',
      'the heights of its black and white, or of its lowest and highest ground',
      (text) => parsePair('--source-range', text),
    )
    .addOption(new Option('--encoding <encoding>', 'how its colours hold heights').choices(encodingNames));
}

function parseStrength(text: string): number {
  if (Number.isNaN(Number(text)) && existsSync(text))
    throw new InputError(`--amplify took ${text} for its strength. Put the file first, or write --amplify 1.`);
  return parseNumber('--amplify', text);
}

export function withHeightmapFlags(command: Command): Command {
  return withScaleFlags(command)
    .addOption(
      new Option('--edge <edge>', 'what lies beyond it (default: fade)').choices([
        'fade',
        'extend',
        'mirror',
        'repeat',
      ]),
    )
    .addOption(
      new Option('--amplify [strength]', 'add the detail that is finer than its cells')
        .preset('1')
        .argParser(parseStrength),
    )
    .option(
      '--allow-folder <folder>',
      'let a recipe read its sources from this folder too; it may be repeated',
      (folder, before: string[] = []) => [...before, folder],
    );
}

/** The first flag that is given of those that `add` adds. */
export function firstGiven(add: (command: Command) => Command, flags: object): string | undefined {
  return add(new Command()).options.find((option) => option.attributeName() in flags)?.long;
}

export type LayerKeys = Pick<HeightmapLayer, 'extent' | 'range' | 'encoding' | 'edge' | 'amplify'>;

export function layerKeysOf({ sourceExtent, sourceRange, encoding, edge, amplify }: HeightmapFlags): LayerKeys {
  const keys = { extent: sourceExtent, range: sourceRange, encoding, edge, amplify };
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

/** Says where a default stands in for a map's scale. `mends` names what sets each part of it. */
export function noteAssumed(field: Field, mends: Record<'extent' | 'range', string>): void {
  for (const { layer, map } of mapsOf(field)) {
    const { spacing, range, assumed } = placementOf(layer, map);
    const guesses = {
      extent: `cells of ${formatFigure(spacing[0])}`,
      range: `heights of ${range.map((height) => formatFigure(height, 6)).join(' to ')}`,
    };
    const [guessed, mend] = [guesses, mends].map((texts) => assumed.map((key) => texts[key]).join(' and '));
    if (guessed) printNote(`${layer.source}: It does not say its scale, so it is given ${guessed}. Set ${mend}.`);
  }
}

/** For a file, which has no shading to carry what its grid cannot. */
export function noteUnamplified(field: Field, spacing: number): void {
  for (const { layer, map } of mapsOf(field)) {
    const cell = Math.min(...placementOf(layer, map).spacing);
    if (layer.amplify && spacing > 0.99 * cell)
      printNote(
        `${basename(layer.source)}: Amplifying adds detail finer than its cells of ${formatFigure(cell)}, and this grid is no finer. Use a larger --size or a smaller --extent.`,
      );
  }
}

/** Says so where the grid of a lone height map shows ground that the map does not hold. */
export function noteBeyondEdge(field: Field): void {
  const [{ layer, map }] = mapsOf(field);
  const { columns, rows, spacing, center } = resolveGrid(field);
  const cell = placementOf(layer, map).spacing;
  const reaches = (count: number, own: number, axis: number): boolean =>
    Math.abs(center[axis]) + ((count - 1) * spacing) / 2 > (own * cell[axis]) / 2;
  if (!layer.edge && (reaches(columns, map.columns, 0) || reaches(rows, map.rows, 1)))
    printNote(
      `${layer.source}: The grid reaches beyond it, where the ground fades to 0. Use --edge extend, mirror or repeat for other ground.`,
    );
}
