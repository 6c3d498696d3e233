import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterEach, expect, inject, vi } from 'vitest';
import { readAddress } from '../../src/viewer/address.js';
import { useBrowser } from './browser.js';
import { countGpuCalls } from './count-gpu-calls.js';
import { screenshotOf } from './pictures.js';

const POLL = { polling: 50, timeout: 120_000 };

/** Works a page of the viewer as a user would. */
function drive(page) {
  const row = (label, index = 0) =>
    page.evaluateHandle(
      (label, index) =>
        [...document.querySelectorAll('.tp-lblv')].filter((each) => each.firstChild.textContent === label).at(index),
      label,
      index,
    );
  const until = (condition, ...values) => page.waitForFunction(condition, POLL, ...values);
  const viewer = {
    page,
    row,
    until,
    text: (selector) => page.$eval(selector, (found) => found.textContent),
    state: () => page.evaluate(() => document.documentElement.dataset.state),
    counts: () => page.evaluate(() => ({ ...globalThis.watched.counts, live: globalThis.watched.live.size })),
    recipe: async () => readAddress(new URL(await page.evaluate(() => location.href))).recipe,
    says: (selector, text) =>
      until((selector, text) => document.querySelector(selector)?.textContent.includes(text), selector, text),
    click: (title, index = 0) =>
      page.evaluate(
        (title, index) =>
          [...document.querySelectorAll('#panel button')]
            .filter((each) => each.textContent === title)
            .at(index)
            .click(),
        title,
        index,
      ),
    toggle: async (label, index) => (await row(label, index)).evaluate((found) => found.querySelector('input').click()),
    choose: async (label, value) => (await (await row(label)).$('select')).select(value),
    type: async (label, value, index) =>
      (await row(label, index)).evaluate((found, value) => {
        const input = found.querySelector('input');
        input.value = value;
        input.dispatchEvent(new Event('change'));
      }, value),
    drop: (name, bytes) =>
      page.evaluate(
        (name, base64) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))], name));
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        },
        name,
        Buffer.from(bytes).toString('base64'),
      ),
    /** Clicks a button, and gives the file that it saves at `path`. */
    download: async (title, path) => {
      await (
        await page.createCDPSession()
      ).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: dirname(path) });
      await viewer.click(title);
      await vi.waitUntil(() => existsSync(path), 60_000);
      return readFileSync(path);
    },
    /** Waits until the GPU is idle and some animation frames have passed with nothing drawn. */
    settle: () =>
      page.evaluate(async () => {
        const { counts, devices } = globalThis.watched;
        for (let quiet = 0; quiet < 4;) {
          const before = JSON.stringify(counts);
          await devices.at(-1)?.queue.onSubmittedWorkDone();
          await new Promise(requestAnimationFrame);
          quiet =
            before === JSON.stringify(counts) && !document.querySelector('#picture[aria-busy=true]') ? quiet + 1 : 0;
        }
      }),
    /** What the canvas shows, with nothing over it. */
    picture: async () => {
      await viewer.settle();
      const cover = await page.addStyleTag({ content: 'body > :not(#picture) { opacity: 0 !important }' });
      const picture = await screenshotOf(page);
      await cover.evaluate((style) => style.remove());
      return picture;
    },
  };
  return viewer;
}

/**
 * Returns `open(address, options)`. A query opens the built viewer, and a path what `npm start` serves.
 * Time stands still unless `playing`. A script error in the page fails the test.
 */
export function useViewer() {
  const browser = useBrowser();
  const pages = [];
  const errors = [];
  afterEach(async () => {
    await Promise.all(pages.splice(0).map((page) => page.close()));
    expect(errors.splice(0)).toEqual([]);
  });
  return async (address, { viewport = { width: 240, height: 150 }, playing = false, prepare } = {}) => {
    const page = await browser().newPage();
    pages.push(page);
    page.on('pageerror', (error) => errors.push(error.message));
    await page.setViewport(viewport);
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: playing ? 'no-preference' : 'reduce' }]);
    await page.evaluateOnNewDocument(countGpuCalls);
    for (const script of [prepare ?? []].flat()) await page.evaluateOnNewDocument(script);
    await page.goto(new URL(address, inject(address.startsWith('?') ? 'builtUrl' : 'url')).href);
    const viewer = drive(page);
    await viewer.until(() => ['ready', 'error'].includes(document.documentElement.dataset.state));
    return viewer;
  };
}
