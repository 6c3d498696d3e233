// The flags that say how to subdivide a mesh and what relief to give it, and what they come to.
import { Option, type Command } from 'commander';
import { blaming, InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { formatFigure } from '../format.js';
import { keepsParts } from '../io/mesh/formats.js';
import type { Model } from '../io/mesh/model.js';
import { rubbleRecipe } from '../mesh/bodies/rubble-pile.js';
import { boxOf } from '../mesh/mesh.js';
import { prepareSurface, type PreparedSurface } from '../mesh/prepare.js';
import { requireMeshable } from '../mesh/refusals.js';
import { isMeshScene, meshScenes } from '../mesh/scenes.js';
import { spectrumFor, spectrumRecipe, type Spectrum } from '../mesh/spectrum.js';
import { DEFAULT_MAX_FACES } from '../mesh/subdivide.js';
import { noiseNames, type NoiseName } from '../noise/registry.js';
import { parseNumber } from '../recipe/overrides.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { withBody, withBodyFlags, type BodyFlags } from './body-flags.js';
import { wholeNumber } from './common-flags.js';
import { loadMesh } from './mesh-argument.js';
import { printingOf, withPrintFlags, type PrintFlags } from './print-flags.js';
import { printNote, showStep } from './progress.js';
import { loadRecipe, noteUnseeded } from './recipe-argument.js';
import { edgeForRounding, requireRoom, type SubdivisionFlags } from './target-edge.js';

export interface ReliefFlags extends Partial<Spectrum>, SubdivisionFlags, BodyFlags, PrintFlags {
  output?: string;
  recipe?: string;
  noise?: NoiseName;
  seed?: number;
  nyquist?: number;
  fade?: number;
  onlyMissing?: boolean;
}

export function withReliefFlags(command: Command): Command {
  const number = (flag: string) => (text: string) => parseNumber(flag, text);
  const list = (flag: string) => (text: string) => text.split(',').map(number(flag));
  command
    .option('--wavelengths <a,b,...>', 'the lengths of the bumps (default: scaled to the mesh)', list('--wavelengths'))
    .option('--amplitudes <a,b,...>', 'their heights, one for each (default: scaled to the mesh)', list('--amplitudes'))
    .addOption(new Option('--noise <noise>', 'the pattern of the bumps (default: value256)').choices(noiseNames))
    .addOption(
      new Option('--recipe <recipe>', 'a recipe file or preset, in place of --wavelengths and --amplitudes').conflicts([
        'wavelengths',
        'amplitudes',
        'noise',
      ]),
    )
    .option('--nyquist <edges>', 'leave out bumps shorter than this many edges (default: 2)', number('--nyquist'))
    .option('--fade <edges>', 'further edges over which they fade in (default: 1)', number('--fade'))
    .option('--target-edge <length>', 'first subdivide to edges of about this length', number('--target-edge'))
    .addOption(
      new Option('--levels <n>', 'first cut every face in four, this often')
        .argParser(wholeNumber('--levels', 0, 12))
        .conflicts('targetEdge'),
    )
    .option(
      '--max-faces <n>',
      `refuse to subdivide further (default: ${DEFAULT_MAX_FACES})`,
      wholeNumber('--max-faces', 1, 1e8),
    )
    .option('--only-missing', 'add only the bumps that the original mesh was too coarse to hold');
  return withBodyFlags(withPrintFlags(command));
}

/** Makes the library's complaints about its options name the flags. A spectrum's grid follows from its wavelengths. */
function inTermsOfFlags<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.message
        .replace(/^grid.*\n/gm, '')
        .replace(/^layers\[\d+\]\.sizes/gm, '--crater-sizes')
        .replace(/^(layers\[0\]|gate)\./gm, '--')
        .replace(/^body\.boulders\.sizes/gm, '--boulder-sizes')
        .replace(/^keepMaterials/, '--keep-material')
        .replace(/^keepFaces/, '--keep-faces')
        .replaceAll('targetEdge', '--target-edge')
        .replaceAll('maxFaces', '--max-faces'),
    );
  }
}

async function reliefRecipe(
  source: string,
  model: Model,
  { recipe, wavelengths, amplitudes, noise, rubble }: ReliefFlags,
): Promise<Recipe> {
  if (recipe !== undefined) {
    const loaded = await loadRecipe(recipe);
    blaming(recipe, () => requireMeshable(loaded));
    return loaded;
  }
  const own = isMeshScene(source) && !rubble ? parseRecipe(meshScenes[source].recipe()) : undefined;
  if (own && !wavelengths && !amplitudes && !noise) return own;
  const { diagonal } = boxOf(model.positions);
  if (diagonal === 0) throw new InputError(`${source}: all its vertices lie at one point. Check the file.`);
  if (rubble) return blaming('--rubble', () => parseRecipe(rubbleRecipe(diagonal)));
  const spectrum = spectrumFor(diagonal, { wavelengths, amplitudes });
  const scaled = (['wavelengths', 'amplitudes'] as const).filter((name) => !{ wavelengths, amplitudes }[name]);
  if (scaled.length > 0) {
    printNote(
      `Scaled to the mesh's diagonal of ${formatFigure(diagonal)}: ${scaled.map((name) => `--${name} ${spectrum[name].join()}`).join(' ')}`,
    );
  }
  return inTermsOfFlags(() => parseRecipe(spectrumRecipe(spectrum, noise)));
}

export interface Prepared extends PreparedSurface<Model> {
  /** The mesh as it was read. */
  readonly read: Model;
  readonly field: Field;
}

/** Reads and prepares a mesh, and makes the field that the flags describe. The command line always welds. */
export async function prepareMesh(source: string, flags: ReliefFlags, onGpu = true): Promise<Prepared> {
  const { seed, nyquist, fade, levels, maxFaces, onlyMissing } = flags;
  const read = await loadMesh(source);
  requireRoom(read, flags, onGpu);
  const recipe = withBody(await reliefRecipe(source, read, flags), flags, boxOf(read.positions).diagonal);
  const gate =
    nyquist === undefined && fade === undefined
      ? recipe.gate
      : { ...recipe.gate, ...(nyquist !== undefined && { nyquist }), ...(fade !== undefined && { fade }) };
  const targetEdge =
    flags.targetEdge ?? (recipe.body?.round && levels === undefined ? edgeForRounding(read, flags) : undefined);
  if (targetEdge !== flags.targetEdge) printNote(`Rounded at --target-edge ${targetEdge}`);
  showStep('Subdividing');
  return inTermsOfFlags(() => {
    const field = createField({ ...recipe, seed: seed ?? recipe.seed, gate });
    if (!recipe.body?.boulders && !recipe.body?.ponds) noteUnseeded(field.recipe, flags);
    const { body } = field.recipe;
    return {
      read,
      field,
      ...prepareSurface(read, {
        targetEdge,
        levels,
        maxFaces,
        onlyMissing,
        body,
        seed: field.recipe.seed,
        printing: printingOf(flags),
        keepsParts: keepsParts(flags.output ?? ''),
      }),
    };
  });
}
