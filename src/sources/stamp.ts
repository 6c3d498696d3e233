// A round landform, once or in every cell of a lattice.
import { hashPoint } from '../noise/hash.js';
import { frameOf } from './frame.js';
import { figuresOf, Pyramid } from './raster/pyramid.js';
import type { Raster } from './raster/raster.js';
import { samplerOf, WHOLE_CELLS } from './raster/sampling.js';
import type { Point } from './region.js';
import { IDENTITY, type Matrix, type Source, type SourceKind } from './source.js';

const KIND: SourceKind = { name: 'stamp', placed: true };

/** The ground drops smoothly by `fall` between two shares of the radius. */
type Drop = readonly [fall: number, from: number, to: number];

/** A profile is a sum of drops, so that the gate can soften each by itself. */
export const PROFILES = {
  hill: [[1, 0, 1]],
  mesa: [
    [0.68, 0.58, 0.68],
    [0.14, 0.6, 0.82],
    [0.18, 0.6, 1],
  ],
  volcano: [
    [-0.2, 0.025, 0.1],
    [0.1, 0.1, 0.24],
    [0.17, 0.1, 0.38],
    [0.23, 0.1, 0.55],
    [0.25, 0.1, 0.76],
    [0.25, 0.1, 1],
  ],
  crater: [
    [-0.6, 0.15, 0.7],
    [-0.45, 0.4, 0.7],
    [-0.2, 0.58, 0.7],
    [0.1, 0.7, 0.82],
    [0.15, 0.7, 1],
  ],
} satisfies Record<string, Drop[]>;

/** An image is multiplied by this, so that it has no border. */
const WINDOW: Drop[] = [[1, 0.7, 1]];

export interface Stamp {
  readonly shape: keyof typeof PROFILES | Raster;
  readonly center: Point;
  readonly radius: number;
  readonly transform?: Matrix;
  readonly period?: number;
  readonly repeat?: {
    readonly spacing: number;
    /** The smallest is smaller than the radius by this share of it. */
    readonly variation: number;
    /** Whether each is turned at random. */
    readonly turns: boolean;
    readonly key: number;
  };
}

/** `least` is the narrowest that a drop may be. It widens within the radius, so nothing spills outside. */
function profileAt(drops: Float64Array, distance: number, least: number): number {
  let height = 0;
  for (let at = 0; at < drops.length; at += 3) {
    const width = Math.min(1, Math.max(least, drops[at + 2] - drops[at + 1]));
    const end = Math.max(width, Math.min(1, (drops[at + 1] + drops[at + 2] + width) / 2));
    const t = (end - distance) / width;
    if (t > 0) height += t >= 1 ? drops[at] : drops[at] * t * t * (3 - 2 * t);
  }
  return height;
}

/** An image as it lies in a stamp: its shorter side spans the stamp, and its samples run from 0 to 1. */
function pictureOf(raster: Raster): { pyramid: Pyramid; scale: number; shift: number; cells: number; step: number } {
  const { low, high, largestStep } = figuresOf(raster);
  const [black, span] = raster.plain ? [0, 1] : [low, high - low || 1];
  const cells = (Math.min(raster.columns, raster.rows) - 1) / 2;
  return {
    pyramid: Pyramid.of(raster, 'extend'),
    scale: 1 / span,
    shift: -black / span,
    cells,
    step: largestStep / span,
  };
}

/** For the nine cells about one: each stamp's x, z and size, and the cosine and sine of its turn. */
function stampsAround(
  { key, turns, variation }: NonNullable<Stamp['repeat']>,
  wrap: number,
): (column: number, row: number) => Float64Array {
  const stamps = new Float64Array(9 * 5);
  const wrapped = (cell: number): number => (wrap ? ((cell % wrap) + wrap) % wrap : cell | 0);
  let [lastColumn, lastRow] = [NaN, NaN];
  return (column, row) => {
    // Neighbouring points mostly share a cell.
    if (column === lastColumn && row === lastRow) return stamps;
    lastColumn = column;
    lastRow = row;
    for (let n = 0, at = 0; n < 9; n++) {
      const i = column - 1 + (n % 3);
      const j = row - 1 + Math.floor(n / 3);
      const hash = hashPoint(key, wrapped(i), 0, wrapped(j));
      const turn = turns ? hashPoint(key, wrapped(i), 1, wrapped(j)) : 0;
      const cos = turns ? (turn >> 22) + 0.5 : 1;
      const sin = turns ? ((turn << 10) >> 22) + 0.5 : 0;
      const random = (hash & 1023) / 1023;
      stamps[at++] = i + (hash >>> 21) / 2048;
      stamps[at++] = j + ((hash >>> 10) & 2047) / 2048;
      // Small ones are the more common.
      stamps[at++] = 1 - variation * (1 - random * random);
      stamps[at++] = cos / Math.sqrt(cos * cos + sin * sin);
      stamps[at++] = sin / Math.sqrt(cos * cos + sin * sin);
    }
    return stamps;
  };
}

