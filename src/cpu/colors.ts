import type { Grid } from '../field/grid.js';
import { paletteOf, type Look } from '../recipe/look.js';
import { parseColor } from '../recipe/palettes.js';
import type { Range } from './range.js';

/** A palette's coarsest blotches are this many to the scene's width. */
export const PATTERN_CELLS = 24;

/** Holds a value from 0 to 1, as WGSL's function of this name does. */
export function saturate(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** From sRGB. */
export function toLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function toSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** The width of a grid's scene, by which haze and patterns are scaled. */
export function spanOf({ columns, rows, spacing }: Grid, [low, high]: Range): number {
  return Math.max(spacing * (Math.max(columns, rows) - 1), 1.5 * (high - low));
}

/** The heights that a look's palette spans: from the water, where that covers the lowest ground, to the peaks. */
export function paletteRange({ water }: Look, [low, high]: Range): Range {
  const start = water && water.level > low && water.level < high ? water.level : low;
  return high > start ? [start, high] : [low - 1, high + 1];
}

/**
 * Returns a function that writes the sRGB colour of ground with a height and a unit normal. It is `paintAt` of
 * shaders/render/ground/palette.wgsl without the patterns.
 */
export function createColorer(
  look: Look,
  range: Range,
): (height: number, normal: ArrayLike<number>, dst: Float32Array) => void {
  const { stops, cliff, cliffSlope, darkening } = paletteOf(look);
  const colors = stops.map(({ color }) => parseColor(color));
  const rock = parseColor(cliff);
  const [low, high] = paletteRange(look, range);
  return (height, normal, dst) => {
    const level = (height - low) / (high - low);
    const below = Math.max(
      0,
      stops.findLastIndex(({ at }) => at <= level),
    );
    const above = Math.min(below + 1, stops.length - 1);
    const share = saturate((level - stops[below].at) / (stops[above].at - stops[below].at || 1));
    const steep = cliffSlope < 90 ? saturate(((Math.acos(normal[1]) * 180) / Math.PI - cliffSlope + 5) / 10) : 0;
    const shade = (1 + (darkening * (Math.abs(normal[0]) + Math.abs(normal[2]))) / normal[1]) ** (-1 / 2.2);
    for (let channel = 0; channel < 3; channel++) {
      const ground = colors[below][channel] + (colors[above][channel] - colors[below][channel]) * share;
      dst[channel] = shade * (ground + (rock[channel] - ground) * steep * steep * (3 - 2 * steep));
    }
  };
}
