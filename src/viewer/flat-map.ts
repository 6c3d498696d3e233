import { createColorer, paletteRange } from '../cpu/colors.js';
import { fireColor } from '../cpu/fire.js';
import { generateGrid } from '../cpu/generate-grid.js';
import { hillshadeAt } from '../cpu/hillshade.js';
import { colorsOf } from '../cpu/paint/paint.js';
import { rangeOf, type Range } from '../cpu/range.js';
import type { Field } from '../field/field.js';
import { resolveGrid } from '../field/grid.js';
import { mapField } from '../field/maps.js';
import { riversOf } from '../field/rivers.js';
import { lookOf, paletteOf, waterColorOf, type Look } from '../recipe/look.js';
import type { Material } from '../recipe/materials.js';
import { shrunkSize, type GridSize } from '../recipe/overrides.js';
import { paletteNames, parseColor } from '../recipe/palettes.js';
import { putImage } from './page.js';

export const mapStyles = ['shaded', 'fire', ...paletteNames] as const;

export type MapStyle = (typeof mapStyles)[number];

/** Red, green and blue from 0 to 255, and then alpha. */
type Color = Uint8ClampedArray;

/** What a map's colours mean. */
export interface MapKey {
  /** The heights that the colours of dry ground span. */
  readonly range: Range;
  /** The colour of level ground at a height, unless materials decide it. */
  readonly colorAt?: (height: number) => Color;
  /** The colours that do not go by height. */
  readonly others: { readonly meaning: string; readonly color: Color }[];
}

/** Writes the colour of ground with a height and a unit normal, which may be that of one of the map's vertices. */
type Paint = (height: number, normal: Float32Array, dst: Color, vertex?: number) => void;

/** The fire's noise reaches about this far either way. */
const FIRE_SWING = 0.9;

/** Water that has this share of its full depth hides the ground. */
const SHORE = 0.3;

const UP = Float32Array.of(0, 1, 0);

function colorOf(paint: Paint, height: number): Color {
  const color = new Uint8ClampedArray(4);
  paint(height, UP, color);
  return color;
}

function firePaint([low, high]: Range): Paint {
  return (height, _, dst) => fireColor((FIRE_SWING * (2 * height - low - high)) / (high - low || 1), 255, dst);
}

function parsed(text: string, brightness = 1): Color {
  return Uint8ClampedArray.from([...parseColor(text), 1], (value) => 255 * brightness * value);
}

/** It is brightened, since a map's water reflects no sky. */
function waterColor(look: Look): Color {
  return parsed(waterColorOf(look), 1.3);
}

/** Unshaded, all ground has the colour that it would have if it were level. `painted` takes the palette's place. */
function groundPaint(look: Look, range: Range, shaded: boolean, painted?: Float32Array): Paint {
  const colorGround = createColorer(look, range);
  const water = waterColor(look);
  const color = new Float32Array(3);
  return (height, normal, dst, vertex = 0) => {
    if (look.water && height < look.water.level) return dst.set(water);
    if (painted) color.set(painted.subarray(3 * vertex, 3 * vertex + 3));
    else colorGround(height, shaded ? normal : UP, color);
    const light = 255 * (shaded ? 0.35 + 0.85 * hillshadeAt(normal, 0) : 1);
    dst.set([light * color[0], light * color[1], light * color[2], 255]);
  };
}

/** Returns whether there were any. A shore fades in, since a pixel there is only partly wet. */
function paintRivers({ data }: ImageData, field: Field, options: { size: GridSize; time: number }): boolean {
  const rivers = riversOf(field);
  if (!rivers) return false;
  const water = waterColor(lookOf(field.recipe));
  const { heights: depths } = generateGrid(mapField(field, 'water'), options);
  depths.forEach((depth, vertex) => {
    const share = Math.min(1, depth / (SHORE * rivers.depth));
    for (let channel = 0; channel < 3; channel++)
      data[4 * vertex + channel] += share * (water[channel] - data[4 * vertex + channel]);
  });
  return depths.some((depth) => depth > 0);
}

function otherColors(look: Look, materials: readonly Material[], isWet: boolean): MapKey['others'] {
  const { cliff, cliffSlope } = paletteOf(look);
  const cliffs = cliffSlope < 90 ? [{ name: `steeper than ${cliffSlope}°`, color: cliff }] : [];
  return [
    ...(isWet ? [{ meaning: 'water', color: waterColor(look) }] : []),
    ...(materials.length > 0 ? materials : cliffs).map(({ name, color }) => ({ meaning: name, color: parsed(color) })),
  ];
}

/** As `heatColor` in shaders/render/color.wgsl, from level ground to this many degrees. */
const STEEPEST_SLOPE = 60;
const HEAT = [
  [0.07, 0.04, 0.22],
  [0.62, 0.16, 0.42],
  [0.97, 0.52, 0.13],
  [0.99, 0.97, 0.68],
];

/** The GPU's views of the same names. Their colours do not go by height, so they have no key. */
const VIEW_PAINTS: Record<'normal' | 'slope', Paint> = {
  normal: (_, [x, y, z], dst) => dst.set([x, y, z, 1].map((value) => 127.5 * (1 + value))),
  slope(_, normal, dst) {
    const level = (HEAT.length - 1) * Math.min(1, (Math.acos(normal[1]) * 180) / Math.PI / STEEPEST_SLOPE);
    const below = Math.min(HEAT.length - 2, Math.floor(level));
    const mixed = HEAT[below].map((low, channel) => low + (level - below) * (HEAT[below + 1][channel] - low));
    dst.set([...mixed, 1].map((value) => 255 * value));
  },
};

function paintOf(style: MapStyle | keyof typeof VIEW_PAINTS, look: Look, range: Range, painted?: Float32Array): Paint {
  if (style === 'normal' || style === 'slope') return VIEW_PAINTS[style];
  if (style === 'fire') return firePaint(range);
  if (style === 'shaded') return groundPaint(look, range, true, painted);
  return groundPaint({ ...look, palette: style, water: undefined }, range, false);
}

/**
 * Draws a field from above on the CPU: in the recipe's own colours under a hillshade, as fire, flat in a palette, or by
 * its normals or slopes.
 */
export function drawFlatMap(
  canvas: HTMLCanvasElement,
  field: Field,
  time: number,
  style: MapStyle | keyof typeof VIEW_PAINTS,
  longestSide: number,
): MapKey {
  const size = shrunkSize(field.recipe.grid.size, longestSide);
  const { heights, normals } = generateGrid(field, { size, time, normals: true });
  const range = rangeOf(heights);
  const look = lookOf(field.recipe);
  const shaded = style === 'shaded';
  const materials = (shaded && field.recipe.materials) || [];
  const land = { grid: resolveGrid(field, { size }), time, heights, normals };
  const paint = paintOf(style, look, range, materials.length > 0 ? colorsOf(field, land) : undefined);
  const image = new ImageData(...size);
  heights.forEach((height, vertex) =>
    paint(height, normals.subarray(3 * vertex), image.data.subarray(4 * vertex, 4 * vertex + 4), vertex),
  );
  const hasRivers = shaded && paintRivers(image, field, { size, time });
  putImage(canvas, image);
  return {
    range: shaded ? paletteRange(look, range) : range,
    colorAt: materials.length > 0 ? undefined : (height) => colorOf(paint, height),
    others: shaded ? otherColors(look, materials, hasRivers || range[0] < (look.water?.level ?? -Infinity)) : [],
  };
}
