import { Option, type Command } from 'commander';
import { encode } from 'fast-png';
import { blaming, InputError } from '../../errors.js';
import { createField, type Field } from '../../field/field.js';
import { isHeightmapName } from '../../io/heightmap/formats.js';
import { drawable } from '../../mesh/drawable.js';
import { asPlanned, displaceSurface, relieved } from '../../mesh/prepare.js';
import { isMeshScene } from '../../mesh/scenes.js';
import { lookOf } from '../../recipe/look.js';
import { applyOverrides, formatSize, parseNumber, shrunkSize, sidesOf } from '../../recipe/overrides.js';
import { show } from '../../recipe/validate.js';
import { GridScene } from '../../render/grid/scene.js';
import { MeshScene } from '../../render/mesh/scene.js';
import type { Output } from '../../render/pipeline.js';
import { groundModes, meshModes, type Scene, type ViewMode } from '../../render/scene.js';
import { snapshot } from '../../render/snapshot.js';
import { wholeNumber, withGridFlags, withRecipeFlags, type RecipeFlags } from '../common-flags.js';
import { withGpu } from '../dawn.js';
import { firstGiven, withHeightmapFlags } from '../heightmap-argument.js';
import { isInput } from '../input-files.js';
import { isMeshArgument } from '../mesh-argument.js';
import { checkOutput, writeWhole } from '../output-files.js';
import { printNote, printResult } from '../progress.js';
import { loadField, RECIPE_HELP } from '../recipe-argument.js';
import { prepareMesh, withReliefFlags, type ReliefFlags } from '../relief.js';

interface RenderFlags extends RecipeFlags, ReliefFlags {
  output: string;
  width: number;
  height: number;
  view?: ViewMode;
  camera?: number[];
  bare?: boolean;
}

/** The error view needs the viewer's running comparison. */
const isStill = (mode: string): boolean => mode !== 'error';

function withCamera(field: Field, [azimuth, elevation, zoom]: number[] = []): Field {
  if (azimuth === undefined) return field;
  const look = lookOf(field.recipe);
  const camera = { azimuth, elevation: elevation ?? look.camera.elevation, zoom: zoom ?? look.camera.zoom };
  return blaming('--camera', () => createField({ ...field.recipe, look: { ...look, camera } }, field));
}

function withoutObjects(field: Field): Field {
  return createField({ ...field.recipe, look: { ...lookOf(field.recipe), bare: true } }, field);
}

/** A height map's own samples may be far more than a picture shows, or a GPU holds. */
const MOST_SIDE = 2049;

function fitToDraw(source: string, field: Field, flags: RenderFlags): Field {
  const { size: own } = field.recipe.grid;
  if (!isHeightmapName(source) || flags.size || Math.max(...sidesOf(own)) <= MOST_SIDE) return field;
  const size = shrunkSize(own, MOST_SIDE);
  printNote(`${source} is drawn on a grid of ${size.join('×')}. For all its samples, add --size ${formatSize(own)}.`);
  return createField(applyOverrides(field.recipe, { size }), field);
}

function parseCamera(text: string): number[] {
  const parts = text.split(',');
  if (parts.length > 3)
    throw new InputError(`--camera is ${show(text)}. Give at most azimuth,elevation,zoom, such as 145,29,1.`);
  return parts.map((each) => parseNumber('--camera', each));
}

/** A flag for the other kind of input would do nothing, so it is refused. */
function requireSuitable(source: string, flags: RenderFlags): void {
  const isMesh = isMeshArgument(source);
  const modes: readonly string[] = isMesh ? meshModes : groundModes;
  if (flags.view && !modes.includes(flags.view))
    throw new InputError(
      `--view ${flags.view} does not suit ${source}. Use one of: ${modes.filter(isStill).join(', ')}.`,
    );
  const stray = firstGiven(isMesh ? (command) => withHeightmapFlags(withGridFlags(command)) : withReliefFlags, flags);
  if (stray)
    throw new InputError(`${stray} applies to a ${isMesh ? 'recipe' : 'mesh'}, and ${source} is none. Leave it out.`);
}

/** Reads the input before any GPU is opened, and returns the maker of its scene. */
async function loadScene(source: string, flags: RenderFlags): Promise<(output: Output) => Promise<Scene>> {
  requireSuitable(source, flags);
  if (!isMeshArgument(source)) {
    const field = withCamera(fitToDraw(source, await loadField(source, flags), flags), flags.camera);
    return (output) => GridScene.create(output, flags.bare ? withoutObjects(field) : field);
  }
  // A file is drawn as it is, unless relief is asked for.
  const asItIs =
    !isMeshScene(source) &&
    [flags.recipe, flags.wavelengths, flags.amplitudes, flags.noise, flags.seed].every((each) => each === undefined) &&
    [flags.rubble, flags.ponds, flags.pondMethod].every((each) => each === undefined) &&
    ['lit', 'normal'].includes(flags.view ?? 'lit');
  const prepared = await prepareMesh(source, asItIs ? { ...flags, wavelengths: [1], amplitudes: [0] } : flags);
  const { field, plan } = prepared;
  const surface = plan
    ? asPlanned(prepared, relieved(prepared, displaceSurface(prepared, field, flags.time)))
    : prepared;
  const [{ rings }, { boulders }] = [drawable(surface), surface];
  const framed = withCamera(field, flags.camera);
  return (output) => MeshScene.create(output, rings, framed, { boulders });
}

async function render(source: string, flags: RenderFlags): Promise<void> {
  const { output: file, width, height, time, view: mode } = flags;
  await checkOutput(file, ['png']);
  const createScene = await loadScene(source, flags);
  // Drawing may take a while, so this is not left to the writing.
  if (isInput(file))
    throw new InputError(`Writing ${file} would replace a file that this command reads. Choose another name.`);
  await withGpu(async ({ device, name }) => {
    // One frame can afford antialiasing on any adapter.
    const output: Output = { device, format: 'rgba8unorm', samples: 4 };
    const picture = await snapshot(output, await createScene(output), { width, height, time, mode });
    await writeWhole([{ path: file, chunks: [encode(picture)] }]);
    printResult(
      flags,
      { files: [{ file }], width, height, adapter: name },
      `Wrote ${file}: ${width}×${height}, drawn on ${name}`,
    );
  });
}

export function addRender(program: Command): void {
  const modes = [...new Set([...groundModes, ...meshModes])].filter(isStill);
  const command = program
    .command('render')
    .description('draw a picture of a recipe, a height map or a mesh')
    .argument('<recipe|mesh>', `${RECIPE_HELP}; or a mesh, which is drawn as it is unless a flag asks for relief`)
    .requiredOption('-o, --output <file>', 'the PNG to write')
    .option('--width <pixels>', "the picture's width", wholeNumber('--width', 1, 8192), 1280)
    .option('--height <pixels>', "the picture's height", wholeNumber('--height', 1, 8192), 720)
    .option('--camera <azimuth,elevation,zoom>', 'where to look from: angles in degrees, and a zoom', parseCamera)
    .option('--bare', "leave out the recipe's trees and rocks")
    .addOption(new Option('--view <view>', 'what the colours show (default: lit)').choices(modes));
  withReliefFlags(withRecipeFlags(command)).action(render);
}
