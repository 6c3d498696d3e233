// When the ground has fine colour and relief, and of what kinds. shaders/render/ground/coat.wgsl draws them.
import { GRAIN_CELL } from '../gpu/constants.js';
import { limits } from '../recipe/limits.js';
import { lookOf, paletteOf, type Look } from '../recipe/look.js';
import { surfaceOf, type Material } from '../recipe/materials.js';
import type { Recipe } from '../recipe/schema.js';
import { bandsOf, type Surface } from '../recipe/surfaces.js';
import type { Vec3 } from '../vec3.js';

/** The noises of fine ground repeat over this length. */
const PERIOD = 256 * GRAIN_CELL;

/** Fine ground shows in pixels that are narrower than this. */
const WIDEST_PIXEL = 3.2;

/** It leaves the whole picture as the pixel on what the eye looks at grows from the first width to the second. */
const [NEAR_PIXEL, FAR_PIXEL] = [1.2, 2.4];

/** The surfaces of the materials, or else of each of the palette's stops in the shader, and then of its cliff. */
export function surfacesOf(look: Look, materials: readonly Material[]): Surface[] {
  if (materials.length > 0) return materials.map(surfaceOf);
  const [bands, { length }] = [bandsOf(look), paletteOf(look).stops];
  const ofStops = Array.from({ length: limits.paletteStops }, (_, index) => bands[Math.min(index, length - 1)].surface);
  return [...ofStops, bands.at(length)?.surface ?? 'plain'];
}

export function hasSurfaces(look: Look, materials: readonly Material[] = []): boolean {
  return surfacesOf(look, materials).some((surface) => surface !== 'plain');
}

/** Whether the shaders must allow for fine ground. No slider changes the answer. */
export function isFine(look: Look, materials: readonly Material[] = []): boolean {
  return look.texture !== false && (materials.length > 0 || typeof look.palette !== 'string' || hasSurfaces(look));
}

/** The widest pixel that shows it, given the pixel on what the eye looks at. At 0, a frame's shader has none of it. */
export function grainPixelOf(recipe: Recipe, pixel: number): number {
  if (pixel >= FAR_PIXEL || !hasSurfaces(lookOf(recipe), recipe.materials)) return 0;
  return WIDEST_PIXEL * Math.min(1, (FAR_PIXEL - pixel) / (FAR_PIXEL - NEAR_PIXEL));
}

/** The eye, moved by whole periods to where float32 is most precise. */
export function grainOriginOf(eye: Vec3): number[] {
  return eye.map((part) => part - PERIOD * Math.round(part / PERIOD));
}
