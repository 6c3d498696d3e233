// The viewer's state in its URL: ?preset=NAME&size=N&center=x,z&mode=fly&quality=high, or #recipe=… once the recipe has been edited.
import { blaming, InputError } from '../errors.js';
import { recipeFromFragment, recipeToFragment } from '../io/recipe-link.js';
import { ASTEROID, asteroidRecipe, asteroidShape } from '../mesh/asteroid.js';
import { applyOverrides, formatSize, parseNumber, parsePair, parseSize } from '../recipe/overrides.js';
import { limits } from '../recipe/limits.js';
import { defaultPreset, presetNames, presets, requirePresetName, type PresetName } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { show } from '../recipe/validate.js';
import type { Pose } from '../render/camera.js';
import { tilted } from './gestures.js';
import type { MeshChoice } from './mesh-subject.js';
import { qualities, type Quality } from './quality.js';

export interface Selection {
  readonly recipe: Recipe;
  /** Whether the user chose the size, so that it holds in flight and for other presets too. */
  readonly sizeGiven: boolean;
  /** A link can name only the generated asteroid. */
  readonly mesh?: MeshChoice;
  /** Whether a height field is flown over, and not orbited. */
  readonly flying?: boolean;
}

const DEGREE = Math.PI / 180;

/** The preset that a recipe is, apart from the size and centre that a query can state. */
export function presetOf(recipe: Recipe): PresetName | undefined {
  const { size, center } = recipe.grid;
  const text = JSON.stringify(recipe);
  return presetNames.find(
    (name) => JSON.stringify(applyOverrides(parseRecipe(presets[name]), { size, center })) === text,
  );
}

export function asteroidSelection(): Selection & { mesh: MeshChoice } {
  return { recipe: parseRecipe(asteroidRecipe), sizeGiven: false, mesh: { name: ASTEROID, model: asteroidShape() } };
}

function readAsteroid(parameters: URLSearchParams, own: Recipe | undefined): Selection {
  const { recipe, mesh } = asteroidSelection();
  const edge = parameters.get('edge');
  const refining = {
    targetEdge: edge === null ? undefined : parseNumber('edge', edge),
    onlyMissing: parameters.has('missing'),
  };
  return { recipe: own ?? recipe, sizeGiven: false, mesh: { ...mesh, ...refining } };
}

function readFlying(mode: string | null): boolean {
  if (mode !== null && mode !== 'orbit' && mode !== 'fly')
    throw new InputError(`mode is ${show(mode)}. Use orbit or fly.`);
  return mode === 'fly';
}

/** `eye` is x,y,z. `facing` is degrees clockwise from north (−z), and degrees above the horizon. */
function readPose(parameters: URLSearchParams): Pose | undefined {
  const text = parameters.get('eye');
  if (text === null) return undefined;
  const eye = text.split(',').map((part) => parseNumber('eye', part));
  if (eye.length !== 3 || eye.some((part) => Math.abs(part) > limits.largest))
    throw new InputError(
      `eye is ${show(text)}. Give x,y,z within ±${limits.largest.toExponential()}, such as 0,500,0.`,
    );
  const [azimuth, elevation] = parsePair('facing', parameters.get('facing') ?? '0,0');
  return { eye: [eye[0], eye[1], eye[2]], yaw: -azimuth * DEGREE, pitch: tilted(0, -elevation * DEGREE) };
}

/** `base` with a flight's position in place of any earlier one. */
export function writePose(base: URL, pose: Pose | undefined): URL {
  const url = new URL(base);
  const list = (values: readonly number[], decimals: number): string =>
    values.map((value) => Number(value.toFixed(decimals))).join();
  const azimuth = (yaw: number): number => (((-yaw / DEGREE) % 360) + 360) % 360;
  setParameters(url, {
    eye: pose && list(pose.eye, 3),
    facing: pose && list([azimuth(pose.yaw), -pose.pitch / DEGREE], 2),
  });
  return url;
}

export function readQuality({ searchParams }: URL): Quality {
  const text = searchParams.get('quality') ?? 'auto';
  const quality = qualities.find((each) => each === text);
  if (!quality) throw new InputError(`This link: quality is ${show(text)}. Use one of ${qualities.join(', ')}.`);
  return quality;
}

/** `base` with this quality in place of any earlier one. */
export function writeQuality(base: URL, quality: Quality): URL {
  const url = new URL(base);
  setParameters(url, { quality: quality !== 'auto' && quality });
  return url;
}

function setParameters(url: URL, parameters: Record<string, string | false | undefined>): void {
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  // Commas need no escape, and people read these.
  url.search = url.search.replaceAll('%2C', ',');
}

export function readAddress({ searchParams, hash }: URL): Selection & { pose?: Pose } {
  return blaming('This link', () => {
    const [preset, size, center] = ['preset', 'size', 'center'].map((name) => searchParams.get(name));
    const own = recipeFromFragment(hash);
    if (preset === ASTEROID) return readAsteroid(searchParams, own);
    const recipe = own ?? parseRecipe(presets[requirePresetName(preset ?? defaultPreset)]);
    const overrides = {
      size: size === null ? undefined : parseSize('size', size),
      center: center === null ? undefined : parsePair('center', center),
    };
    const flying = readFlying(searchParams.get('mode'));
    return {
      recipe: applyOverrides(recipe, overrides),
      sizeGiven: size !== null,
      flying,
      pose: readPose(searchParams),
    };
  });
}

/** `base` with the selection in place of any earlier one. */
export function writeAddress(base: URL, { recipe, sizeGiven, mesh, flying }: Selection): URL {
  const url = new URL(base);
  const { size, center } = recipe.grid;
  const preset = mesh ? undefined : presetOf(recipe);
  const asteroid = mesh?.name === ASTEROID;
  const named = preset && (sizeGiven || formatSize(size) === formatSize(parseRecipe(presets[preset]).grid.size));
  setParameters(url, {
    preset: asteroid ? ASTEROID : named && preset,
    edge: asteroid && mesh.targetEdge?.toString(),
    missing: asteroid && mesh.onlyMissing && '1',
    size: sizeGiven && formatSize(size),
    center: named && center.join() !== parseRecipe(presets[preset]).grid.center.join() && center.join(),
    mode: flying && 'fly',
  });
  url.hash =
    named || (asteroid && JSON.stringify(recipe) === JSON.stringify(parseRecipe(asteroidRecipe)))
      ? ''
      : recipeToFragment(recipe);
  return url;
}