export function stamp(given: Stamp, whole = 0): Source {
  const { shape, center, transform = IDENTITY, period, repeat } = given;
  const frame = frameOf(center, repeat?.spacing ?? given.radius, period);
  const picture = typeof shape === 'string' ? undefined : pictureOf(shape);
  const list: readonly Drop[] = typeof shape === 'string' ? PROFILES[shape] : WINDOW;
  const drops = Float64Array.from(list.flat());
  // Its shortest and longest radius, as multiples of the stated one.
  const [shortest, longest] = [Math.min, Math.max].map((pick) => pick(1, 1 / Math.hypot(transform[0], transform[1])));
  // A period may have shrunk the cell, and a repeated stamp must not reach past the cells around its own.
  const radius = Math.min(given.radius / frame.cell, repeat ? 1 / longest : Infinity);
  const narrowest = radius * frame.cell * shortest;
  const smallest = 1 - (repeat?.variation ?? 0);
  const [a, b, c, d] = transform.map((entry) => entry / radius);
  const least = whole / narrowest;
  let sample: ((x: number, z: number) => number) | undefined;

  /** One stamp, at a place in cells from its middle. */
  const oneAt = (x: number, z: number, size: number): number => {
    const u = (a * x + b * z) / size;
    const v = (c * x + d * z) / size;
    if (u * u + v * v >= 1) return 0;
    const height = size * profileAt(drops, Math.sqrt(u * u + v * v), least / size);
    if (!picture) return height;
    const { pyramid, cells, scale, shift } = picture;
    const { across, down } = pyramid.level(0);
    sample ??= samplerOf(pyramid, (least * cells) / smallest);
    return height * (shift + scale * sample(across.cells / 2 + u * cells, down.cells / 2 + v * cells));
  };

  const around = repeat && stampsAround(repeat, frame.wrap);
  const farthest = (radius * longest) ** 2;
  const heightAt = (x: number, z: number): number => {
    if (!around) return oneAt(x, z, 1);
    const stamps = around(Math.floor(x), Math.floor(z));
    let sum = 0;
    for (let at = 0; at < stamps.length; at += 5) {
      const east = x - stamps[at];
      const south = z - stamps[at + 1];
      const size = stamps[at + 2];
      if (east * east + south * south >= farthest * size * size) continue;
      sum += oneAt(
        stamps[at + 3] * east + stamps[at + 4] * south,
        stamps[at + 3] * south - stamps[at + 4] * east,
        size,
      );
    }
    return sum;
  };

  const steepness =
    list.reduce((sum, [fall, from, to]) => sum + (1.5 * Math.abs(fall)) / Math.min(1, Math.max(least, to - from)), 0) +
    (picture ? 2 * Math.min(picture.step * picture.cells, WHOLE_CELLS / least) : 0);
  const overlaps = repeat ? (radius * longest > 0.5 ? 9 : 4) : 1;
  const [rises, falls] = [1, -1].map((sign) => list.reduce((sum, [fall]) => sum + Math.max(0, sign * fall), 0));
  const sharpest = picture ? WHOLE_CELLS / picture.cells : Math.min(...list.map(([, from, to]) => to - from));
  return {
    kind: KIND,
    ...frame.placing,
    // The lattice is endless, so its cells may wrap.
    ...(repeat && { cellsAt: (x, _, z) => [frame.x(x), 0, frame.z(z)] }),
    wavelength: 2 * given.radius,
    peak: overlaps * (picture ? 1.3 : Math.max(rises, falls)),
    steepest: steepness / (radius * shortest),
    usualSlope: 1.5 / narrowest,
    error: 1e-6 + (2e-7 * steepness * Math.max(1, radius * longest)) / (radius * shortest),
    finest: sharpest * narrowest * smallest,
    whole,
    filtered: (fineness) => stamp(given, fineness.whole),
    pyramid: picture?.pyramid,

    at: (x, _, z) => heightAt(frame.x(x), frame.z(z)),
    add({ xs, zs }, _, scales, sums) {
      for (let n = 0; n < sums.length; n++) sums[n] += scales[n] * heightAt(frame.x(xs[n]), frame.z(zs[n]));
    },
    words(store) {
      const pictured = [picture?.cells ?? 0, picture?.scale ?? 0, picture?.shift ?? 0];
      const operands = Float32Array.of(...pictured, list.length, ...drops);
      return [frame.wrap, store(operands), repeat?.key ?? 0, repeat ? 1 + Number(repeat.turns) : 0];
    },
    numbers: () => [a, b, c, d, radius * shortest, radius * longest, 1 - smallest],
  };
}
