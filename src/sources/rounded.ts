import { frameOf } from './frame.js';
import { boxAround, type Box, type Point } from './region.js';
import { IDENTITY, type Matrix, type Source, type SourceKind } from './source.js';

const KIND: SourceKind = { name: 'rounded', placed: true };

/** A rectangle with a rim around it. With no rectangle it is a disc, or an ellipse if the transform stretches. */
export interface RoundedRectangle {
  readonly center: Point;
  readonly rim: number;
  /** Half the rectangle's sides. */
  readonly half?: Point;
  readonly transform?: Matrix;
  /** Whether the rim grows to what a mesh can carry. */
  readonly widens?: boolean;
  readonly period?: number;
}

/** Around a rectangle of these half sides in the transform's own axes. */
export function boxOfTurned([x, z]: Point, [halfX, halfZ]: Point, [a, b, c, d]: Matrix = IDENTITY): Box {
  const scale = 1 / Math.abs(a * d - b * c);
  const across = scale * (Math.abs(d) * halfX + Math.abs(b) * halfZ);
  const down = scale * (Math.abs(c) * halfX + Math.abs(a) * halfZ);
  return boxAround([
    [x - across, z - down],
    [x + across, z + down],
  ]);
}

/** 1 in the rectangle, and 1 less for each rim's width outside it. */
export function roundedRectangle(shape: RoundedRectangle, whole = 0): Source {
  const { center, half = [0, 0], transform = IDENTITY, widens, period } = shape;
  const frame = frameOf(center, shape.rim, period);
  const rim = (widens ? Math.max(shape.rim, whole) : shape.rim) / frame.cell;
  const [halfX, halfZ] = half.map((side) => side / frame.cell);
  const [a, b, c, d] = transform;
  return {
    kind: KIND,
    ...frame.placing,
    wavelength: shape.rim,
    peak: 1,
    steepest: Math.max(1, Math.hypot(a, b)) / rim,
    error: 4e-7 * (2 + Math.max(halfX, halfZ) / rim) * Math.max(1, Math.hypot(a, b), 1 / Math.hypot(a, b)),
    rest: -1,
    whole,
    filtered: widens ? (fineness) => roundedRectangle(shape, fineness.whole) : undefined,

    at(atX, _, atZ) {
      const x = frame.x(atX);
      const z = frame.z(atZ);
      const across = Math.max(0, Math.abs(a * x + b * z) - halfX);
      const down = Math.max(0, Math.abs(c * x + d * z) - halfZ);
      return 1 - Math.sqrt(across * across + down * down) / rim;
    },
    words: () => [frame.wrap],
    numbers: () => [...transform, halfX, halfZ, shape.rim / frame.cell, Number(Boolean(widens))],
  };
}
