// The terrain in the viewer's URL: ?preset=NAME&size=N&center=x,z&mode=fly, or #recipe=… once the recipe has been edited.
import { blaming, InputError } from '../errors.js';
import { recipeFromFragment, recipeToFragment } from '../io/recipe-link.js';
import { parseEnd } from '../mesh/repair/keep.js';
import { asksAnything, type Printing } from '../mesh/repair/printing.js';
import { isMeshScene, meshScenes, type MeshSceneName } from '../mesh/scenes.js';
import { applyOverrides, formatSize, parseNumber, parsePair, parseSize } from '../recipe/overrides.js';
import { defaultPreset, requirePresetName, type PresetName } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { show } from '../recipe/validate.js';
import type { Pose } from '../render/camera.js';
import { poseFacing } from './camera/figures.js';
import { namedSources } from './maps/open-map.js';
import { presetOf, presetRecipe } from './preset-match.js';
import { readChoice, readSwitch, readTriple, withParameters } from './query.js';
import type { MeshChoice, Selection } from './state.js';

/** What an empty address opens. */
const OPENING_PRESET: PresetName = 'mountains';

export function meshSceneSelection(name: MeshSceneName): Selection & { mesh: MeshChoice } {
  const { recipe, shape } = meshScenes[name];
  return { recipe: parseRecipe(recipe()), sizeGiven: false, mesh: { name, model: shape() } };
}

function readPrinting(query: URLSearchParams): Printing | undefined {
  const listed = (name: string): string[] => query.get(name)?.split(',') ?? [];
  const printing = {
    repair: readSwitch(query, 'repair') ?? false,
    // A plus sign that is typed into an address comes as a space.
    keepFlat: listed('keep-flat').map((end) => parseEnd('keep-flat', end.replace(' ', '+'))),
    keepMaterials: query.getAll('keep-material'),
    keepFaces: listed('keep-faces').map((text) => {
      if (/^\d+$/.test(text)) return Number(text);
      throw new InputError(`keep-faces has ${show(text)}. Give triangles' numbers, such as 0,14.`);
    }),
  };
  return asksAnything(printing) ? printing : undefined;
}

function readMeshOptions(query: URLSearchParams): Pick<MeshChoice, 'targetEdge' | 'onlyMissing' | 'printing'> {
  const edge = query.get('edge');
  return {
    targetEdge: edge === null ? undefined : parseNumber('edge', edge),
    onlyMissing: query.has('missing'),
    printing: readPrinting(query),
  };
}

function readPose(query: URLSearchParams): Pose | undefined {
  const eye = query.get('eye');
  if (eye === null) return undefined;
  return poseFacing(readTriple('eye', eye, 'x,y,z', '0,500,0'), parsePair('facing', query.get('facing') ?? '0,0'));
}

/** One for each source in turn, and empty for a file that is served or was never opened. */
function readChecksums(query: URLSearchParams, recipe: Recipe): Selection['checksums'] {
  const sums = query.get('checksums')?.split(',');
  return sums && new Map(namedSources(recipe).flatMap((source, at) => (sums[at] ? [[source, sums[at]] as const] : [])));
}

function writeChecksums({ recipe, maps, checksums }: Selection): string | false {
  const sums = namedSources(recipe).map((source) => {
    const map = maps?.get(source);
    return map ? (map.served ? '' : map.checksum) : checksums?.get(source);
  });
  return sums.some(Boolean) && sums.join();
}

/** A flight's position is read here, and not with the settings, since it says which land is meant. */
export function readAddress({ searchParams: query, search, hash }: URL): Selection & { pose?: Pose } {
  return blaming('This link', () => {
    const [preset, size, center, meshName] = ['preset', 'size', 'center', 'mesh'].map((name) => query.get(name));
    const own = recipeFromFragment(hash);
    if (isMeshScene(preset)) {
      const { recipe, mesh } = meshSceneSelection(preset);
      return { recipe: own ?? recipe, sizeGiven: false, mesh: { ...mesh, ...readMeshOptions(query) } };
    }
    const overrides = {
      size: size === null ? undefined : parseSize('size', size),
      center: center === null ? undefined : parsePair('center', center),
    };
    const unnamed = search || hash ? defaultPreset : OPENING_PRESET;
    return {
      recipe: applyOverrides(own ?? presetRecipe(requirePresetName(preset ?? unnamed)), overrides),
      sizeGiven: size !== null,
      flying: readChoice(query, 'mode', ['orbit', 'fly']) === 'fly',
      awaited: meshName ? { name: meshName, ...readMeshOptions(query) } : undefined,
      checksums: own && readChecksums(query, own),
      pose: readPose(query),
    };
  });
}

/** `base` with the selection in place of any earlier one. */
export function writeAddress(base: URL, selection: Selection): URL {
  const { recipe, sizeGiven, flying, mesh: loaded, awaited } = selection;
  const { size, center } = recipe.grid;
  const mesh = loaded ?? awaited;
  const scene = isMeshScene(loaded?.name) && loaded.name;
  const preset = mesh ? undefined : presetOf(recipe);
  const usual = preset && presetRecipe(preset).grid;
  const named = usual && (sizeGiven || formatSize(size) === formatSize(usual.size));
  const url = withParameters(base, {
    preset: scene || (named && preset),
    mesh: !scene && mesh?.name,
    edge: mesh?.targetEdge?.toString(),
    missing: mesh?.onlyMissing && '1',
    repair: mesh?.printing?.repair && '1',
    'keep-flat': mesh?.printing?.keepFlat?.join(),
    'keep-material': mesh?.printing?.keepMaterials,
    'keep-faces': mesh?.printing?.keepFaces?.join(),
    size: sizeGiven && formatSize(size),
    center: named && center.join() !== usual.center.join() && center.join(),
    mode: flying && 'fly',
    checksums: writeChecksums(selection),
  });
  const unedited =
    named || (scene && JSON.stringify(recipe) === JSON.stringify(parseRecipe(meshScenes[scene].recipe())));
  url.hash = unedited ? '' : recipeToFragment(recipe);
  return url;
}
