// The built viewer as a user meets it: how soon it shows a landscape, and how smoothly that can be orbited.
// After a build, `node tests/bench/viewer.js` measures this alone.
import { preview, runnerImport } from 'vite';
import { median } from './cpu/contest.js';

const LOADS = 3;
const ORBIT_MS = 8000;
const OPENED = ['alpine', 'mountains', 'volcano', 'badlands'];

/** Runs in the page before its own scripts. The page's clock starts with the navigation. */
function watchViewer() {
  const when = (condition) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!condition()) return;
        observer.disconnect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, attributes: true, childList: true });
    });
  const state = () => document.documentElement.dataset.state;
  const textOf = (id) => document.getElementById(id).textContent;

  // A picture counts once the GPU has finished it.
  const pictures = [];
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    const { queue } = this.getConfiguration().device;
    queueMicrotask(async () => {
      const picture = { drawn: textOf('drawn'), startedAt: performance.now() };
      await queue.onSubmittedWorkDone();
      pictures.push({ ...picture, at: performance.now() });
    });
    return getCurrentTexture.call(this);
  };

  const first = when(() => state() === 'ready' || state() === 'error');
  const isSharp = () => document.getElementById('picture').ariaBusy === 'false';
  const sharp = first.then(() => state() === 'error' || when(isSharp));

  /** Turns the camera at every animation frame, and gives the pictures that followed it. */
  const orbit = async (ms) => {
    const start = performance.now();
    const followed = () => pictures.filter(({ startedAt }) => startedAt > start);
    while (performance.now() < start + ms || followed().length < 2) {
      dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
      await new Promise(requestAnimationFrame);
    }
    return followed().map(({ drawn, at }) => ({ drawn, after: at - start }));
  };

  globalThis.firstPicture = async () => {
    const at = await first;
    if (state() === 'error') throw new Error(`The viewer failed: ${textOf('messages')}`);
    return at;
  };

  globalThis.measure = async (orbitMs) => {
    const [firstPicture, sharpPicture] = [await globalThis.firstPicture(), await sharp];
    dispatchEvent(new KeyboardEvent('keydown', { key: ' ' }));
    const frames = await orbit(orbitMs);
    // A fast adapter draws a sharp picture in one go, and so shows no progress.
    await when(() => textOf('progress') !== '' || isSharp());
    const [answer] = await orbit(0);
    return {
      vertices: textOf('vertices'),
      drawn: frames.at(-1).drawn,
      firstPicture,
      sharpPicture,
      framesPerSecond: (1000 * (frames.length - 1)) / (frames.at(-1).after - frames[0].after),
      answer: answer.after,
    };
  };
}

/** Loads each address some times, in turns. `launch` gives each load a new browser, so that nothing comes from a cache. */
async function loadEach(launch, addresses, inPage) {
  const server = await preview({ mode: 'production', logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
  const loads = addresses.map(() => []);
  const load = async (browser, address) => {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    await page.evaluateOnNewDocument(watchViewer);
    await page.goto(server.resolvedUrls.local[0] + address);
    return page.evaluate(inPage, ORBIT_MS);
  };
  try {
    for (let round = 0; round < LOADS; round++)
      for (const [index, address] of addresses.entries()) {
        const browser = await launch();
        loads[index].push(await load(browser, address).finally(() => browser.close()));
      }
  } finally {
    await server.close();
  }
  return loads;
}

export async function measureFirstPictures(launch) {
  const addresses = OPENED.map((preset) => `?preset=${preset}`);
  const loads = await loadEach(launch, addresses, () => globalThis.firstPicture());
  return OPENED.map((preset, index) => ({
    preset,
    ms: median(loads[index]),
    ratio: median(loads[index]) / median(loads[0]),
  }));
}

export function describeFirstPicture({ preset, ms, ratio }) {
  return `Page load to the first picture of ${preset}: ${ms.toFixed(0)} ms, or ${ratio.toFixed(2)}× that of ${OPENED[0]}.`;
}

/** Medians of a few loads, in ms. */
export async function measureViewer(launch) {
  const [loads] = await loadEach(launch, ['?preset=alpine'], (orbitMs) => globalThis.measure(orbitMs));
  const middle = (figure) => loads.toSorted((a, b) => a[figure] - b[figure])[LOADS >> 1];
  const times = ['firstPicture', 'sharpPicture', 'answer'].map((figure) => [figure, middle(figure)[figure]]);
  return { ...middle('framesPerSecond'), ...Object.fromEntries(times) };
}

export function describeViewer({ vertices, drawn, firstPicture, sharpPicture, framesPerSecond, answer }) {
  return [
    `The built viewer, with ${vertices} vertices at 1280×720 and nothing cached:`,
    `  Page load to the first picture: ${firstPicture.toFixed(0)} ms, and to a sharp one: ${sharpPicture.toFixed(0)} ms.`,
    `  Orbiting with time paused: ${framesPerSecond.toFixed(1)} frames a second, of ${drawn}.`,
    `  From a move during a sharp picture to the frame that shows it: ${answer.toFixed(0)} ms.`,
  ].join('\n');
}

if (process.argv[1] === import.meta.filename) {
  const { chooseFlags, launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;
  const { serveProject } = (await runnerImport('./tests/support/serve.ts')).module;
  const server = await serveProject();
  const flags = await chooseFlags(`${server.url}tests/support/blank.html`).finally(() => server.close());
  console.log(describeViewer(await measureViewer(() => launchChrome(flags))));
}
