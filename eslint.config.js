import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src, lowest first. Each may import from those on earlier lines only. */
const LEVELS = [
  ['noise', 'wasm'],
  ['erosion'],
  ['sources'],
  ['operators'],
  ['recipe'],
  ['field'],
  ['cpu'],
  ['mesh', 'scatter'],
  ['gpu', 'chunks'],
  ['render', 'verify', 'io', 'three'],
  ['bench'],
  ['viewer', 'cli'],
];

/** Packages and globals that belong to one folder. */
const OWNED_PACKAGES = { cli: ['node:*', 'webgpu', 'commander'], viewer: ['preact'], three: ['three'] };
const OWNED_GLOBALS = { cli: ['process', 'Buffer'], viewer: ['document', 'window', 'navigator'] };

function ownedByOthers(owned, folder) {
  return Object.entries(owned).flatMap(([owner, names]) => (owner === folder ? [] : names));
}

const boundaries = LEVELS.flatMap((folders, level) =>
  folders.map((folder) => {
    const above = LEVELS.slice(level)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      { regex: `^(\\.\\./)+(${above.join('|')})/`, message: 'Imports point one way: see docs/architecture.md.' },
      { group: ownedByOthers(OWNED_PACKAGES, folder), message: 'The library must run without it.' },
    ];
    return {
      files: [`src/${folder}/**`],
      rules: {
        'no-restricted-imports': ['error', { patterns }],
        'no-restricted-globals': ['error', ...ownedByOthers(OWNED_GLOBALS, folder)],
      },
    };
  }),
);

export default defineConfig(
  globalIgnores(['dist', '.offline']),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/wasm/**'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  boundaries.map((rule) => ({ ...rule, ignores: ['**/*.css'] })),
);
