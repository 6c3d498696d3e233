// Builds and loads a checkout of the project: this one, or an earlier one to compare it with.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createServer } from 'vite';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export async function withFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'terrawave-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Calls `work` with the folder of a built checkout. `name` is such a folder, or a commit to build for the while. */
export function withCheckout(name, onStep, work) {
  const given = resolve(process.env.INIT_CWD ?? '', name);
  if (existsSync(join(given, 'package.json'))) {
    if (!existsSync(join(given, 'dist/cli.js'))) throw new Error(`${given} is not built. Run npm ci there.`);
    return work(given);
  }
  return withFolder((folder) => {
    onStep(`Building ${name}`);
    const run = (command, args, options) => execFileSync(command, args, { cwd: folder, stdio: 'pipe', ...options });
    run('git', ['archive', '--output', join(folder, 'source.tar'), name], { cwd: ROOT });
    run('tar', ['-xf', 'source.tar']);
    run('npm ci --ignore-scripts --no-audit --prefer-offline && npm run build', [], { shell: true });
    return work(folder);
  });
}

/** The exports of a checkout's `terrawave` and `terrawave/gpu`. */
export async function importBuilt(root) {
  const load = (entry) => import(/* @vite-ignore */ pathToFileURL(join(root, `dist/${entry}.js`)).href);
  return { ...(await load('index')), ...(await load('gpu')) };
}

/** Calls `work` with a function that imports a checkout's source files into Node, through its own Vite configuration. */
export function withSources(root, work) {
  return withFolder(async (cacheDir) => {
    const server = await createServer({
      root,
      cacheDir,
      configLoader: 'runner',
      logLevel: 'error',
      server: { middlewareMode: true, ws: false, watch: null },
      optimizeDeps: { noDiscovery: true },
      ssr: { noExternal: ['wgsl-preprocessor'] },
    });
    try {
      return await work((file) => server.ssrLoadModule(`/${file}`));
    } finally {
      await server.close();
    }
  });
}

/** Each checkout promises to be within 1e-4 of a preset's amplitude bound from the reference. */
export async function requireSameHeights(preset, ours, earlier) {
  const { amplitudeBound, createField, presets } = await importBuilt(ROOT);
  const tolerance = 2e-4 * amplitudeBound(createField(presets[preset]));
  const wrong = ours.findIndex((height, at) => !(Math.abs(height - earlier[at]) <= tolerance));
  if (wrong >= 0) throw new Error(`Height ${wrong} of ${preset} is ${ours[wrong]}, and was ${earlier[wrong]}.`);
}
