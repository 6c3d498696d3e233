import { PNG } from 'pngjs';
import { mean } from './data.js';

export function pixelAt({ width, data }, x, y) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return Array.from(data.slice(at, at + 3));
}

/** The mean difference of two pictures, in levels of 255. */
export function pictureDistance(a, b) {
  return (4 / 3) * mean(Array.from(a.data, (value, at) => Math.abs(value - b.data[at])));
}

/** The mean difference between horizontal neighbours, in levels of 255. */
export function graininess({ data }) {
  return pictureDistance({ data: data.slice(4) }, { data });
}

export async function screenshotOf(page, clip) {
  return PNG.sync.read(Buffer.from(await page.screenshot({ clip, captureBeyondViewport: false })));
}
