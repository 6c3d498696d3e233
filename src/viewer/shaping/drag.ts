// From a pointer's way across the picture to a change of a layer.
import type { Layer } from '../../recipe/layers/registry.js';
import { moved } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';
import { placeOf, type Ground, type Place } from './ground.js';
import type { Handle } from './handles.js';
import { apart, type Lens, type Pixel } from './lens.js';

/** Near the horizon one pixel is a long way. A drag goes at most this many times as far off as it started. */
const FARTHEST = 6;

/** The round length next below a pixel's size. */
export function stepFor(pixelSize: number): number {
  return 10 ** Math.floor(Math.log10(pixelSize));
}

function onLevelOf(start: Vec3, lens: Lens, pixel: Pixel): Vec3 | undefined {
  const { eye } = lens.camera;
  const ray = lens.rayThrough(pixel);
  const depth = (start[1] - eye[1]) / ray[1];
  return depth > 0 && depth < FARTHEST * apart(eye, start) ? moved(eye, ray, depth) : undefined;
}

/**
 * The ground moves under a shape that is dragged, so the pointer is followed over the ground without that layer, lifted
 * to the handle's height. A handle that is flat, or that a hill hides, moves on its own level.
 */
function tracker(
  handle: Handle,
  start: Vec3,
  still: Ground,
  first: Lens,
): (lens: Lens, pixel: Pixel) => Place | undefined {
  const lift = start[1] - still.pointAt(handle.at)[1];
  const onGround = (lens: Lens, pixel: Pixel): Vec3 | undefined =>
    still.meet(moved(lens.camera.eye, [0, -1, 0], lift), lens.rayThrough(pixel));
  const pixel = first.pixelOf(start);
  const found = pixel && !handle.flat ? onGround(first, pixel) : undefined;
  const inSight = found && apart(placeOf(found), handle.at) < 2 * first.pixelSizeAt(start);
  return (lens, to) => {
    const point = (inSight && onGround(lens, to)) || onLevelOf(start, lens, to);
    return point && placeOf(point);
  };
}

/** Returns what becomes of layer `index` once the pointer has gone some pixels from where it took the handle. */
export function startDrag(
  handle: Handle,
  index: number,
  ground: Ground,
  first: Lens,
): (lens: Lens, by: Pixel) => Layer | undefined {
  const start = ground.pointAt(handle.at);
  const size = first.pixelSizeAt(start);
  if (handle.role === 'height') return (_, [, down]) => handle.raised?.(-down * size, stepFor(size));
  const [x, y] = first.pixelOf(start) ?? [0, 0];
  const track = tracker(handle, start, ground.without(index), first);
  return (lens, [right, down]) => {
    const to = track(lens, [x + right, y + down]);
    return to && handle.moved?.(to, stepFor(size));
  };
}

/** What a key makes of a handle: a move by some pixels' worth to the right and away, or up. */
export function nudged(handle: Handle, ground: Ground, lens: Lens, [right, away, up]: Vec3): Layer | undefined {
  const { role, at, center } = handle;
  const size = lens.pixelSizeAt(ground.pointAt(at));
  const step = stepFor(size);
  if (up !== 0 || role === 'height') return handle.raised?.((up + away + right) * size, step);
  if (role === 'insert') return undefined;
  if (center) {
    const growth = Math.max(-0.5, ((right + away) * size) / apart(at, center));
    return handle.moved?.([at[0] + growth * (at[0] - center[0]), at[1] + growth * (at[1] - center[1])], step);
  }
  const [sin, cos] = [Math.sin(lens.camera.yaw), Math.cos(lens.camera.yaw)];
  return handle.moved?.([at[0] + size * (right * cos - away * sin), at[1] - size * (right * sin + away * cos)], step);
}
