import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, vi } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** Starts the built command line. */
export function start(...args) {
  return spawn(process.execPath, [CLI, ...args.map(String)]);
}

export async function finish(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export function terrawave(...args) {
  return finish(start(...args));
}

/** Runs a command that must succeed, and gives its JSON result. */
export async function resultOf(...args) {
  const { code, stdout, stderr } = await terrawave(...args, '--json');
  if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

/** Gives each test an empty folder, with a space and an accent in its name. Returns a function from name to path. */
export function useFolder() {
  let folder;
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'terrawave é '));
  });
  afterEach(() => rmSync(folder, { recursive: true }));
  return (name) => join(folder, name);
}

/** Returns a function that runs a command line in this process. Any word with an extension is a file in the folder. */
export function useInProcess(inFolder) {
  return async (line) => {
    const { run } = await import('../../src/cli/program.js');
    const printed = { stdout: '', stderr: '' };
    const spies = [
      vi.spyOn(console, 'log').mockImplementation((text) => (printed.stdout += `${text}\n`)),
      vi.spyOn(console, 'error').mockImplementation((text) => (printed.stderr += `${text}\n`)),
      vi.spyOn(process.stderr, 'write').mockImplementation((text) => (printed.stderr += text)),
    ];
    await run(line.split(' ').map((word) => (/\.3?[a-z]\w+$/.test(word) ? inFolder(word) : word)));
    const code = process.exitCode ?? 0;
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    return { code, ...printed };
  };
}
