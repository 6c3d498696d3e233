import { pack } from '../../gpu/records.js';
import type { Look } from '../../recipe/look.js';
import type { Forest } from '../../scatter/forest/forest.js';
import { reachesOf } from '../../scatter/forest/species.js';
import { axesOf, moved, type Camera } from '../camera.js';
import { towards } from '../sun.js';

export interface Viewing {
  readonly camera: Camera;
  readonly look: Look;
  /** The angle of a pixel, in radians. */
  readonly pixel: number;
  /** Of the eye above the ground, roughly. */
  readonly altitude: number;
  /** Texels along the shadow map. */
  readonly shadowSide: number;
}

/** How far from the eye objects cast shadows: as far as the tallest rule has any shape. */
function shadowReachOf({ species }: Forest, pixel: number): number {
  return Math.max(...species.map((each) => reachesOf(each, pixel)[2]));
}

/** ForestView in shaders/render/forest/forest.wgsl. */
export function packForestView(forest: Forest, { camera, look, pixel, altitude, shadowSide }: Viewing): Uint32Array {
  const { eye } = camera;
  const { chief, covers, roving } = forest;
  const shadowReach = shadowReachOf(forest, pixel);
  // The shadow map's texels stay where they are until it takes a step, so shadows do not swim.
  const knee = chief.size * 2 ** Math.round(Math.log2(Math.max(1, Math.min(altitude, shadowReach) / chief.size)));
  const ahead = moved(eye, axesOf(camera).forward, knee);
  const focus = ahead.map((at, axis) => (knee / 2) * Math.round(at / (knee / 2)) - eye[axis]);
  const radius = shadowReach + 2 * knee;
  const { sunAzimuth, sunElevation } = look;
  return pack('ForestView', [
    {
      covers: Array.from(covers).flatMap((cover) => {
        if (!cover) return [0, 0, 0, 0];
        const { column, row, spacing, side } = cover;
        return [(column - 0.5) * spacing - eye[0], (row - 0.5) * spacing - eye[2], 1 / (side * spacing), 1];
      }),
      ...{ focus, knee, shadowReach, roving },
      across: towards(sunAzimuth + 90, 0),
      along: towards(sunAzimuth, sunElevation + 90),
      sun: towards(sunAzimuth, sunElevation),
      warp: 1 / Math.log(1 + radius / knee),
      perDepth: 0.45 / radius,
      shadowTexel: 1 / shadowSide,
      reach: reachesOf(chief, pixel)[3],
      height: chief.size,
      coverCount: covers.length,
    },
  ]);
}
