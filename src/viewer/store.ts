import { createDraft } from '../field/drafts.js';
import { asksAnything, type Printing } from '../mesh/repair/printing.js';
import { defaultPreset, presets } from '../recipe/presets.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';
import { requireShowable, settled } from './admission.js';
import { History } from './history.js';
import { mapsFor, NO_MAPS, rastersFor, type Maps, type OpenMap } from './maps/open-map.js';
import {
  framingOf,
  isRunning,
  isSameTerrain,
  terrainOf,
  type MeshChoice,
  type Selection,
  type Settings,
  type State,
  type Terrain,
} from './state.js';

/** The parts of a selection that are to change. The recipe is copied, so it may be a draft. */
export type Edit = Partial<Omit<Selection, 'recipe'>> & { readonly recipe?: RecipeInput };

/** A terrain, and where and when it was being looked at. */
type Step = Terrain & Pick<Settings, 'orbit' | 'pose' | 'moment'>;

type Listener = (state: State, before: State) => void;

/** After a longer gap, as in a hidden tab, the animation goes on from where it was. */
const LONGEST_STEP_SECONDS = 2;

function stepOf(state: State): Step {
  return { ...terrainOf(state), orbit: state.orbit, pose: state.pose, moment: state.moment };
}

/** Only ponds and boulders draw from the seed. Easing depends on the whole relief, but not on its look. */
function shapingOf(recipe: Recipe, printing?: Printing): MeshChoice['shaping'] {
  const { body, seed } = recipe;
  if (asksAnything(printing)) return { body, seed, relief: { ...recipe, look: undefined } };
  return body && { body, seed: body.ponds || body.boulders ? seed : 0 };
}

function isSameShaping(a: MeshChoice['shaping'], b: MeshChoice['shaping']): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function firstState(playing: boolean): State {
  const field = createDraft(presets[defaultPreset]);
  return {
    field,
    recipe: field.recipe,
    sizeGiven: false,
    flying: false,
    maps: NO_MAPS,
    opening: 0,
    view: 'lit',
    quality: 'auto',
    instrument: 'none',
    mapStyle: 'shaded',
    moment: 0,
    time: 0,
    playing,
    cruising: false,
    exportChoices: { map: 'height', side: 0, detail: 1, meshFormat: 'glb' },
    adapter: 'starting',
    readingMaps: false,
    keptMaps: [],
  };
}

/** Holds the state and its history. A change that could not be shown throws an InputError, and changes neither. */
export class Store {
  /** The terrain that is on screen. It lags behind the state while a scene is being made. */
  shown: Terrain | undefined;
  #state: State;
  #history = new History<Step>();
  #openings = 0;
  readonly #watchers = new Set<{ keys: readonly (keyof State)[]; listener: Listener; seen: State }>();

  constructor({ playing }: Pick<Settings, 'playing'>) {
    this.#state = firstState(playing);
  }

  get state(): State {
    return this.#state;
  }

  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  /** Whether an edit is still under way, as while a slider is held. */
  get dragging(): boolean {
    return this.#history.open;
  }

