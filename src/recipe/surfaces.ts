// The kinds of ground that a colour can stand for.
import { paletteOf, type Look } from './look.js';
import { parseColor } from './palettes.js';

export const SURFACES = ['plain', 'grass', 'rock', 'scree', 'sand', 'snow'] as const;

export type Surface = (typeof SURFACES)[number];

/** Greens are grass, whites snow, light yellows sand, and greys and browns scree. Any other colour is no ground's. */
export function surfaceOfColor(color: string): Surface {
  const [red, green, blue] = parseColor(color);
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (least > 0.8) return 'snow';
  if (most - least < 0.06) return 'scree';
  if (blue > green || least < 0.15 * most) return 'plain';
  if (green >= 0.93 * red) return 'grass';
  return most > 0.7 && most - least > 0.19 ? 'sand' : 'scree';
}

/** A material that a palette stands for. */
export interface Band {
  readonly name: string;
  readonly surface: Surface;
}

/** One for each stop in order, and then one for any cliff. Those of one name are one material. */
export function bandsOf(look: Look): Band[] {
  const { stops, cliffSlope, mottle, gloss } = paletteOf(look);
  const isLand = mottle > 0 && gloss === 0;
  const bands = stops.map(({ color }, index): Band => {
    const surface = isLand ? surfaceOfColor(color) : 'plain';
    return { name: surface === 'plain' ? `band${index + 1}` : surface, surface };
  });
  return cliffSlope < 90 ? [...bands, { name: 'rock', surface: isLand ? 'rock' : 'plain' }] : bands;
}
