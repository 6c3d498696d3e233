import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { useFolder } from '../support/cli.js';
import { runProgram } from './support/programs.js';

const inFolder = useFolder();

test.each(['io', 'gpu'])('under TypeScript 5, terrawave/%s brings the types of WebGPU', async (entry) => {
  mkdirSync(inFolder('node_modules'));
  symlinkSync(resolve('.'), inFolder('node_modules/terrawave'));
  writeFileSync(
    inFolder('program.mts'),
    `export * from 'terrawave/${entry}';
    export const device: GPUDevice | undefined = await (await navigator.gpu.requestAdapter())?.requestDevice();`,
  );
  const tsc = resolve('tests/outside/node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--noEmit', 'program.mts'];
  expect((await runProgram(process.execPath, [tsc, ...flags], { cwd: inFolder('') })).stdout).toBe('');
});
