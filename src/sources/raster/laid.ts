// A raster laid on the ground, as a source.
import { InputError } from '../../errors.js';
import { heldNear } from '../frame.js';
import type { Box, Point } from '../region.js';
import { boxOfTurned } from '../rounded.js';
import { IDENTITY, type Matrix, type Source, type SourceKind } from '../source.js';
import { figuresOf, Pyramid, type Beyond } from './pyramid.js';
import type { Raster } from './raster.js';
import { reachOf, samplerOf, WHOLE_CELLS } from './sampling.js';

const KIND: SourceKind = { name: 'raster', placed: true };

export interface Laying {
  readonly raster: Raster;
  readonly center: Point;
  /** Between samples, along its own x and z. */
  readonly spacing: Point;
  readonly beyond: Beyond;
  readonly transform?: Matrix;
  /** The source is `shift` + `scale` × the sample. */
  readonly scale: number;
  readonly shift: number;
  /** It is always filtered as for a mesh that carries no shorter wavelength than this. */
  readonly blur?: number;
}

/** From its middle to its outermost samples, along its own axes. */
export function halfSides({ raster, spacing }: Pick<Laying, 'raster' | 'spacing'>): Point {
  return [((raster.columns - 1) * spacing[0]) / 2, ((raster.rows - 1) * spacing[1]) / 2];
}

/** Around its samples, and a margin. */
export function boxOfLaid(laying: Laying, margin: number): Box {
  const [x, z] = halfSides(laying);
  return boxOfTurned(laying.center, [x + margin, z + margin], laying.transform);
}

/** The land can repeat only if the raster does so of itself. */
export function requireFit({ raster, spacing, beyond, transform }: Laying, period: number | undefined): void {
  if (!period) return;
  const { across, down } = Pyramid.of(raster, beyond).level(0);
  const times = [across, down].map(
    ({ cells }, axis) => period / (cells * spacing[axis] * (beyond === 'mirror' ? 2 : 1)),
  );
  const repeats = !transform && (beyond === 'mirror' || beyond === 'repeat');
  if (repeats && times.every((count) => count > 0.5 && Math.abs(count - Math.round(count)) < 1e-9)) return;
  throw new InputError(
    repeats
      ? `it repeats every ${times.map((count) => period / count).join(' by ')}, which does not fit the period of ${period}. Change its "extent", or the period.`
      : 'an image cannot follow the period. Remove the period, or use a heightmap layer with "beyond": "repeat" or "mirror" and no rotation.',
  );
}

export function laid(laying: Laying, whole = 0): Source {
  const { raster, center, spacing, beyond, transform = IDENTITY, scale, shift, blur = 0 } = laying;
  const pyramid = Pyramid.of(raster, beyond);
  const { across, down } = pyramid.level(0);
  const { largestStep, usualStep } = figuresOf(raster);
  const cell = Math.min(...spacing);
  const [a, b, c, d] = transform.map((entry, index) => entry / spacing[index >> 1]);
  const [middleX, middleZ] = [(raster.columns - 1) / 2, (raster.rows - 1) / 2];
  const columnAt = (x: number, z: number): number => middleX + a * (x - center[0]) + b * (z - center[1]);
  const rowAt = (x: number, z: number): number => middleZ + c * (x - center[0]) + d * (z - center[1]);
  const near = (at: number, cells: number): number =>
    beyond === 'mirror' || beyond === 'repeat' ? at % (2 * cells) : heldNear(at);
  const peak = Math.max(...reachOf(pyramid).map((sample) => Math.abs(shift + scale * sample)));
  // Its coarser levels are made only if it is evaluated.
  let sample: ((x: number, z: number) => number) | undefined;
  return {
    kind: KIND,
    wavelength: 2 * cell,
    peak,
    steepest:
      2 *
      Math.abs(scale) *
      (beyond === 'extend' || beyond === 'mirror' ? largestStep : pyramid.range[1] - pyramid.range[0]),
    usualSlope: (2 * Math.abs(scale) * usualStep) / cell,
    measuredOver: 2 * cell,
    error: 1e-6 * (peak + Math.abs(shift)),
    rest: -1,
    moving: false,
    rates: [a, b, c, d],
    cellsAt: (x, _, z) => [near(columnAt(x, z), across.cells), 0, near(rowAt(x, z), down.cells)],
    travel: () => 0,
    finest: Math.max(blur, WHOLE_CELLS * cell * (1 + 1e-4)),
    whole,
    filtered: (fineness) => laid(laying, fineness.whole),
    pyramid,
    map: { cell, box: boxOfLaid(laying, 0) },

    at(x, _, z) {
      sample ??= samplerOf(pyramid, Math.max(whole, blur) / cell);
      return shift + scale * sample(columnAt(x, z), rowAt(x, z));
    },
    numbers: () => [scale, shift, blur / cell],
  };
}
