import { expect, test } from 'vitest';
import manifest from '../../examples/babylon/package.json' with { type: 'json' };
import { useInstalled } from '../support/installed.js';
import { graininess, pictureDistance, pixelAt, screenshotOf } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const { serve } = useInstalled(
  ['--omit=optional', `@babylonjs/core@${manifest.dependencies['@babylonjs/core']}`],
  'babylon',
);

test('the Babylon.js example draws green land under the sky, and flies over it', async () => {
  const { page } = await open(await serve('served'));
  const first = await screenshotOf(page);
  expect(pixelAt(first, 120, 2)).toEqual([0xb4, 0xcb, 0xe0]);
  for (let x = 0; x < first.width; x++) expect(pixelAt(first, x, 140)[2]).toBeLessThan(150);
  const [red, green, blue] = pixelAt(first, 120, 120);
  expect(green).toBeGreaterThan(Math.max(red, blue));
  expect(graininess(first)).toBeGreaterThan(0.7);
  await page.click('canvas');
  await page.keyboard.down('ArrowDown');
  await expect
    .poll(async () => pictureDistance(first, await screenshotOf(page)), { timeout: 120_000 })
    .toBeGreaterThan(3);
});
