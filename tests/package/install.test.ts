// The package as a user gets it, in folders outside the checkout.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { presets } from '../../src/index.js';
import { finish } from '../support/cli.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const root = mkdtempSync(join(tmpdir(), 'terrawave-install-'));
const sh = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });

const PROGRAM = `
import { createField, generateGrid, presets, type Field } from 'terrawave';
import { createGpuGrid, type GpuGrid } from 'terrawave/gpu';
import { bake, readMesh } from 'terrawave/io';

const field: Field = createField(presets.octaves);
const heights: Float32Array = generateGrid(field, { size: 9 }).heights;
const { files } = await bake(field, 'hills.glb', { size: 9 });
const mesh = await readMesh(files[0].bytes, files[0].name);
export const onGpu = (device: GPUDevice): Promise<GpuGrid> => createGpuGrid(device, field, { size: 9 });
export const summary: string = [heights.length, mesh.indices.length / 3, typeof createGpuGrid].join();
// @ts-expect-error The types are real, and not any.
export const wrong = () => generateGrid(field, { size: 'large' });
`;

const PAGE = `<script type="module">
import { onGpu, summary } from './program.ts';
const grid = await onGpu(await (await navigator.gpu.requestAdapter()).requestDevice());
document.title = summary + ',' + grid.heights.size;
document.documentElement.dataset.state = 'ready';
</script>`;

beforeAll(() => {
  // A repository of the files as they are now, committed or not.
  const [source, packing] = ['source', 'packing'].map((name) => join(root, name));
  for (const file of sh('git ls-files --cached --others --exclude-standard').trim().split('\n').filter(existsSync))
    cpSync(file, join(source, file));
  cpSync(source, packing, { recursive: true });
  // A git install fetches every dependency before it builds. The largest that the build does not use are left out.
  const unused = ['three', '@types/three', 'puppeteer', 'eslint', 'typescript-eslint', 'prettier'];
  const manifest = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
  delete manifest.optionalDependencies;
  for (const name of unused) delete manifest.devDependencies[name];
  // npm prepares its clone twice, to install it and to pack it. The second time would build the same files.
  manifest.scripts.prepare = `node -e "process.exit(fs.existsSync('dist') ? 0 : 1)" || ${manifest.scripts.prepare}`;
  writeFileSync(join(source, 'package.json'), JSON.stringify(manifest));
  sh('git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -q -m test', source);
  // The tests have built dist already, and building it again would pull it from under them.
  cpSync('dist', join(packing, 'dist'), { recursive: true });
  sh('npm pkg delete scripts.prepare && npm pack --pack-destination ..', packing);
});

afterAll(() => rmSync(root, { recursive: true }));

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

const cli = (app, ...args) =>
  spawn(process.execPath, [join(app, 'node_modules/terrawave/dist/cli.js'), ...args], { cwd: app });

function install(name, spec) {
  const app = join(root, name);
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(app, 'program.ts'), PROGRAM);
  writeFileSync(join(app, 'index.html'), PAGE);
  sh(`npm install --omit=optional --prefer-offline --no-audit ${spec}`, app);
  return app;
}

/** The files of an installed package, without the hashes in their names. */
function filesIn(app) {
  const names = readdirSync(join(app, 'node_modules/terrawave'), { recursive: true });
  return names.map((name) => name.replace(/-[\w-]{8}\.(js|css|wasm)$/, '.$1')).sort();
}

describe('installed from npm pack, without Dawn', () => {
  let app;
  beforeAll(() => {
    app = install('packed', `../terrawave-${version}.tgz`);
  });

  test('a git URL builds the same files, and they run', () => {
    const cloned = install('cloned', `git+${pathToFileURL(join(root, 'source'))}`);
    expect(filesIn(cloned)).toEqual(filesIn(app));
    expect(sh('npx --no terrawave bake octaves --size 33 -o hills.png', cloned)).toContain('Wrote hills.png');
  }, 400_000);

  test('the entry points import with types, and run in Node', () => {
    sh(
      `node "${resolve('node_modules/typescript/bin/tsc')}" --strict --module nodenext --target es2022 --skipLibCheck --outDir out program.ts`,
      app,
    );
    expect(sh(`node -e "import('./out/program.js').then(({ summary }) => console.log(summary))"`, app)).toBe(
      '81,128,function\n',
    );
  });

  test('terrawave and terrawave/io need no skipLibCheck beside the DOM library', () => {
    const withoutGpu = PROGRAM.replace(/^.*(GpuGrid|summary).*$/gm, '');
    writeFileSync(join(app, 'strict.ts'), withoutGpu);
    const tsc = resolve('node_modules/typescript/bin/tsc');
    expect(
      sh(`node "${tsc}" --strict --module nodenext --target es2022 --lib es2022,dom --noEmit strict.ts`, app),
    ).toBe('');
  });

  test('they run in a Vite app', async () => {
    const config = { root: app, configFile: false, logLevel: 'error' };
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const { page, until } = await open(server.resolvedUrls.local[0]);
    await until(() => document.title !== '');
    expect(await page.title()).toBe('81,128,function,324');
  });

  test("a large bake finds its threads' code", () => {
    expect(sh('npx --no terrawave bake octaves --size 5801 --threads 2 -o large.r16', app)).toContain(
      'Wrote large.r16',
    );
  });

  test('bake and view run, and a GPU command says what to install', async () => {
    expect(sh('npx --no terrawave bake octaves --size 33 -o hills.png', app)).toContain('Wrote hills.png');
    expect(await finish(cli(app, 'verify'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('npm install webgpu'),
    });
    const child = cli(app, 'view', 'octaves', '--size', '16');
    onTestFinished(() => child.kill());
    expect(await (await open(String((await once(child.stdout, 'data'))[0]))).state()).toBe('ready');
  });
});

test('importing terrawave pulls in no format, UI or Dawn code', async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry: 'dist/index.js', formats: ['es'] } },
  });
  const packages = new Set(
    output.flatMap(({ moduleIds }) => moduleIds.flatMap((id) => /node_modules\/([^/]+)/.exec(id)?.[1] ?? [])),
  );
  expect([...packages].sort()).toEqual([
    'delaunator',
    'fastest-levenshtein',
    'quickhull3d',
    'robust-predicates',
    'wgpu-matrix',
    'zod',
  ]);
  expect(output[0].code).not.toMatch(/@compute|end_header|document\./);
});

test('the JSON Schema takes every preset, and refuses a misspelt key', () => {
  const valid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync('dist/recipe.schema.json', 'utf8')));
  for (const recipe of Object.values(presets)) expect(valid(recipe)).toBe(true);
  expect(valid({ ...presets.octaves, sede: 1 })).toBe(false);
});
