// Takes the picture of docs/printing.md in the built viewer. Run `npm run build` first.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import loadManifold from 'manifold-3d';
import { writeMesh } from 'terrawave/io';
import { preview, runnerImport } from 'vite';

const { chooseFlags, launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;
const [path = 'docs/images/printing.jpg'] = process.argv.slice(2);

/** A block with a bore, on a foot with round ends. */
async function bracket() {
  const library = await loadManifold();
  library.setup();
  const { Manifold } = library;
  const post = (x, radius, height) =>
    Manifold.cylinder(height, radius, radius, 48).rotate(-90, 0, 0).translate(x, 0, 0);
  const solid = Manifold.hull([post(-20, 9, 5), post(20, 9, 5)])
    .add(Manifold.cube([22, 22, 18]).translate(-11, 0, -9))
    .subtract(
      Manifold.union([post(-20, 3, 9), post(20, 3, 9), Manifold.cylinder(30, 5, 5, 48, true).translate(0, 13, 0)]),
    );
  const { vertProperties, triVerts } = solid.getMesh();
  return (await writeMesh({ positions: vertProperties, indices: triVerts }, 'bracket.stl'))[0].bytes;
}

const folder = mkdtempSync(join(tmpdir(), 'terrawave-'));
writeFileSync(join(folder, 'bracket.stl'), await bracket());
const server = await preview({ mode: 'production', logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
const [url] = server.resolvedUrls.local;
const browser = await launchChrome(await chooseFlags(`${url}?preset=octaves&size=16`));
try {
  const page = await browser.newPage();
  const settle = () =>
    page.evaluate(async () => {
      const isBusy = () => document.querySelector('#picture[aria-busy=true], #messages progress');
      for (let quiet = 0; quiet < 10; quiet = isBusy() ? 0 : quiet + 1) await new Promise(requestAnimationFrame);
    });
  const row = (label, control) => `#panel [data-label="${label}"] ${control}`;

  await page.setViewport({ width: 1100, height: 620 });
  await page.goto(`${url}?preset=octaves&size=16`);
  await (await page.waitForSelector('#file')).uploadFile(join(folder, 'bracket.stl'));
  await page.waitForSelector(row('repair', 'input'));
  await settle();
  await page.click('#open-message .close');
  await page.click(row('target edge', 'input[type=text]'), { count: 3 });
  await page.keyboard.type('0.3\n');
  await page.click(row('repair', 'input'));
  await page.select(row('keep flat', 'select'), '-y');
  await page.click('#panel button::-p-text(Pick faces)');
  await page.waitForSelector('#picking svg');
  await settle();
  for (const key of ['+', '+', 'ArrowUp', 'ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  await page.mouse.click(380, 175);
  await page.mouse.click(345, 315);
  await page.$eval('#panel [aria-label=Printing]', (section) => section.scrollIntoView({ block: 'center' }));
  await settle();
  // The statistics would only tell of the machine that took the picture.
  const clip = { ...(await (await page.$('#picture')).boundingBox()), width: 1100 };
  await page.screenshot({ path, clip, captureBeyondViewport: false, ...(path.endsWith('.jpg') && { quality: 78 }) });
} finally {
  await Promise.all([browser.close(), server.close()]);
  rmSync(folder, { recursive: true });
}
