// The square of ground over which a layer's mask is tinted.
import { resolveGrid } from '../../field/grid.js';
import type { Layer } from '../../recipe/layers/registry.js';
import type { State } from '../state.js';
import type { Place } from './ground.js';
import { curveThrough, maskListOf, placesOf } from './shapes.js';

export interface Square {
  readonly center: Readonly<Place>;
  readonly width: number;
}

function squareAround(places: readonly Place[], margin: number): Square {
  const [xs, zs] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  return { center: [(west + east) / 2, (north + south) / 2], width: Math.max(east - west, south - north) + 2 * margin };
}

/** Squares beyond which the layer's weight is 0. */
function squaresOf(layer: Layer, edge: number): Square[] {
  // A warp pushes an outline by up to twice its amplitude, and the gate widens it by a few of the mesh's edges.
  const slack = 2 * Math.abs(('warp' in layer && layer.warp?.amplitude) || 0) + 4 * edge;
  const squares = maskListOf(layer).flatMap(({ radius, center = [0, 0], polygon, feather = 0, ...mask }) => {
    if (mask.invert || mask.range[0] !== 0) return [];
    const rim = 1 - (mask.threshold ?? 0) + (mask.softness ?? 0.25);
    if (radius) return squareAround([center], rim * radius + feather + slack);
    return polygon ? squareAround(polygon, feather + slack) : [];
  });
  if (layer.kind !== 'path') return squares;
  const { width, falloff = width } = layer;
  return [...squares, squareAround(curveThrough(placesOf(layer)).line, width / 2 + falloff + slack)];
}

/** The grid, or in flight three times its width around the eye. A mask with a smaller place of its own gets that. */
export function tintAreaOf(layer: Layer, { field, flying, pose }: State): Square {
  const { columns, rows, spacing, center, edge } = resolveGrid(field);
  const width = (Math.max(columns, rows) - 1) * spacing;
  const near = (at: number): number => (Math.round((2 * at) / width) * width) / 2;
  const own = squaresOf(layer, edge);
  const around: Square = { center: [near(pose?.eye[0] ?? 0), near(pose?.eye[2] ?? 0)], width: 3 * width };
  const squares = flying ? (own.length > 0 ? own : [around]) : [...own, { center, width }];
  return squares.reduce((least, each) => (each.width < least.width ? each : least));
}
