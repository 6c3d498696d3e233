// Debian's Vulkan drivers come with many programs, and on a server they have no display to look for.
import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { findSoftwareDriver } from '../../src/cli/find-chrome.js';
import { CLI, useFolder } from '../support/cli.js';
import { runProgram, usePackages } from './support/programs.js';

const inFolder = useFolder();
// The loader, and what Mesa's layer for choosing a device links to.
usePackages('libvulkan1', 'libdrm2', 'libwayland-client0', 'libxcb-dri3-0');

const BARE_DAWN = "globalThis.gpu = (await import('webgpu')).create([]); await gpu.requestAdapter(); process.exit();";

/** That of a server, where nothing names a display or a driver. */
function serverEnvironment() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(XDG_|VK_|WAYLAND_|DISPLAY$)/.test(name)),
  );
}

test('with Mesa and no display, a render that succeeds prints no error', async () => {
  // They are unpacked and not installed, so that the other tests keep their adapter.
  await runProgram('apt-get', ['download', 'mesa-vulkan-drivers'], { cwd: inFolder('') });
  const [archive] = await readdir(inFolder(''));
  await runProgram('dpkg-deb', ['--extract', inFolder(archive), inFolder('')]);
  const [architecture] = await readdir(inFolder('usr/lib'));
  const env = {
    ...serverEnvironment(),
    XDG_DATA_DIRS: inFolder('usr/share'),
    LD_LIBRARY_PATH: inFolder(`usr/lib/${architecture}`),
  };
  const bare = await runProgram(process.execPath, ['--input-type=module', '-e', BARE_DAWN], {
    env: { ...env, VK_DRIVER_FILES: findSoftwareDriver() },
  });
  expect(bare.stderr).toContain('error: XDG_RUNTIME_DIR');

  const flags = ['--size', 16, '--width', 16, '--height', 16, '-o', inFolder('out.png')];
  const { stdout, stderr } = await runProgram(process.execPath, [CLI, 'render', 'octaves', ...flags], { env });
  expect(stdout).toContain('Wrote');
  expect(stderr).not.toMatch(/^error/im);
});
