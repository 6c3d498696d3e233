import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { createLogger, runnerImport, type Plugin } from 'vite';
import * as z from 'zod';
import manifest from './package.json' with { type: 'json' };
import { assemblyScript } from './plugins/assemblyscript.js';
import { shaderLayouts } from './plugins/shader-layouts.js';

const packages = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
});

/** The entry points and the command line. Shaders and the WGSL preprocessor are bundled, since Node loads neither. */
const library: ViteUserConfig['build'] = {
  target: 'es2022',
  minify: false,
  lib: {
    entry: {
      index: 'src/index.ts',
      gpu: 'src/gpu.ts',
      io: 'src/io.ts',
      chunks: 'src/chunks.ts',
      three: 'src/three.ts',
      cli: 'src/cli.ts',
      'bake-worker': 'src/cli/bake-worker.ts',
    },
    formats: ['es'],
  },
  rolldownOptions: {
    external: (id) => id.startsWith('node:') || packages.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { chunkFileNames: 'chunk-[name]-[hash].js' },
  },
};

/** The page that `terrawave view` serves. It works from any folder of a static host. */
const viewer: ViteUserConfig['build'] = { target: 'es2022', outDir: 'dist/viewer', chunkSizeWarningLimit: 900 };

/** Ships the recipe's JSON Schema. */
const jsonSchema: Plugin = {
  name: 'recipe-schema',
  async generateBundle() {
    const { module } = await runnerImport<{ recipeSchema: z.ZodType }>('./src/recipe/schema.ts', {
      plugins: [assemblyScript()],
    });
    const schema = { title: 'terrawave recipe', ...z.toJSONSchema(module.recipeSchema, { io: 'input' }) };
    const source = JSON.stringify(schema, null, 2);
    this.emitFile({ type: 'asset', fileName: 'recipe.schema.json', source });
  },
};

/** Draco's module names Node's file system, which it does not use in a browser. That warning is noise. */
const logger = createLogger();
const { warn } = logger;
logger.warn = (message, options) => (message.includes('draco3dgltf') ? undefined : warn(message, options));

export default defineConfig(({ mode }) => ({
  base: './',
  customLogger: mode === 'production' ? logger : undefined,
  plugins: [assemblyScript(), shaderLayouts(), mode === 'library' && jsonSchema],
  worker: {
    format: 'es',
    plugins: () => [assemblyScript(), shaderLayouts()],
    rolldownOptions: { output: { minify: true } },
  },
  // A dependency first found at run time would reload the page.
  optimizeDeps: {
    entries: [
      'index.html',
      'src/viewer/**/worker.ts',
      'examples/{webgpu,three,game}/index.html',
      'tests/support/*.html',
      'tests/support/three-*.js',
      'tests/bench/gpu-plain.js',
    ],
    // The scan for them does not read tsconfig.json.
    rolldownOptions: { transform: { jsx: { importSource: 'preact' } } },
  },
  build: mode === 'library' ? library : viewer,
  test: {
    include: [mode === 'outside' ? 'tests/outside/*.test.ts' : 'tests/!(outside)/**/*.test.ts'],
    globalSetup: 'tests/support/global-setup.ts',
    // A software adapter draws on every core but compiles on one, and pages wait for frames. So three files run at a time.
    // Those in tests/outside install programs, which only one can do at a time.
    maxWorkers: mode === 'outside' ? 1 : 3,
    // Files that share a worker share its modules, which take seconds to load.
    isolate: false,
    // These only catch hangs.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
}));
