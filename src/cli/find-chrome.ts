import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome'];
const ON_LINUX = [
  '/opt/google/chrome/chrome',
  '/usr/lib/chromium/chromium',
  '/usr/lib64/chromium-browser/chromium-browser',
];
const ON_MACOS = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `${name}.app/Contents/MacOS/${name}`);
const ON_WINDOWS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

const DRIVER = 'vk_swiftshader_icd.json';

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? join(folder, name) : [])));
}

/** Every installed Chrome, Chromium or Edge, best first: CHROME_PATH, then PATH, then the usual folders. */
export function findChromes(env: NodeJS.ProcessEnv = process.env): string[] {
  return [
    ...(env.CHROME_PATH ? [env.CHROME_PATH] : []),
    ...(env.PATH ?? '').split(delimiter).flatMap((folder) => within([folder], COMMANDS)),
    ...ON_LINUX,
    ...within(['/Applications', join(homedir(), 'Applications')], ON_MACOS),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], ON_WINDOWS),
  ].filter((path) => existsSync(path));
}

/** The paths in a folder whose names match, with the highest version first. */
function entriesOf(folder: string, pattern: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(folder, name));
}

/**
 * The manifest of SwiftShader, the Vulkan driver that ships with Chrome. Linux keeps it beside the program, Windows in a
 * folder named for the version, and macOS inside the application's framework.
 */
export function findSoftwareDriver(chromes = findChromes()): string | undefined {
  const folders = chromes.flatMap((chrome) => {
    const home = dirname(realpathSync(chrome));
    const frameworks = entriesOf(join(home, '../Frameworks'), / Framework\.framework$/);
    return [home, ...entriesOf(home, /^\d+(\.\d+){3}$/), ...within(frameworks, ['Versions/Current/Libraries'])];
  });
  return within(folders, [DRIVER]).find((path) => existsSync(path));
}
