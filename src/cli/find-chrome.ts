import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome'];

/** Every installed Chrome or Chromium, best first: CHROME_PATH, then PATH, then the usual folders. */
export function findChromes(): string[] {
  const { CHROME_PATH, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  return [
    CHROME_PATH,
    ...PATH.split(delimiter).flatMap((folder) => COMMANDS.map((command) => join(folder, command))),
    '/opt/google/chrome/chrome',
    '/usr/lib/chromium/chromium',
    '/usr/lib64/chromium-browser/chromium-browser',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => folder && join(folder, 'Google/Chrome/Application/chrome.exe')),
  ].filter((path): path is string => path !== undefined && existsSync(path));
}
