// The mask of a polygon or of a path, by the distance to its line.
import { InputError } from '../../errors.js';
import { frameOf, type Frame } from '../frame.js';
import type { Mask } from '../mask.js';
import { boxAround, grown, longerSide, type Point } from '../region.js';
import type { Source, SourceKind } from '../source.js';
import { Chains } from './chains.js';

const KIND: SourceKind = { name: 'outline', placed: true };

/** In cells. Float32 places a sharper edge too roughly. */
const LEAST_SOFTNESS = 0.03;

/** A line is covered by at most this many boxes. */
const MOST_BOXES = 48;

export interface Line {
  /** No further apart than about a cell. A polygon's last is its first. */
  readonly points: readonly Point[];
  readonly cell: number;
  readonly closed: boolean;
  /** The mask is 1 to this distance from the line, and falls to 0 over `feather` more. */
  readonly half: number;
  readonly feather: number;
  /** What the gate judges it by. */
  readonly band: number;
  readonly period?: number;
}

/** A line in cells about its middle. With a period, the eight copies around it are there too. */
export function framed({ points, cell, period }: Line): { frame: Frame; copies: Point[][] } {
  const box = boxAround(points);
  if (period && longerSide(box) > period * (1 + 1e-9))
    throw new InputError(
      `it is ${longerSide(box)} across, more than the period of ${period}. Shrink it, or lengthen the period.`,
    );
  const center: Point = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const frame = frameOf(center, cell, period);
  const shifts = period ? [0, -frame.wrap, frame.wrap] : [0];
  const copy = (east: number, south: number): Point[] =>
    points.map(([x, z]) => [(x - center[0]) / frame.cell + east, (z - center[1]) / frame.cell + south]);
  return { frame, copies: shifts.flatMap((east) => shifts.map((south) => copy(east, south))) };
}

/** In cells: the distance at which the edge is half way down, and its least half width. */
export function softEdgeOf({ half, feather }: Line, { cell }: Frame): [middle: number, softness: number] {
  return [(half + feather / 2) / cell, Math.max(LEAST_SOFTNESS, feather / 2 / cell)];
}

/** How far from the line, in cells, its mask can differ from what it is far away. The shaders work out the same. */
export function limitOf([middle, softness]: readonly [number, number], whole: number): number {
  return middle + 1.01 * Math.max(softness, whole / 2);
}

export function outlineMask(line: Line): Mask {
  const { points, closed, band } = line;
  const { frame, copies } = framed(line);
  const chains = new Chains(copies);
  const edge = softEdgeOf(line, frame);
  const [middle, softness] = edge;
  const sourceAt = (whole: number): Source => {
    const limit = limitOf(edge, whole / frame.cell);
    return {
      kind: KIND,
      ...frame.placing,
      wavelength: band,
      peak: 1,
      steepest: 1,
      error: 3e-7 * (1 + limit),
      rest: -1,
      whole,
      filtered: (fineness) => sourceAt(fineness.whole),

      at(atX, _, atZ) {
        const x = frame.x(atX);
        const z = frame.z(atZ);
        const distance = chains.distance(x, z, limit);
        return closed && chains.encloses(x, z) ? distance : -distance;
      },
      words: (store) => [frame.wrap, store(chains.operands), Number(closed)],
      numbers: () => edge,
    };
  };
  const stride = closed ? points.length : Math.max(4, Math.ceil(points.length / MOST_BOXES));
  const boxes = Array.from({ length: Math.ceil((points.length - 1) / stride) }, (_, n) =>
    boxAround(points.slice(n * stride, (n + 1) * stride + 1)),
  );
  return {
    middle: 0.5,
    term: { source: sourceAt(0), amplitude: 0.5, band },
    step: { threshold: -middle, softness, rate: 1 / frame.cell },
    reach: (_, widened) => boxes.map((box) => grown(box, (middle + widened) * frame.cell)),
  };
}

/** Pieces along a polygon's longer side, unless its edge is so soft that longer ones place it well enough. */
const POLYGON_CELLS = 96;

export function polygonMask(corners: readonly Point[], feather: number, period?: number): Mask {
  const cell = Math.max(longerSide(boxAround(corners)) / POLYGON_CELLS, 4 * feather);
  let [twiceArea, perimeter] = [0, 0];
  const points = corners.flatMap(([x, z], index) => {
    const [toX, toZ] = corners[(index + 1) % corners.length];
    const run = Math.hypot(toX - x, toZ - z);
    twiceArea += Math.abs((x - corners[0][0]) * (toZ - corners[0][1]) - (toX - corners[0][0]) * (z - corners[0][1]));
    perimeter += run;
    const count = run > 1e-6 * cell ? Math.ceil(run / cell) : 0;
    return Array.from({ length: count }, (_, n): Point => [x + ((toX - x) * n) / count, z + ((toZ - z) * n) / count]);
  });
  if (!(twiceArea > 0)) throw new InputError('its corners lie on one line. Give an outline with some area.');
  // Four times the area over the perimeter is a disc's diameter, and twice the width of a strip.
  const band = (2 * twiceArea) / perimeter + 2 * feather;
  return outlineMask({ points: [...points, points[0]], cell, closed: true, half: 0, feather, band, period });
}