  /** Calls `listener` whenever one of these parts of the state has changed. Returns a function that stops that. */
  watch(keys: readonly (keyof State)[], listener: Listener): () => void {
    const watcher = { keys, listener, seen: this.#state };
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  /** Changes the terrain, as one step to undo. `final` is false while a slider is still moving. */
  edit(change: Edit, { final = true } = {}): void {
    try {
      const next = this.#edited(change, final);
      if (isSameTerrain(next, this.#state)) return;
      const reframed = framingOf(next) !== framingOf(this.#state);
      this.#take(reframed ? { ...next, orbit: undefined } : next, final);
    } finally {
      // A drag that ends on a refused value has still ended.
      if (final) this.#history.close();
    }
  }

  /** Shows another terrain altogether, from its opening view and at time 0 unless `settings` say otherwise. */
  open(change: Edit, settings: Partial<Settings> = {}): void {
    const next = {
      ...this.#edited({ checksums: undefined, ...change }),
      orbit: undefined,
      pose: undefined,
      moment: 0,
      ...settings,
    };
    this.#history.close();
    this.#take({ ...next, time: next.moment, cruising: false, opening: ++this.#openings }, true);
  }

  /** Fills in height maps that the terrain lacked, with the recipe that suits them. This is no step of its own. */
  supply(recipe: RecipeInput, found: Maps): void {
    const next = this.#edited({ recipe, maps: new Map([...this.#state.maps, ...found]) });
    requireShowable(next);
    this.#publish(next.recipe.grid.extent === this.#state.recipe.grid.extent ? next : { ...next, orbit: undefined });
  }

  /** Changes anything but the terrain and time. */
  set(change: Partial<Omit<State, keyof Terrain | 'time' | 'moment' | 'playing'>>): void {
    this.#publish({ ...this.#state, ...change });
  }

  /** Stops time at these seconds. */
  setMoment(moment: number): void {
    const next = { ...this.#state, moment, playing: false };
    requireShowable(next);
    this.#publish(next);
  }

  /** A pause makes the time on screen the moment. */
  setPlaying(playing: boolean): void {
    const { time, moment } = this.#state;
    this.#publish({ ...this.#state, playing, moment: playing ? moment : time });
  }

  /** Lets time run on, if it is playing. The clock keeps to whole milliseconds, which a link or a flag states exactly. */
  tick(seconds: number): void {
    if (!isRunning(this.#state)) return;
    const time = this.#state.time + Math.min(seconds, LONGEST_STEP_SECONDS);
    this.#publish({ ...this.#state, time: Math.round(1000 * time) / 1000 });
  }

  undo(): void {
    this.#move(-1);
  }

  redo(): void {
    this.#move(1);
  }

  forgetHistory(): void {
    this.#history = new History();
  }

  /** Returns to the terrain on screen, because the state's own could not be made. Redo tries that one again. */
  goBack(): void {
    const { shown } = this;
    const state = this.#state;
    if (!shown || isSameTerrain(shown, state)) return;
    // Edits that were made while a mesh was being subdivided are kept.
    const editedMeanwhile =
      shown.opening === state.opening &&
      shown.mesh !== state.mesh &&
      shown.field !== state.field &&
      isSameShaping(shown.mesh?.shaping, state.mesh?.shaping);
    const found = this.#history.find((step) => isSameTerrain(step, shown));
    if (editedMeanwhile) this.#publish({ ...state, mesh: shown.mesh });
    else if (found) this.#move(found.by);
    else this.#publish({ ...state, ...terrainOf(shown) });
  }

  /** Leaves the mesh uncut, in place of a subdivision that did not come about. This is no step of its own. */
  dropSubdivision(): void {
    const { mesh } = this.#state;
    if (mesh) this.#publish({ ...this.#state, mesh: { ...mesh, targetEdge: 0 } });
  }

  /** A mesh of this name that is showing, or that the history still holds. */
  findMesh(name: string): MeshChoice | undefined {
    const holdsIt = ({ mesh }: Terrain): boolean => mesh?.name === name;
    return (holdsIt(this.#state) ? this.#state : this.#history.find(holdsIt)?.step)?.mesh;
  }

  /** A height map that is showing, or that the history still holds. */
  findMap(matches: (map: OpenMap) => boolean): OpenMap | undefined {
    const mapIn = ({ maps }: Terrain): OpenMap | undefined => [...maps.values()].find(matches);
    return mapIn(this.#state) ?? mapIn(this.#history.find((step) => mapIn(step) !== undefined)?.step ?? this.#state);
  }

  /** What a change leaves as it was stays the same object, so that nothing is made again for it. */
  #edited({ recipe: given, ...rest }: Edit, final = true): State {
    const old = this.#state;
    const recipe = given ? parseRecipe(given) : old.recipe;
    const maps = mapsFor(recipe, rest.maps ?? old.maps, old.maps);
    const same = maps === old.maps && (recipe === old.recipe || JSON.stringify(recipe) === JSON.stringify(old.recipe));
    const field = same ? old.field : createDraft(recipe, { rasters: rastersFor(recipe, maps) });
    const { mesh, flying = false, ...next } = { ...old, ...rest };
    // Preparing a mesh takes seconds, so it waits for the end of a drag.
    const shaping = final ? shapingOf(recipe, mesh?.printing) : old.mesh?.shaping;
    const sameMesh =
      isSameShaping(shaping, old.mesh?.shaping) &&
      JSON.stringify(mesh?.printing) === JSON.stringify(old.mesh?.printing) &&
      mesh?.model === old.mesh?.model &&
      mesh?.targetEdge === old.mesh?.targetEdge &&
      !mesh?.onlyMissing === !old.mesh?.onlyMissing;
    return {
      ...next,
      field,
      recipe: field.recipe,
      maps,
      flying,
      mesh: sameMesh ? old.mesh : mesh && { ...mesh, shaping },
    };
  }

  #take(next: State, final: boolean): void {
    requireShowable(next);
    this.#history.record(stepOf(this.#state), final);
    this.#publish(next);
  }

  /** The camera and the time stay as they are, unless they belong to a terrain other than the one that comes back. */
  #move(by: number): void {
    const old = this.#state;
    const step = this.#history.move(by, stepOf(old));
    if (!step) return;
    const orbit = framingOf(step) === framingOf(old) ? old.orbit : step.orbit;
    const place = step.opening !== old.opening && { pose: step.pose, moment: step.moment, time: step.moment };
    this.#publish({ ...old, ...terrainOf(step), orbit, ...place });
  }

  /** A listener may change the state again. Those after it then hear of both changes at once. */
  #publish(next: State): void {
    this.#state = settled(next);
    for (const watcher of this.#watchers) {
      const before = watcher.seen;
      watcher.seen = this.#state;
      if (watcher.keys.some((key) => before[key] !== this.#state[key])) watcher.listener(this.#state, before);
    }
  }
}
