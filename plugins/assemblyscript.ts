import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';
import compiler from 'assemblyscript/package.json' with { type: 'json' };

const QUERY = '?wasm';

/** A kernel has no runtime and no data of its own. It works in the memory that it is given. */
const FLAGS = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--noExportMemory'];

/** The compiler takes seconds to load, so each source is compiled once for all builds, servers and tests. */
const CACHE = join(import.meta.dirname, '../node_modules/.cache/terrawave');

async function compile(name: string, source: string): Promise<Uint8Array> {
  const { main } = await import('assemblyscript/asc');
  let binary: Uint8Array | undefined;
  const { error, stderr } = await main([name, '--outFile', 'kernel.wasm', ...FLAGS], {
    readFile: (path) => (path === name ? source : null),
    writeFile: (_, contents) => void (binary = contents as Uint8Array),
  });
  if (error || !binary) throw new Error(`${name} does not compile:\n${stderr.toString()}`);
  return binary;
}

async function binaryOf(path: string): Promise<Uint8Array> {
  const source = readFileSync(path, 'utf8');
  const key = createHash('sha256')
    .update(JSON.stringify([source, FLAGS, compiler.version]))
    .digest('hex');
  const cached = join(CACHE, `${key}.wasm`);
  if (!existsSync(cached)) {
    // Renaming is atomic, so a build that runs beside this one never reads half a file.
    const partial = join(CACHE, randomUUID());
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(partial, await compile(basename(path), source));
    renameSync(partial, cached);
  }
  return readFileSync(cached);
}

/** `import bytes from './kernel.ts?wasm'` gives the WebAssembly of one AssemblyScript file, which imports no other. */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(QUERY)) return;
      const path = id.slice(0, -QUERY.length);
      this.addWatchFile(path);
      return `export default new Uint8Array([${(await binaryOf(path)).join()}]);`;
    },
  };
}
