// Cameras as people read and write them: in degrees, and with no more digits than show in a picture.
import { resolveGrid } from '../../field/grid.js';
import { rounded } from '../../format.js';
import type { Orbit, Pose } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';
import { tilted } from '../gestures.js';
import type { State } from '../state.js';

const DEGREE = Math.PI / 180;

const fixed = (value: number, decimals: number): number => Number(value.toFixed(decimals)) || 0;
const compass = (degrees: number): number => fixed(((degrees % 360) + 360) % 360, 3);

/** A point to within a step of `least`, or finer. */
export function roundedPoint([x, y, z]: Vec3, least: number): [number, number, number] {
  const decimals = Math.min(20, Math.max(0, -Math.floor(Math.log10(least))));
  return [fixed(x, decimals), fixed(y, decimals), fixed(z, decimals)];
}

/** As in a look, `azimuth` is the side that the camera stands on, in degrees clockwise from north (−z). */
export interface OrbitFigures extends Pick<Orbit, 'target' | 'distance'> {
  readonly azimuth: number;
  readonly elevation: number;
}

export function figuresOfOrbit({ target, distance, yaw, pitch }: Orbit): OrbitFigures {
  return {
    azimuth: compass(180 - yaw / DEGREE),
    elevation: fixed(pitch / DEGREE, 3),
    distance: rounded(distance, 6),
    target: roundedPoint(target, distance / 1e5),
  };
}

export function orbitOfFigures({ azimuth, elevation, distance, target }: OrbitFigures): Orbit {
  return { target, distance, yaw: (180 - azimuth) * DEGREE, pitch: tilted(0, elevation * DEGREE) };
}

/** Degrees clockwise from north (−z), and degrees above the horizon. */
export function facingOf({ yaw, pitch }: Pose): [number, number] {
  return [compass(-yaw / DEGREE), fixed(-pitch / DEGREE, 3)];
}

export function poseFacing(eye: Vec3, [azimuth, elevation]: readonly [number, number]): Pose {
  return { eye, yaw: -azimuth * DEGREE, pitch: tilted(0, -elevation * DEGREE) };
}

/** Where a flight is. The link and the export both take this, so that the link gives the same file. */
export function eyeOf({ pose, field }: Pick<State, 'pose' | 'field'>): Vec3 | undefined {
  return pose && roundedPoint(pose.eye, Math.min(1e-3, resolveGrid(field).spacing / 100));
}

/** The middle of the area that an export covers: under the eye in flight, and otherwise the grid's own. */
export function areaCenterOf(state: State): [number, number] {
  const eye = state.flying && eyeOf(state);
  return eye ? [eye[0], eye[2]] : state.recipe.grid.center;
}
