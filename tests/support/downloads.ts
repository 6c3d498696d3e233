// Compares what the viewer saves with what its command makes.
import { exec } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, vi } from 'vitest';
import { CLI } from './cli.js';

/** Returns `expectSameAsCommand(viewer, button, names, inputs)`, which gives the command and the first file. */
export function useCommandCheck(inFolder) {
  const arrived = (name) => vi.waitUntil(() => existsSync(inFolder(name)), 60_000);
  return async (viewer, button, names, inputs = {}) => {
    await viewer.download(button, inFolder(names[0]));
    await Promise.all(names.map(arrived));
    await viewer.says('#export-message', `Saved ${names.join(', ')}`);
    const command = await viewer.text('#export-message pre:last-of-type');

    const cwd = inFolder('command');
    mkdirSync(cwd);
    for (const [name, path] of Object.entries(inputs)) copyFileSync(path, `${cwd}/${name}`);
    const recipe = await viewer.page.$$eval('#export-message button', (buttons) => {
      const save = buttons.find(({ textContent }) => textContent.startsWith('Save '));
      save?.click();
      return save?.textContent.slice('Save '.length);
    });
    if (recipe) await arrived(recipe).then(() => copyFileSync(inFolder(recipe), `${cwd}/${recipe}`));
    await promisify(exec)(command.replace('terrawave', `"${process.execPath}" "${CLI}"`), { cwd });

    const saved = names.map((name) => readFileSync(inFolder(name)));
    for (const [index, name] of names.entries())
      expect(saved[index].equals(readFileSync(`${cwd}/${name}`)), `${name} of: ${command}`).toBe(true);
    for (const name of [...names, ...(recipe ? [recipe] : []), 'command']) rmSync(inFolder(name), { recursive: true });
    return { command, bytes: saved[0] };
  };
}
