import { afterAll, beforeAll, inject } from 'vitest';
import { launchChrome } from './chrome.js';

/** Gives a test file a Chrome of its own, so that its pages are never in the background of another file's. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChrome(inject('flags'));
  });
  afterAll(() => browser.close());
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
    await page.goto(`${inject('url')}tests/support/kit.html`, { timeout: 0 });
  });
  afterAll(() => page.close());
  return (test, ...values) => page.evaluate(`runWithKit(${test}, ${JSON.stringify(values)})`);
}
