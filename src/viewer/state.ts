// The viewer's one state. The picture, the address, the panel and every download are made from it.
import { isAnimated, type Field } from '../field/field.js';
import { isFlowing } from '../field/rivers.js';
import type { EngineName } from '../io/bake/engines.js';
import type { MapName } from '../io/bake/maps.js';
import type { MeshSettings } from '../io/bake/mesh/settings.js';
import type { Model } from '../io/mesh/model.js';
import type { Printing } from '../mesh/repair/printing.js';
import { isMeshScene, type MeshSceneName } from '../mesh/scenes.js';
import { lookOf } from '../recipe/look.js';
import type { GridSize } from '../recipe/overrides.js';
import type { PresetName } from '../recipe/presets.js';
import type { Recipe, RecipeInput } from '../recipe/schema.js';
import type { Orbit, Pose } from '../render/camera.js';
import { clipmapModes, groundModes, meshModes, type ViewMode } from '../render/scene.js';
import type { MapStyle } from './flat-map.js';
import type { Maps } from './maps/open-map.js';
import type { Subdivided } from './mesh-work.js';
import { presetOf } from './preset-match.js';
import type { Quality } from './quality.js';

/** A mesh to show the recipe on. */
export interface MeshChoice {
  readonly name: string;
  readonly model: Model;
  /** 0 leaves the mesh as it is. Where it is absent, the store fills in one that suits the adapter. */
  readonly targetEdge?: number;
  readonly onlyMissing?: boolean;
  /** What the recipe has to say in preparing the mesh. The store fills it in, so that a change there is a new choice. */
  readonly shaping?: Pick<Recipe, 'body' | 'seed'> & { readonly relief?: RecipeInput };
  readonly printing?: Printing;
}

/** A mesh that a link names but cannot hold, with how to show it once its file is opened. */
export interface AwaitedMesh extends Omit<MeshChoice, 'model'>, Partial<Pick<Settings, 'view' | 'orbit'>> {}

/** What the user asks to see. */
export interface Selection {
  readonly recipe: Recipe;
  /** Whether the user chose the size, so that it holds in flight and for other presets too. */
  readonly sizeGiven: boolean;
  /** Whether a height field is flown over, and not orbited. */
  readonly flying?: boolean;
  readonly mesh?: MeshChoice;
  readonly awaited?: AwaitedMesh;
  /** Of the height maps that a link was made with, by source. */
  readonly checksums?: ReadonlyMap<string, string>;
  /** The files that the recipe names. The field has flat ground for one that is not here. */
  readonly maps?: Maps;
}

/** A selection that has been checked. Undo steps through these. */
export interface Terrain extends Selection {
  /** A draft, so that reading it never holds up the page. */
  readonly field: Field;
  readonly flying: boolean;
  readonly maps: Maps;
  /** Counts the presets, files and links that have been opened. An edit leaves it as it is. */
  readonly opening: number;
}

export const TERRAIN = [
  'recipe',
  'field',
  'sizeGiven',
  'flying',
  'mesh',
  'awaited',
  'checksums',
  'maps',
  'opening',
] as const;

export const instrumentNames = ['none', 'section', 'map', 'spectrum'] as const;

/** How the terrain is looked at. These are in the link, and are no steps to undo. */
export interface Settings {
  readonly view: ViewMode;
  readonly quality: Quality;
  readonly instrument: (typeof instrumentNames)[number];
  readonly mapStyle: MapStyle;
  /** The seconds at which time was last stopped or set. Links and exports use this, and not the running clock. */
  readonly moment: number;
  readonly playing: boolean;
  /** Each mode has its own camera. One that is absent is at the opening view. */
  readonly orbit?: Orbit;
  readonly pose?: Pose;
  /** Whether a flight keeps to the ground, at eye height. */
  readonly walking?: boolean;
}

