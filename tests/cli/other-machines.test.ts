import { execFileSync, spawn } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findChromes, findSoftwareDriver } from '../../src/cli/find-chrome.js';
import { finish, useFolder } from '../support/cli.js';

const inFolder = useFolder();
const DRIVER = 'vk_swiftshader_icd.json';

function touch(path) {
  mkdirSync(dirname(inFolder(path)), { recursive: true });
  writeFileSync(inFolder(path), '');
  return realpathSync(inFolder(path));
}

describe('Chrome and its software driver are found', () => {
  test.each([
    ['PROGRAMFILES', 'Google/Chrome/Application/chrome.exe'],
    ['PROGRAMFILES(X86)', 'Microsoft/Edge/Application/msedge.exe'],
    ['LOCALAPPDATA', 'Chromium/Application/chrome.exe'],
  ])("in Windows' %s, in the newest version", (variable, program) => {
    const chrome = touch(program);
    const [, newest] = ['99.0.4844.84', '156.0.8078.73'].map((name) => touch(join(dirname(program), name, DRIVER)));
    expect(findChromes({ [variable]: realpathSync(inFolder('')) })).toContain(chrome);
    expect(findSoftwareDriver([chrome])).toBe(newest);
  });

  test("in macOS's application, after a browser that has none", () => {
    const contents = 'Google Chrome.app/Contents';
    const driver = touch(
      `${contents}/Frameworks/Google Chrome Framework.framework/Versions/Current/Libraries/${DRIVER}`,
    );
    const chromes = [touch('bin/chromium'), touch(`${contents}/MacOS/Google Chrome`)];
    expect(findSoftwareDriver(chromes)).toBe(driver);
    expect(findSoftwareDriver(chromes.slice(0, 1))).toBeUndefined();
  });
});

describe.runIf(process.platform === 'linux')('a Dawn that is installed, and does not load', () => {
  /** Runs a copy of the package beside a copy of Dawn, whose binary `change` has altered. */
  function verifyWith(change) {
    const binary = `node_modules/webgpu/dist/linux-${process.arch}/dawn.node`;
    for (const path of [
      'package.json',
      'dist',
      'node_modules/webgpu/package.json',
      'node_modules/webgpu/index.js',
      binary,
    ])
      cpSync(path, inFolder(path), { recursive: true });
    for (const name of readdirSync('node_modules').filter((each) => each !== 'webgpu'))
      symlinkSync(resolve('node_modules', name), inFolder(`node_modules/${name}`));
    writeFileSync(inFolder(binary), change(readFileSync(binary)));
    return finish(spawn(process.execPath, [inFolder('dist/cli.js'), 'verify']));
  }

  test('because it asks for a later glibc', async () => {
    const { code, stderr } = await verifyWith((bytes) => {
      bytes.write('GLIBC_9.34', bytes.indexOf('GLIBC_2.34'));
      return bytes;
    });
    expect(code).toBe(1);
    expect(stderr).toMatch(/installed, but this system is too old for it .*GLIBC_9\.34/);
    expect(stderr).not.toContain('npm install');
  });

  test('for another reason', async () => {
    const { stderr } = await verifyWith((bytes) => bytes.subarray(1, 999));
    expect(stderr).toMatch(/installed, but does not load on this system .*ELF/);
  });
});

test('a checkout with the settings of Git for Windows has the same bytes', () => {
  const files = {
    '.gitattributes': readFileSync('.gitattributes', 'utf8'),
    run: '#!/bin/sh\ntrue\n',
    'a.md': 'a\nb\n',
    'a.obj': 'v 0 0 0\r\nv 1 0 0\n',
  };
  const git = (...args) =>
    execFileSync('git', ['-c', 'core.autocrlf=true', ...args], { cwd: inFolder(''), stdio: 'pipe' });
  for (const [name, text] of Object.entries(files)) writeFileSync(inFolder(name), text);
  git('init');
  git('add', '--all');
  git('checkout-index', '--all', '--prefix=out/');
  for (const [name, text] of Object.entries(files)) expect(readFileSync(inFolder(`out/${name}`), 'utf8')).toBe(text);
});
