import { rounded } from '../../format.js';
import { lookOf, ZOOM_RANGE } from '../../recipe/look.js';
import type { Recipe } from '../../recipe/schema.js';
import { moved, type Orbit } from '../../render/camera.js';
import type { Terrain } from '../state.js';
import { figuresOfOrbit, roundedPoint } from './figures.js';

/** The terrain's recipe, with `orbit` as its opening view. `home` is the one that it has now. */
export function withCamera({ recipe, mesh }: Terrain, orbit: Orbit, home: Orbit): Recipe {
  const look = lookOf(recipe);
  const [x, z] = recipe.grid.center;
  const origin = mesh ? moved(home.target, look.camera.target ?? [0, 0, 0], -1) : ([x, 0, z] as const);
  const { azimuth, elevation } = figuresOfOrbit(orbit);
  const zoom = rounded((look.camera.zoom * home.distance) / orbit.distance, 5);
  const camera = {
    azimuth,
    elevation,
    zoom: Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], zoom)),
    target: roundedPoint(moved(orbit.target, origin, -1), orbit.distance / 1e4),
  };
  return { ...recipe, look: { ...look, camera } };
}
