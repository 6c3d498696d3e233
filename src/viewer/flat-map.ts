import { createColorer } from '../cpu/colors.js';
import { fireColor } from '../cpu/fire.js';
import { generateGrid } from '../cpu/generate-grid.js';
import { hillshadeAt } from '../cpu/hillshade.js';
import { rangeOf } from '../cpu/range.js';
import type { Field } from '../field/field.js';
import { lookOf } from '../recipe/look.js';
import { shrunkSize } from '../recipe/overrides.js';
import { paletteNames, parseColor } from '../recipe/palettes.js';

export const mapStyles = ['shaded', 'fire', ...paletteNames] as const;

export type MapStyle = (typeof mapStyles)[number];

/** The fire's noise reaches about this far either way. */
const FIRE_SWING = 0.9;

/** Draws a field from above on the CPU: in the recipe's own colours under a hillshade, as fire, or flat in a palette. */
export function drawFlatMap(
  canvas: HTMLCanvasElement,
  field: Field,
  time: number,
  style: MapStyle,
  longestSide: number,
): void {
  const size = shrunkSize(field.recipe.grid.size, longestSide);
  const { heights, normals } = generateGrid(field, { size, time, normals: true });
  const [low, high] = rangeOf(heights);
  const own = lookOf(field.recipe);
  const look = style === 'shaded' || style === 'fire' ? own : { ...own, palette: style, water: undefined };
  const paint = createColorer(look, [low, high]);
  const water = look.water && parseColor(look.water.color);
  const image = new ImageData(...size);
  const color = new Float32Array(3);
  heights.forEach((height, vertex) => {
    const pixel = image.data.subarray(4 * vertex, 4 * vertex + 4);
    if (style === 'fire') return fireColor((FIRE_SWING * (2 * height - low - high)) / (high - low || 1), 255, pixel);
    const shaded = style === 'shaded';
    const light = shaded ? 0.35 + 0.85 * hillshadeAt(normals, vertex) : 1;
    paint(height, shaded ? normals.subarray(3 * vertex) : [0, 1, 0], color);
    if (water && height < (look.water?.level ?? 0)) color.set(water.map((value) => (1.3 * value) / light));
    pixel.set([255 * light * color[0], 255 * light * color[1], 255 * light * color[2], 255]);
  });
  [canvas.width, canvas.height] = size;
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
}