export interface ExportChoices {
  readonly engine?: EngineName;
  readonly map: MapName;
  /** Where this is absent or does not suit the map and the engine, their usual format is used. */
  readonly format?: string;
  /** The vertices along the longer side. 0 follows the recipe. */
  readonly side: number;
  readonly detail: number;
  /** With an engine: whether to zip all that it takes, in place of one map, and in how many tiles along each side. */
  readonly set?: boolean;
  readonly tiles?: number;
  /** For a terrain that is saved as a mesh. What does not suit the format is kept, and not used. */
  readonly shape?: MeshSettings;
  readonly meshFormat: string;
}

/** Land with erosion, as far as that has been computed. */
export interface Refined {
  readonly terrain: Terrain;
  /** What the picture shows: a draft, a preview, or in the end the terrain's own land. */
  readonly field: Field;
  /** A draft that knows all those tiles. Each step has its own, so that whatever reads it starts again. */
  readonly draft: Field;
  readonly final: boolean;
}

export interface State extends Terrain, Settings {
  /** The seconds on screen. While time is paused, this is the moment. */
  readonly time: number;
  /** Whether a flight goes on, level, with no key held. */
  readonly cruising: boolean;
  readonly exportChoices: ExportChoices;
  readonly adapter: 'starting' | 'hardware' | 'software' | 'none';
  /** Whether height maps that the recipe names are being looked for or read. The last picture stays meanwhile. */
  readonly readingMaps: boolean;
  /** The checksums of the maps that the browser will still have after a reload. */
  readonly keptMaps: readonly string[];
  /** The grid in the picture, which may be a stand-in, the budget of a flight or a hillshade. */
  readonly drawnSize?: GridSize;
  /** The last mesh that was subdivided. While the next is under way, its `choice` is not the state's `mesh`. */
  readonly subdivided?: Subdivided & { readonly choice: MeshChoice };
  /** While an edit's first step is under way, its `terrain` is not the state's. */
  readonly refined?: Refined;
}

export function terrainOf(terrain: Terrain): Terrain {
  const { recipe, field, sizeGiven, flying, mesh, awaited, checksums, maps, opening } = terrain;
  return { recipe, field, sizeGiven, flying, mesh, awaited, checksums, maps, opening };
}

export function isSameTerrain(a: Terrain, b: Terrain): boolean {
  return TERRAIN.every((key) => a[key] === b[key]);
}

/** The orbit goes back to the opening view when this changes. */
export function framingOf({ opening, recipe, mesh }: Terrain): string {
  const { extent, center } = recipe.grid;
  return JSON.stringify([opening, lookOf(recipe).camera, mesh ? [] : [extent, center]]);
}

/** The views that can be drawn as things stand. */
export function viewsOf({ mesh, flying, adapter }: Pick<State, 'mesh' | 'flying' | 'adapter'>): readonly ViewMode[] {
  if (adapter === 'none') return mesh ? ['lit', 'before', 'normal'] : ['lit', 'normal', 'slope'];
  return mesh ? meshModes : flying ? clipmapModes : groundModes;
}

/** Whether time changes the picture. Without a GPU, rivers are drawn still. */
export function showsTime({ field, view, adapter }: State): boolean {
  return isAnimated(field) || (view === 'lit' && adapter !== 'none' && isFlowing(field));
}

/** Whether the clock runs. The reference takes seconds, so the error view holds it still. */
export function isRunning(state: State): boolean {
  return state.playing && state.view !== 'error' && showsTime(state);
}

/** The state's own mesh, once it is subdivided. */
export function subdividedOf({ mesh, subdivided }: State): Subdivided | undefined {
  return mesh && subdivided?.choice === mesh ? subdivided : undefined;
}

/** The field for the page's own readings, such as the ground under a handle. */
export function draftOf({ field, refined }: State): Field {
  return refined?.terrain.field === field ? refined.draft : field;
}

/** Whether the picture has yet to get the state's own land in full. */
export function isRefining(state: State): boolean {
  const { field, refined } = state;
  return field.erosions.length > 0 && !(refined?.final && isSameTerrain(refined.terrain, state));
}

/** The preset that is showing, unless it has been edited. */
export function presetNameOf({ recipe, mesh }: Selection): PresetName | MeshSceneName | undefined {
  if (mesh) return isMeshScene(mesh.name) ? mesh.name : undefined;
  return presetOf(recipe);
}
