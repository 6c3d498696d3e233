import puppeteer from 'puppeteer';
import { afterAll, beforeAll, inject } from 'vitest';

/** Connects a test file to the Chrome that all of them share. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await puppeteer.connect({ browserWSEndpoint: inject('browser') });
  });
  afterAll(() => browser.disconnect());
  return () => browser;
}

/**
 * Returns `run(test, ...values)`, which calls `test(kit, ...values)` in Chrome on a real device; see kit.ts.
 * A missing adapter, or any GPU error that the code under test lets through, fails the test.
 */
export function useGpu() {
  const browser = useBrowser();
  let page;
  beforeAll(async () => {
    page = await browser().newPage();
    await page.goto(`${inject('url')}tests/support/kit.html`);
  });
  afterAll(() => page.close());
  return (test, ...values) => page.evaluate(`runWithKit(${test}, ${JSON.stringify(values)})`);
}
