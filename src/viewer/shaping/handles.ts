// The handles of a layer, and the layer that each makes of a drag.
import { rounded } from '../../format.js';
import type { Layer } from '../../recipe/layers/registry.js';
import type { MaskKeys } from '../../recipe/masks.js';
import { snapped } from '../panel/widgets/number-steps.js';
import type { Place } from './ground.js';
import {
  between,
  curveThrough,
  discOf,
  maskListOf,
  middleOf,
  onRim,
  placesOf,
  radiusThrough,
  type Disc,
  type Path,
} from './shapes.js';

type PathPoint = Path['points'][number];

/** `step` is the round length that the result is a multiple of. */
type Change<By> = (by: By, step: number) => Layer;

export interface Handle {
  /** No other handle of the layer has it. */
  readonly label: string;
  /** A `height` handle stands on a stalk. An `insert` handle becomes a point when it is taken. */
  readonly role: 'move' | 'radius' | 'height' | 'point' | 'insert';
  readonly at: Place;
  /** The handle that a height belongs to, or that an insert becomes. */
  readonly of?: string;
  /** What it sets, as it now stands. */
  readonly value?: number | null;
  /** Of a radius. */
  readonly center?: Place;
  /** Whether the layer keeps its height there wherever it is moved, and does not follow the ground. */
  readonly flat?: boolean;
  readonly moved?: Change<Place>;
  readonly raised?: Change<number>;
  readonly removed?: () => Layer;
  /** Of a path's point that has a height: the layer with that point on the ground again. */
  readonly grounded?: () => Layer;
}

export interface HandleContext {
  /** The side of a disc where its radius is held. */
  readonly bearing: number;
  /** The height of the ground beneath the layer. */
  readonly beneath: (place: Place) => number;
}

export function snappedPlace([x, z]: Place, step: number): Place {
  return [snapped(x, step), snapped(z, step)];
}

function centerHandle(label: string, at: Place, set: (keys: { center: Place }) => Layer): Handle {
  return { label, role: 'move', at, moved: (to, step) => set({ center: snappedPlace(to, step) }) };
}

function discHandles(noun: string, disc: Disc, bearing: number, set: (keys: Partial<Disc>) => Layer): Handle[] {
  const { center, radius } = disc;
  return [
    centerHandle(`${noun}centre`, center, set),
    {
      label: `${noun}radius`,
      role: 'radius',
      at: onRim(disc, bearing),
      center,
      value: radius,
      moved: (to, step) => set({ radius: Math.max(step, snapped(radiusThrough(disc, to), step)) }),
    },
  ];
}

function polygonHandles(noun: string, corners: readonly Place[], set: (polygon: Place[]) => Layer): Handle[] {
  const middle = middleOf(corners);
  const shifted = ([x, z]: Place, step: number): Place[] =>
    corners.map((corner) => snappedPlace([corner[0] + x - middle[0], corner[1] + z - middle[1]], step));
  return [
    { label: `${noun}centre`, role: 'move', at: middle, moved: (to, step) => set(shifted(to, step)) },
    ...corners.flatMap((at, index): Handle[] => [
      {
        label: `${noun}corner ${index + 1}`,
        role: 'point',
        at,
        moved: (to, step) => set(corners.with(index, snappedPlace(to, step))),
        removed: corners.length > 3 ? () => set(corners.toSpliced(index, 1)) : undefined,
      },
      {
        label: `new ${noun}corner after ${index + 1}`,
        role: 'insert',
        at: between(at, corners[(index + 1) % corners.length], 0.5),
        of: `${noun}corner ${index + 2}`,
        moved: (to, step) => set(corners.toSpliced(index + 1, 0, snappedPlace(to, step))),
      },
    ]),
  ];
}

