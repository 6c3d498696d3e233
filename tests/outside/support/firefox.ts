import puppeteer from 'puppeteer';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { usePackages } from './programs.js';
import { useVulkan } from './vulkan.js';

const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // The viewer then starts with time standing still.
  'ui.prefersReducedMotion': 1,
  // The tests' pages are on loopback, and Firefox is to ask nothing of any other host.
  'app.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'toolkit.telemetry.enabled': false,
};

/** Returns `open(url, viewport)`, which gives a page of Firefox. A script error in it fails the test. */
export function useFirefox() {
  usePackages('firefox-esr');
  const environment = useVulkan();
  const [pages, errors] = [[], []];
  let browser;
  beforeAll(async () => {
    browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: '/usr/bin/firefox-esr',
      env: environment(),
      extraPrefsFirefox: PREFERENCES,
    });
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());
  return async (url, viewport) => {
    const page = await browser.newPage();
    pages.push(page);
    page.on('pageerror', (error) => errors.push(error.message));
    await page.setViewport(viewport);
    await page.goto(url);
    return page;
  };
}
