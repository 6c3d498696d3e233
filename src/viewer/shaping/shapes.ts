// Where a layer lies on the ground: its discs, outlines and paths.
import type { Layer } from '../../recipe/layers/registry.js';
import { masksOf, type MaskKeys } from '../../recipe/masks.js';
import { distancesAlong, splineThrough } from '../../sources/outline/spline.js';
import type { Place } from './ground.js';
import { apart } from './lens.js';

export type Path = Extract<Layer, { kind: 'path' }>;

export interface Disc {
  readonly center: Place;
  readonly radius: number;
  readonly rotation?: number;
  readonly stretch?: number;
}

/** Enough for a line to follow the hills that it crosses. */
const [RIM_POINTS, LINE_POINTS] = [72, 120];

export function maskListOf(layer: Layer): MaskKeys[] {
  return masksOf(layer).map(({ keys }) => keys);
}

/** A path's banks count as one. */
export function hasMask(layer: Layer): boolean {
  return layer.kind === 'path' || maskListOf(layer).length > 0;
}

export function discOf({ center = [0, 0], radius, rotation, stretch }: Partial<Disc>): Disc | undefined {
  return radius === undefined ? undefined : { center, radius, rotation, stretch };
}

export function placesOf({ points }: Path): Place[] {
  return points.map(([x, , z]) => [x, z]);
}

export function between(from: Place, to: Place, share: number): Place {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

export function middleOf(places: readonly Place[]): Place {
  return places.reduce((mean, place, index) => between(mean, place, 1 / (index + 1)));
}

/** The radius that would put the disc's rim through this place. */
export function radiusThrough({ center, rotation = 0, stretch = 1 }: Disc, place: Place): number {
  const [x, z, angle] = [place[0] - center[0], place[1] - center[1], (rotation * Math.PI) / 180];
  return Math.hypot((x * Math.cos(angle) + z * Math.sin(angle)) / stretch, z * Math.cos(angle) - x * Math.sin(angle));
}

/** `bearing` is in radians, from +x towards +z. */
export function onRim(disc: Disc, bearing: number): Place {
  const { center, radius } = disc;
  const outward: Place = [center[0] + radius * Math.cos(bearing), center[1] + radius * Math.sin(bearing)];
  return between(center, outward, radius / radiusThrough(disc, outward));
}

export function rimOf(disc: Disc): Place[] {
  return Array.from({ length: RIM_POINTS + 1 }, (_, index) => onRim(disc, (2 * Math.PI * index) / RIM_POINTS));
}

/** A polygon's edges, cut into short pieces. */
export function edgesOf(corners: readonly Place[]): Place[] {
  const pieces = Math.ceil(LINE_POINTS / corners.length);
  const edges = corners.flatMap((from, index) =>
    Array.from({ length: pieces }, (_, at) => between(from, corners[(index + 1) % corners.length], at / pieces)),
  );
  return [...edges, corners[0]];
}

/** The curve that a path takes, and where it is halfway from each of its points to the next. */
export function curveThrough(places: readonly Place[]): { line: Place[]; halfways: Place[] } {
  const isNew = places.map((place, index) => index === 0 || apart(place, places[index - 1]) > 0);
  const distinct = places.filter((_, index) => isNew[index]);
  const { points, given } = splineThrough(distinct, distancesAlong(places)[places.length - 1] / LINE_POINTS);
  const line = points.map(([x, z]): Place => [x, z]);
  let piece = 0;
  const halfways = places.slice(1).map((place, index) => {
    if (!isNew[index + 1]) return place;
    const middle = (given[piece] + given[++piece]) / 2;
    return between(line[Math.floor(middle)], line[Math.ceil(middle)], 0.5);
  });
  return { line, halfways };
}

export function outlinesOf(layer: Layer): Place[][] {
  const masks = maskListOf(layer);
  return [
    ...(layer.kind === 'stamp' ? [rimOf(layer)] : []),
    ...(layer.kind === 'path' ? [curveThrough(placesOf(layer)).line] : []),
    ...masks.flatMap((mask) => discOf(mask) ?? []).map(rimOf),
    ...masks.flatMap(({ polygon }) => (polygon ? [edgesOf(polygon)] : [])),
  ];
}

function middleOfMask({ polygon, radius, source, center = [0, 0], range }: MaskKeys): Place | undefined {
  // Such a mask only weakens its layer, which still lies everywhere.
  if (!range.includes(0)) return undefined;
  return polygon ? middleOf(polygon) : (radius ?? source) === undefined ? undefined : center;
}

/** Where a layer is marked, unless it lies everywhere. */
export function markerOf(layer: Layer): Place | undefined {
  if (layer.kind === 'stamp' || layer.kind === 'heightmap') return layer.center ?? [0, 0];
  if (layer.kind !== 'path') return maskListOf(layer).map(middleOfMask).find(Boolean);
  const [places, middle] = [placesOf(layer), layer.points.length >> 1];
  return places.length > 2 ? places[middle] : middleOf(places);
}

export function nameOf(layer: Layer): string {
  return layer.name || (layer.kind === 'stamp' && layer.shape) || layer.kind;
}
