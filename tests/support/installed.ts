import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';

/** Installs the packed library in an empty folder, with these further arguments to npm, beside a copy of any example. */
export function useInstalled(packages, example) {
  const root = mkdtempSync(join(tmpdir(), 'terrawave-example-'));
  const [app, packing] = ['app', 'packing'].map((folder) => join(root, folder));
  const sh = (command, cwd) => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
  beforeAll(() => {
    for (const folder of [app, packing]) mkdirSync(folder);
    for (const path of ['dist', 'package.json']) cpSync(path, join(packing, path), { recursive: true });
    const tarball = sh('npm pkg delete scripts.prepare && npm pack --silent', packing);
    if (example)
      cpSync(join('examples', example), app, { recursive: true, filter: (path) => !/node_modules|package/.test(path) });
    writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
    sh(`npm install --prefer-offline --no-audit ../packing/${tarball} ${packages.join(' ')}`, app);
  });
  afterAll(() => rmSync(root, { recursive: true }));

  /** Serves it with Vite and no configuration, as `vite` or `vite build` would, and gives its address. */
  async function serve(how) {
    const where = { host: '127.0.0.1', port: 0 };
    const config = { root: app, configFile: false, logLevel: 'error', server: where, preview: where };
    if (how === 'built') await build(config);
    const server = how === 'built' ? await preview(config) : await (await createServer(config)).listen();
    onTestFinished(() => server.close());
    return server.resolvedUrls.local[0];
  }
  return { app, serve };
}
