import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterEach, expect, inject, vi } from 'vitest';
import { readAddress } from '../../src/viewer/address.js';
import { useBrowser } from './browser.js';
import { countGpuCalls } from './count-gpu-calls.js';
import { screenshotOf } from './pictures.js';

const POLL = { polling: 50, timeout: 400_000 };

/** Works a page of the viewer as a user would. */
function drive(page) {
  /** A row of the panel, or a cell of one of its tables. It need not be in sight. */
  const row = (label, index = 0) =>
    page.evaluateHandle(
      (label, index) => {
        const found = [...document.querySelectorAll('#panel [data-label]')].filter(
          (each) => each.dataset.label === label,
        );
        if (!found.at(index)) throw new Error(`The panel has ${found.length} rows called "${label}".`);
        return found.at(index);
      },
      label,
      index,
    );
  const button = (title, index = 0) =>
    page.evaluateHandle(
      (title, index) => {
        const nameOf = (each) => each.ariaLabel ?? (each.querySelector('.title') ?? each).textContent;
        const found = [...document.querySelectorAll('#panel button')].filter((each) => nameOf(each) === title);
        if (!found.at(index)) throw new Error(`The panel has ${found.length} buttons called "${title}".`);
        return found.at(index);
      },
      title,
      index,
    );
  const until = (condition, ...values) => page.waitForFunction(condition, POLL, ...values);
  const viewer = {
    page,
    row,
    button,
    /** The labels of the rows that the panel offers. */
    labels: () => page.$$eval('#panel [data-label]', (rows) => rows.map((each) => each.dataset.label)),
    until,
    text: (selector) => page.$eval(selector, (found) => found.textContent),
    state: () => page.evaluate(() => document.documentElement.dataset.state),
    counts: () => page.evaluate(() => ({ ...globalThis.watched.counts, live: globalThis.watched.live.size })),
    recipe: async () => readAddress(new URL(await page.evaluate(() => location.href))).recipe,
    says: (selector, text) =>
      until((selector, text) => document.querySelector(selector)?.textContent.includes(text), selector, text),
    click: async (title, index) => (await button(title, index)).evaluate((found) => found.click()),
    toggle: async (label, index) => (await row(label, index)).evaluate((found) => found.querySelector('input').click()),
    choose: async (label, value) =>
      (await row(label)).evaluate((found, value) => {
        const choice = [...found.querySelectorAll('option, [type=radio]')].find((each) => each.value === value);
        if (!choice) throw new Error(`"${found.dataset.label}" does not offer "${value}".`);
        if (choice.type === 'radio') return choice.click();
        choice.selected = true;
        choice.parentElement.dispatchEvent(new Event('change'));
      }, value),
    type: async (label, value, index) =>
      (await row(label, index)).evaluate((found, value) => {
        const input = found.querySelector('input[type=text]');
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
    saveIn: async (downloadPath) =>
      (await page.createCDPSession()).send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath }),
    saved: async (path) => {
      await vi.waitUntil(() => existsSync(path), POLL.timeout);
      return readFileSync(path);
    },
    /** Clicks a button, and gives the file that it saves at `path`. */
    download: async (title, path) => {
      await viewer.saveIn(dirname(path));
      await viewer.click(title);
      return viewer.saved(path);
    },
    /** Waits until the page has had this many devices, and the last has drawn. */
    recovered: (devices) =>
      until(
        (devices) =>
          globalThis.watched.devices.length === devices && document.documentElement.dataset.state === 'ready',
        devices,
      ),
    /** Destroys the device, and waits until the next has drawn. */
    loseDevice: async () => {
      const devices = await page.evaluate(() => {
        globalThis.watched.devices.at(-1).destroy();
        return globalThis.watched.devices.length;
      });
      await viewer.recovered(devices + 1);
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
    /** What the canvas shows, with nothing over it, not even the ring of the keyboard's focus. */
    picture: async () => {
      await viewer.settle();
      const content = 'body > :not(#picture) { opacity: 0 !important } #picture { outline: none !important }';
      const cover = await page.addStyleTag({ content });
      const picture = await screenshotOf(page, await (await page.$('#picture')).boundingBox());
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
    await page.goto(new URL(address, inject(address.startsWith('?') ? 'builtUrl' : 'url')).href, POLL);
    const viewer = drive(page);
    await viewer.until(() => ['ready', 'error'].includes(document.documentElement.dataset.state));
    return viewer;
  };
}
