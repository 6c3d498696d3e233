// The README and the guides, followed as a new user would: in an empty folder, with the package installed from a tarball.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useInstalled } from '../support/installed.js';

const { app } = useInstalled([]);

async function serves(words) {
  const child = spawn(process.execPath, ['node_modules/terrawave/dist/cli.js', ...words], { cwd: app });
  onTestFinished(() => child.kill());
  const [address] = await once(child.stdout, 'data');
  expect(await (await fetch(String(address).trim())).text()).toContain('<canvas');
}

test.each(['README.md', ...['first-terrain', 'real-ground', 'printing', 'asteroids'].map((name) => `docs/${name}.md`)])(
  'every command in %s works',
  async (page) => {
    const installed = readdirSync(app);
    onTestFinished(() => {
      for (const name of readdirSync(app)) if (!installed.includes(name)) rmSync(join(app, name));
    });
    const text = readFileSync(page, 'utf8');
    for (const [, name, content] of text.matchAll(/Save\s+this\s+as\s+`([\w.-]+)`[^]*?```\w+\n([^]*?)```/g))
      writeFileSync(join(app, name), content);
    const lines = [...text.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) =>
      block.replaceAll('\\\n', '').split('\n'),
    );
    const commands = lines.filter((line) => /^(npx|node) /.test(line));
    expect(commands.length).toBeGreaterThan(1);
    for (const command of commands) {
      if (command.startsWith('npx terrawave view')) {
        await serves(command.split(' ').slice(2));
        continue;
      }
      // A whole rubble pile takes minutes on a software adapter.
      const smaller = command.includes('render rubble-pile') ? ' --boulders 2000 --target-edge 0.03' : '';
      const { status, stdout, stderr } = spawnSync(command + smaller, { cwd: app, shell: true, encoding: 'utf8' });
      expect(status, `${command}\n${stderr}`).toBe(0);
      const output = /-o ([\w-]+)/.exec(command)?.[1];
      const written = readdirSync(app).filter((name) => name.startsWith(output));
      if (output)
        expect(Math.max(...written.map((name) => statSync(join(app, name)).size)), command).toBeGreaterThan(500);
      else if (command.startsWith('npx')) expect(stdout, command).toMatch(/\d/);
    }
    // The files that a guide tells of are there.
    for (const [, name] of text.matchAll(/`((?:unreal|unity)_\w+\.\w+)`/g))
      expect(readdirSync(app)).toContain(name.replace('NAME', 'grass'));
  },
);
