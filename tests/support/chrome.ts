import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import puppeteer from 'puppeteer';
import { findChromes } from '../../src/cli/find-chrome.js';

const isRoot = process.getuid?.() === 0;

const COMMON_FLAGS = [
  '--enable-unsafe-webgpu',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  // Even headless, Chrome loads these pages of its address bar, which costs a second at each start.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  // Chrome refuses to start as root with its sandbox on.
  ...(isRoot ? ['--no-sandbox'] : []),
];

const HARDWARE_FLAGS = [
  '--enable-gpu',
  ...(process.platform === 'linux' ? ['--enable-features=Vulkan', '--use-angle=vulkan'] : []),
];

// Compute needs only the first. Without the rest, presenting to a canvas loses the device.
const SOFTWARE_FLAGS = [
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];

const INSTALLERS = [
  ...(isRoot && existsSync('/etc/debian_version') ? ['sh tests/support/install-chromium.sh'] : []),
  'npx puppeteer browsers install chrome',
];

function installedChrome() {
  return findChromes()[0] ?? [puppeteer.executablePath()].find(existsSync);
}

/** The path of a Chrome, which is installed first if there is none. */
export function ensureChrome() {
  for (const command of INSTALLERS) {
    if (installedChrome()) break;
    console.error(`No Chrome was found. Running: ${command}`);
    try {
      execSync(command, { stdio: ['ignore', 'ignore', 'inherit'] });
    } catch {
      console.error('That did not work.');
    }
  }
  const path = installedChrome();
  if (!path) throw new Error('Could not install Chrome. Install Chrome or Chromium, or name one in CHROME_PATH.');
  return path;
}

export function launchChrome(flags) {
  return puppeteer.launch({
    executablePath: ensureChrome(),
    args: [...COMMON_FLAGS, ...flags],
    timeout: 400_000,
    protocolTimeout: 3_600_000,
  });
}

/** The flags for a hardware adapter if there is one, and otherwise for SwiftShader. `url` is any loopback page. */
export async function chooseFlags(url) {
  const browser = await launchChrome(HARDWARE_FLAGS);
  const page = await browser.newPage();
  await page.goto(url);
  const hardware = await page.evaluate(
    async () => (await navigator.gpu?.requestAdapter())?.info.isFallbackAdapter === false,
  );
  await browser.close();
  return hardware ? HARDWARE_FLAGS : SOFTWARE_FLAGS;
}
