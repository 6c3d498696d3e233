import { Option, type Command } from 'commander';
import { encode } from 'fast-png';
import { GridScene } from '../../render/grid-scene.js';
import type { Output } from '../../render/pipeline.js';
import { viewModes, type ViewMode } from '../../render/renderer.js';
import { snapshot } from '../../render/snapshot.js';
import { withGpu } from '../dawn.js';
import { checkOutput, writeWhole } from '../files.js';
import { printResult } from '../progress.js';
import { loadField, RECIPE_HELP, wholeNumber, withRecipeFlags, type RecipeFlags } from '../recipe-argument.js';

interface RenderFlags extends RecipeFlags {
  output: string;
  width: number;
  height: number;
  view: ViewMode;
}

async function render(source: string, flags: RenderFlags): Promise<void> {
  const { output: file, width, height, time, view: mode } = flags;
  await checkOutput(file, ['png']);
  const field = await loadField(source, flags);
  await withGpu(async ({ device, name }) => {
    // One frame can afford antialiasing on any adapter.
    const output: Output = { device, format: 'rgba8unorm', samples: 4 };
    const scene = await GridScene.create(output, field);
    await writeWhole(file, [encode(await snapshot(output, scene, { width, height, time, mode }))]);
    printResult(flags, { file, width, height, adapter: name }, `Wrote ${file}: ${width}×${height}, drawn on ${name}`);
  });
}

export function addRender(program: Command): void {
  const modes = viewModes.filter((mode) => mode !== 'error');
  withRecipeFlags(program.command('render'))
    .description('draw a picture')
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', 'the PNG to write')
    .option('--width <pixels>', "the picture's width", wholeNumber('--width', 1, 8192), 1280)
    .option('--height <pixels>', "the picture's height", wholeNumber('--height', 1, 8192), 720)
    .addOption(new Option('--view <view>', 'what the colours show').choices(modes).default('lit'))
    .action(render);
}
