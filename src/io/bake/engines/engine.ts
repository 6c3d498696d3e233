// What an engine's importer expects. One unit is taken as one metre.
import type { Range } from '../../../cpu/range.js';
import type { GridWindow } from '../../../field/grid.js';
import { rounded } from '../../../format.js';

/** A file of heights, as its importer needs to know it. Its window is its place in the whole grid. */
export interface HeightsFile extends GridWindow {
  readonly format: string;
  readonly spacing: number;
  /** Absent where the file holds real heights. */
  readonly range?: Range;
  /** The whole grid's columns and rows, and the number of tiles along each. */
  readonly whole: readonly [number, number];
  readonly tiles: readonly [number, number];
  /** Whether it is one of several tiles that repeat each other's edges. */
  readonly sharesEdges: boolean;
}

/** An importer's fields, and what to put in them. A `Note` advises, and a `Warning` tells of a wrong or failed import. */
export type ImportSettings = Record<string, string | number>;

/** How an engine takes materials. */
export interface Painting {
  readonly map: 'weights' | 'splat';
  /** Whether that map's side is one less than that of the heights. It still spans the land from edge to edge. */
  readonly powerOfTwo?: boolean;
  settings(materials: readonly string[], side: number): ImportSettings;
}

/** The x and z of the whole grid's edges. */
export type Bounds = Readonly<Record<'west' | 'east' | 'north' | 'south', number>>;

export interface Engine {
  /** For heights. The first is the default. */
  readonly formats: readonly string[];
  /** The only sides that it takes. */
  readonly sides?: readonly number[];
  readonly square?: boolean;
  /** Its tiles are best as plain cuts, with a side that is a multiple of this. */
  readonly tileStep?: number;
  /** Whether heights and tiles start at the south edge, which is our highest z. */
  readonly southFirst?: boolean;
  readonly greenDown?: boolean;
  /** What a tile's name gains, where `_x0_y0` will not do. */
  readonly tileSuffix?: (x: number, y: number, counts: readonly number[]) => string;
  settings(map: HeightsFile): ImportSettings;
  readonly paint: Painting;
  /** How our x, y and z become its own. */
  objectPosition(bounds: Bounds): string;
}

export const tidy = (value: number): number => rounded(value, 9);

/** Our integers reach the top of the range at 65535, and Unity and Unreal take that to be at 65536. */
export const fullSpan = ([low, high]: Range): number => ((high - low) * 65536) / 65535;

/** An entry that holds the sentences that apply, or none. */
export function saying(key: 'Note' | 'Warning', ...sentences: (string | false)[]): ImportSettings {
  const text = sentences.filter(Boolean).join(' ');
  return text ? { [key]: text } : {};
}

/** `name` less a number, as a formula has it. */
export const less = (name: string, value: number): string =>
  `${name} ${value < 0 ? '+' : '-'} ${tidy(Math.abs(value))}`;

export const isTile = ({ tiles }: HeightsFile): boolean => tiles[0] * tiles[1] > 1;
