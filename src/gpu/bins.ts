// Sorts a stage's overlays into squares of ground, so that a point looks only at those that can reach it.
// shaders/field/overlay.wgsl reads the result.
import type { Overlay } from '../field/formula.js';
import { regionOf, type Widening } from '../field/regions.js';
import { constant } from '../sources/constant.js';
import { frameOf } from '../sources/frame.js';
import { boxesIn, grown, hullOf, longerSide } from '../sources/region.js';
import type { Term } from '../sources/source.js';
import { LIST_END } from './constants.js';

const MOST_SIDE = 64;

/** In bins. It covers float32's rounding of a place. */
const SLACK = 0.05;

export interface Bins {
  /** Its cells are the bins, and its words their number along a side and whether they wrap. */
  readonly term: Term;
  /** Where each bin's list starts among these words, and then that of all other ground. Each overlay's box in bins follows, as floats, and then the lists. */
  readonly words: Uint32Array;
}

/** `first` is the number of the first overlay among the layers. A list serves the ground within `margin` of its bin too. */
export function binsOf(
  overlays: readonly Overlay[],
  first: number,
  { widening, margin, period }: { widening: Widening; margin: number; period?: number },
): Bins {
  const regions = overlays.map((overlay) => regionOf(overlay, widening)?.map((box) => grown(box, margin)));
  const boxes = regions.flatMap((region) => region ?? []);
  const side = Math.min(MOST_SIDE, Math.ceil(4 * Math.sqrt(boxes.length)));
  const hull = side > 0 ? hullOf(boxes) : ([0, 0, 1, 1] as const);
  // A little room around them keeps the rounding of a place harmless there too.
  const area = period ? ([0, 0, period, period] as const) : grown(hull, (SLACK * longerSide(hull)) / Math.max(1, side));
  const frame = frameOf([area[0], area[1]], longerSide(area) / Math.max(1, side), period);
  const lists = Array.from({ length: side * side + 1 }, (): number[] => []);
  for (const [index, region] of regions.entries()) {
    const enter = (list: number[]): unknown => list.at(-1) === first + index || list.push(first + index);
    if (!region) lists.forEach(enter);
    const roomy = region?.map((box) => grown(box, SLACK * frame.cell)) ?? [];
    for (const box of boxesIn(roomy, area, period)) {
      const [west, north, east, south] = box.map((at, axis) =>
        Math.min(side - 1, Math.max(0, Math.floor((at - area[axis % 2]) / frame.cell))),
      );
      for (let row = north; row <= south; row++)
        for (let column = west; column <= east; column++) enter(lists[row * side + column]);
    }
  }
  const hulls = regions.flatMap((region) =>
    region && !period
      ? grown(hullOf(region), SLACK * frame.cell).map((at, axis) => (at - area[axis % 2]) / frame.cell)
      : [-1e30, -1e30, 1e30, 1e30],
  );
  const words = [...lists.map(() => 0), ...new Uint32Array(Float32Array.from(hulls).buffer)];
  const starts = new Map<string, number>();
  for (const [bin, list] of lists.entries()) {
    const key = list.join();
    words[bin] = starts.get(key) ?? words.push(...list, LIST_END) - list.length - 1;
    starts.set(key, words[bin]);
  }
  const source = { ...constant, ...frame.placing, words: () => [side, Number(side > 0 && period !== undefined)] };
  return { term: { source, amplitude: 0, band: Infinity }, words: Uint32Array.from(words) };
}
