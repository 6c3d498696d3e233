import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import sirv from 'sirv';
import { messageOf } from '../../errors.js';
import { recipeToFragment } from '../../io/recipe-link.js';
import { formatSize, type Overrides } from '../../recipe/overrides.js';
import { defaultPreset, isPresetName } from '../../recipe/presets.js';
import { loadField, RECIPE_HELP, wholeNumber, withOverrides } from '../recipe-argument.js';

async function view(source: string, flags: Overrides & { port?: number }): Promise<void> {
  const { recipe } = await loadField(source, flags);
  const named = isPresetName(source) && [flags.seed, flags.extent, flags.center].every((each) => each === undefined);
  const query = new URLSearchParams({
    ...(named && { preset: source }),
    ...(flags.size && { size: formatSize(flags.size) }),
  });

  // sirv lists the folder once, and serves nothing that is not on that list.
  const server = createServer(sirv(join(dirname(fileURLToPath(import.meta.url)), 'viewer')));
  try {
    await once(server.listen(flags.port ?? 0, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw new Error(`Cannot serve on that port (${messageOf(cause)}). Choose another, or leave --port out.`, { cause });
  }
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  url.search = query.toString();
  url.hash = named ? '' : recipeToFragment(recipe);
  console.error('Open this address in a browser with WebGPU. Ctrl-C stops the server.');
  console.log(url.href);
}

export function addView(program: Command): void {
  withOverrides(program.command('view'))
    .description('serve the viewer on loopback, and print its address')
    .argument('[recipe]', RECIPE_HELP, defaultPreset)
    .option('--port <n>', 'the port (default: any free one)', wholeNumber('--port', 0, 65535))
    .action(view);
}
