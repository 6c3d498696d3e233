// Follows docs/tutorial.md in the built viewer with the mouse, and takes its pictures. Run `npm run build` first.
import { preview, runnerImport } from 'vite';

const { chooseFlags, launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;

const WINDOW = { width: 1100, height: 660 };
const JPEG_QUALITY = 78;

const server = await preview({ mode: 'production', logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
const [url] = server.resolvedUrls.local;
const browser = await launchChrome(await chooseFlags(`${url}?preset=octaves&size=16`));
const page = await browser.newPage();
const { mouse, keyboard } = page;

/** Waits until the picture has been sharp for some frames. */
function settle() {
  return page.evaluate(async () => {
    for (let quiet = 0; quiet < 5; quiet = document.querySelector('#picture[aria-busy=true]') ? 0 : quiet + 1)
      await new Promise(requestAnimationFrame);
  });
}

async function draw(tool, ...pixels) {
  await page.click(`#shaping [aria-label=${tool}]`);
  for (const pixel of pixels) await mouse.click(...pixel);
  if (pixels.length > 1) await keyboard.press('Enter');
}

async function drag([x, y], [right, down]) {
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 2 });
  await mouse.up();
}

async function dragHandle(label, by) {
  const { x, y, width, height } = await (await page.$(`[data-handle="${label}"]`)).boundingBox();
  await drag([x + width / 2, y + height / 2], by);
}

async function typeInto(selector, text) {
  await page.click(selector, { count: 3 });
  await keyboard.type(`${text}\n`);
}

const rename = (name) => typeInto('#shaping input', name);
const inPanel = (label, control) => `#panel [aria-current] [data-label="${label}"] ${control}`;

async function photograph(name) {
  await page.evaluate(() => document.activeElement.blur());
  await settle();
  const path = `docs/images/tutorial-${name}.jpg`;
  // The statistics would only tell of the machine that took the picture.
  const { height } = await (await page.$('#picture')).boundingBox();
  const clip = { x: 0, y: 0, width: WINDOW.width, height };
  await page.screenshot({ path, quality: JPEG_QUALITY, clip, captureBeyondViewport: false });
  console.log(`Wrote ${path}`);
}

try {
  await page.setViewport(WINDOW);
  await page.goto(`${url}?preset=octaves&size=512`);
  await page.waitForSelector('#shaping .strip', { timeout: 0 });
  await draw('new');
  await settle();

  await draw('hill', [380, 320]);
  await dragHandle('radius', [270, 0]);
  await dragHandle('height', [0, -10]);
  await rename('island');
  await photograph('island');

  await draw('ridges', [320, 290]);
  await draw('volcano', [500, 240]);
  await dragHandle('radius', [40, 0]);
  await dragHandle('height', [0, -15]);
  await photograph('volcano');

  await draw('level', [455, 440]);
  await rename('bay');
  await dragHandle('mask radius', [40, 0]);
  await dragHandle('height', [0, 7]);
  await page.select(inPanel('blend', 'select'), 'min');
  await page.click(inPanel('warp', 'input'));
  await draw('valley', [470, 250], [420, 290], [440, 335], [425, 375], [440, 420]);
  await photograph('valley');

  await draw('site', [245, 420], [305, 405], [325, 445], [265, 462]);
  await rename('town');
  await draw('road', [400, 245], [365, 290], [290, 280], [245, 325], [290, 365], [280, 412]);
  await draw('mask');
  await photograph('road');

  await draw('mask');
  await page.click('#panel [aria-current] [aria-expanded]');
  await drag([650, 560], [-60, -55]);
  await mouse.wheel({ deltaY: -130 });
  await page.$eval('#panel [aria-label=Layers]', (layers) => layers.scrollIntoView());
  await photograph('finished');
} finally {
  await browser.close();
  await server.close();
}
