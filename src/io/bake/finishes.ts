// What can be done to a strip on the thread that computed it. Arguments and results are plain data, to cross threads.
import type { GridData } from '../../cpu/generate-grid.js';
import { rangeOf, type Range } from '../../cpu/range.js';
import { rasterFormats } from '../raster/formats.js';
import type { EncodedStrip, RasterLayout, RasterFormat } from '../raster/raster.js';
import { maps, type MapName } from './maps.js';

interface Encoding {
  readonly format: string;
  readonly raster: RasterLayout;
  readonly map: MapName;
  readonly greenDown: boolean;
  readonly southFirst: boolean;
  /** Whether to report the heights' own range, and how many are clipped. After a pass for the true range, none are. */
  readonly checksFit: boolean;
}

interface RasterStrip extends EncodedStrip {
  /** With `checksFit`: the lowest and highest height, and how many lay outside the raster's range. */
  readonly heights?: { reached: Range; clipped: number };
}

function reverseRows(values: Float32Array, width: number): Float32Array {
  const reversed = new Float32Array(values.length);
  for (let at = 0; at < values.length; at += width)
    reversed.set(values.subarray(at, at + width), values.length - at - width);
  return reversed;
}

function fitOf(heights: Float32Array, [low, high]: Range): RasterStrip['heights'] {
  const reached = rangeOf(heights);
  let clipped = 0;
  if (reached[0] < low || reached[1] > high)
    for (let at = 0; at < heights.length; at++) clipped += Number(heights[at] < low || heights[at] > high);
  return { reached, clipped };
}

function encodeRaster({ heights, normals = heights }: GridData, firstRow: number, encoding: Encoding): RasterStrip {
  const { raster, map, greenDown, southFirst, checksFit } = encoding;
  const format = rasterFormats.get(encoding.format) as RasterFormat;
  const values = maps[map].values({ heights, normals }, { greenDown, quantised: format.quantised === true });
  return {
    ...format.encode(raster, southFirst ? reverseRows(values, raster.columns) : values, firstRow),
    heights: checksFit ? fitOf(heights, raster.range) : undefined,
  };
}

/** Each takes the strip, the count of rows that came before it, and any settings of its own. */
const finishes = {
  keep: (data: GridData): GridData => data,
  measure: ({ heights }: GridData): Range => rangeOf(heights),
  encodeRaster,
};

export type FinishName = keyof typeof finishes;

export interface Finish<Name extends FinishName = FinishName> {
  readonly name: Name;
  readonly settings?: Parameters<(typeof finishes)[Name]>[2];
}

export type Finished<Name extends FinishName = FinishName> = ReturnType<(typeof finishes)[Name]>;

export function applyFinish({ name, settings }: Finish, data: GridData, rowsBefore: number): Finished {
  return finishes[name](data, rowsBefore, settings as never);
}
