import { formatFigure } from '../../format.js';
import type { MapKey } from '../flat-map.js';
import { element, putImage } from '../page.js';

function span(textContent: string): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent });
}

/** Shows what a map's colours mean: a strip of them by height, and a swatch for each of the others. */
export function showKey({ range: [low, high], colorAt, others }: MapKey): void {
  const heightAt = (share: number): number => low + share * (high - low);
  const strip = element('key-colors', HTMLCanvasElement);
  strip.hidden = !colorAt;
  const image = new ImageData(strip.width, 1);
  for (let x = 0; colorAt && x < strip.width; x++) image.data.set(colorAt(heightAt(x / (strip.width - 1))), 4 * x);
  putImage(strip, image);

  element('key-heights', HTMLElement).replaceChildren(
    ...(colorAt ? ['height ', '', ''] : []).map((words, index) => span(words + formatFigure(heightAt(index / 2), 4))),
  );
  element('key-swatches', HTMLElement).replaceChildren(
    ...others.map(({ meaning, color }) => {
      const swatch = span(meaning);
      swatch.style.setProperty('--swatch', `rgb(${color.slice(0, 3).join()})`);
      return swatch;
    }),
  );
}
