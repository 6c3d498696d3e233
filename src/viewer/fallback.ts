import { generateGrid } from '../cpu/generate-grid.js';
import { hillshadeAt } from '../cpu/hillshade.js';
import { rangeOf } from '../cpu/survey.js';
import type { Field } from '../field/field.js';
import { shrunkSize } from '../recipe/overrides.js';

const LONGEST_SIDE = 640;
const [LOWEST, HIGHEST] = [
  [40, 80, 160],
  [255, 255, 255],
];

/** Draws a field from above on the CPU, for a browser with no WebGPU. */
export function drawHillshade(canvas: HTMLCanvasElement, field: Field, time: number): void {
  const size = shrunkSize(field.recipe.grid.size, LONGEST_SIDE);
  const { heights, normals } = generateGrid(field, { size, time, normals: true });
  const [low, high] = rangeOf(heights);
  const image = new ImageData(...size);
  image.data.fill(255);
  heights.forEach((height, vertex) => {
    const level = (height - low) / (high - low || 1);
    const light = 0.25 + 0.85 * hillshadeAt(normals, vertex);
    for (let channel = 0; channel < 3; channel++) {
      image.data[4 * vertex + channel] = light * (LOWEST[channel] + level * (HIGHEST[channel] - LOWEST[channel]));
    }
  });
  [canvas.width, canvas.height] = size;
  canvas.classList.add('hillshade');
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}
