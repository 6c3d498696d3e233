import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Option, type Command } from 'commander';
import sirv from 'sirv';
import { InputError, messageOf } from '../../errors.js';
import { isHeightmapName } from '../../io/heightmap/formats.js';
import { recipeToFragment } from '../../io/recipe-link.js';
import { isMeshScene, meshSceneNames, meshScenes, type MeshSceneName } from '../../mesh/scenes.js';
import { formatSize, type Overrides } from '../../recipe/overrides.js';
import { defaultPreset, isPresetName } from '../../recipe/presets.js';
import { parseRecipe } from '../../recipe/schema.js';
import { drawableSize } from '../../render/grid/scene.js';
import { wholeNumber, withGridFlags, withSeedFlag } from '../common-flags.js';
import { firstGiven, withHeightmapFlags, type HeightmapFlags } from '../heightmap-argument.js';
import { printNote } from '../progress.js';
import { loadTerrain, RECIPE_HELP } from '../recipe-argument.js';
import { serveSources } from '../serve-sources.js';

interface ViewFlags extends Overrides, HeightmapFlags {
  mode?: 'orbit' | 'fly';
  port?: number;
}

/** The query and the fragment that open a scene. */
interface Link {
  readonly query: Record<string, string>;
  readonly fragment: string;
  /** The paths of the files that the page needs, by the names that it asks for. */
  readonly files?: ReadonlyMap<string, string>;
}

function meshSceneLink(name: MeshSceneName, flags: ViewFlags): Link {
  const { seed, size, extent, center, mode } = flags;
  const stray = firstGiven(withHeightmapFlags, flags);
  if (stray) throw new InputError(`${stray} applies to a height map, and ${name} is none. Leave it out.`);
  if ([size, extent, center].some((each) => each !== undefined) || mode === 'fly')
    throw new InputError(`${name} is a mesh, with no grid. Leave out --size, --extent, --center and --mode.`);
  const fragment = seed === undefined ? '' : recipeToFragment(parseRecipe({ ...meshScenes[name].recipe(), seed }));
  return { query: { preset: name }, fragment };
}

async function terrainLink(source: string, flags: ViewFlags): Promise<Link> {
  const { field, folder } = await loadTerrain(source, flags);
  const named = isPresetName(source) && [flags.seed, flags.extent, flags.center].every((each) => each === undefined);
  const { grid } = field.recipe;
  const size = isHeightmapName(source) && !flags.size ? drawableSize(grid.size) : grid.size;
  if (size !== grid.size)
    printNote(`${source} has more samples than can be drawn, so its grid is ${formatSize(size)}.`);
  return {
    query: {
      ...(named && { preset: source }),
      ...(flags.size && { size: formatSize(flags.size) }),
      ...(flags.mode === 'fly' && { mode: flags.mode }),
    },
    fragment: named ? '' : recipeToFragment({ ...field.recipe, grid: { ...grid, size } }),
    files: folder.files,
  };
}

async function view(source: string, flags: ViewFlags): Promise<void> {
  const {
    query,
    fragment,
    files = new Map<string, string>(),
  } = isMeshScene(source) ? meshSceneLink(source, flags) : await terrainLink(source, flags);

  // sirv lists the folder once, and serves nothing that is not on that list.
  const { prefix, listener } = serveSources(files, sirv(join(dirname(fileURLToPath(import.meta.url)), 'viewer')));
  const server = createServer(listener);
  try {
    await once(server.listen(flags.port ?? 0, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw new Error(`Cannot serve on that port (${messageOf(cause)}). Choose another, or leave --port out.`, { cause });
  }
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  url.search = new URLSearchParams({ ...query, ...(files.size > 0 && { files: prefix }) }).toString();
  url.hash = fragment;
  printNote('Open this address in a browser with WebGPU. Ctrl-C stops the server.');
  console.log(url.href);
}

export function addView(program: Command): void {
  withHeightmapFlags(withGridFlags(withSeedFlag(program.command('view'))))
    .description('serve the viewer on loopback, and print its address')
    .argument('[recipe]', `${RECIPE_HELP}, ${meshSceneNames.join(', ')}`, defaultPreset)
    .addOption(
      new Option('--mode <mode>', 'circle the grid, or fly over endless ground (default: orbit)').choices([
        'orbit',
        'fly',
      ]),
    )
    .option('--port <n>', 'the port (default: any free one)', wholeNumber('--port', 0, 65535))
    .action(view);
}