function pathHandles(layer: Path, { beneath }: HandleContext): Handle[] {
  const { points } = layer;
  const set = (next: PathPoint[]): Layer => ({ ...layer, points: next });
  const pointAt = ([x, z]: Place, y: number | null, step: number): PathPoint => [snapped(x, step), y, snapped(z, step)];
  const { halfways } = curveThrough(placesOf(layer));
  return points.flatMap(([x, y, z], index): Handle[] => {
    const label = `point ${index + 1}`;
    const at: Place = [x, z];
    const shared = {
      at,
      value: y,
      raised: (by: number, step: number) => set(points.with(index, [x, snapped((y ?? beneath(at)) + by, step), z])),
      removed: points.length > 2 ? () => set(points.toSpliced(index, 1)) : undefined,
      grounded: y === null ? undefined : () => set(points.with(index, [x, null, z])),
    };
    const own: Handle[] = [
      {
        ...shared,
        label,
        role: 'point',
        flat: y !== null,
        moved: (to, step) => set(points.with(index, pointAt(to, y, step))),
      },
      { ...shared, label: `${label} height`, role: 'height', of: label },
    ];
    if (index === points.length - 1) return own;
    const nextY = points[index + 1][1];
    const halfway = y === null || nextY === null ? null : (y + nextY) / 2;
    const insert: Handle = {
      label: `new point after ${index + 1}`,
      role: 'insert',
      at: halfways[index],
      of: `point ${index + 2}`,
      flat: halfway !== null,
      moved: (to, step) => set(points.toSpliced(index + 1, 0, pointAt(to, halfway && snapped(halfway, step), step))),
    };
    return [...own, insert];
  });
}

function maskHandles(layer: Layer, bearing: number): Handle[] {
  const masks = maskListOf(layer);
  const flat = layer.kind === 'level' && layer.blend === 'replace';
  return masks.flatMap((mask, index) => {
    const noun = masks.length > 1 ? `mask ${index + 1} ` : 'mask ';
    const set = (keys: Partial<MaskKeys>): Layer => ({
      ...layer,
      mask: Array.isArray(layer.mask) ? masks.with(index, { ...mask, ...keys }) : { ...mask, ...keys },
    });
    const disc = discOf(mask);
    let handles: Handle[] = [];
    if (disc) handles = discHandles(noun, disc, bearing, set);
    else if (mask.polygon) handles = polygonHandles(noun, mask.polygon, (polygon) => set({ polygon }));
    else if (mask.source) handles = [centerHandle(`${noun}centre`, mask.center ?? [0, 0], set)];
    return handles.map((handle) => ({ ...handle, flat: flat && handle.role !== 'radius' }));
  });
}

/** Its warp grows with it, so that its outline stays as irregular as it was. */
function placedStamp(stamp: Extract<Layer, { kind: 'stamp' }>, keys: Partial<Disc>): Layer {
  const { warp, radius } = stamp;
  const scale = (keys.radius ?? radius) / radius;
  if (!warp || scale === 1) return { ...stamp, ...keys };
  const [wavelength, amplitude] = [warp.wavelength, warp.amplitude].map((length) => rounded(scale * length));
  return { ...stamp, ...keys, warp: { ...warp, wavelength, amplitude } };
}

function ownHandles(layer: Layer, context: HandleContext): Handle[] {
  if (layer.kind === 'stamp') return discHandles('', layer, context.bearing, (keys) => placedStamp(layer, keys));
  if (layer.kind === 'heightmap')
    return [centerHandle('centre', layer.center ?? [0, 0], (keys) => ({ ...layer, ...keys }))];
  return layer.kind === 'path' ? pathHandles(layer, context) : [];
}

/** The one number that says how tall a layer is, if it has one. */
function tallnessOf(layer: Layer): [key: string, value: number] | undefined {
  if ('height' in layer) return ['height', layer.height];
  return layer.kind === 'fbm' ? ['amplitude', layer.amplitude] : undefined;
}

export function handlesOf(layer: Layer, context: HandleContext): Handle[] {
  const handles = [...ownHandles(layer, context), ...maskHandles(layer, context.bearing)];
  const [first, tallness] = [handles.at(0), tallnessOf(layer)];
  if (!first || !tallness) return handles;
  const [key, value] = tallness;
  const raised: Change<number> = (by, step) => ({ ...layer, [key]: snapped(value + by, step) });
  return [
    { ...first, raised },
    { label: key, role: 'height', at: first.at, of: first.label, value, raised },
    ...handles.slice(1),
  ];
}
