// Opening presets and files.
import { blaming, InputError, messageOf } from '../errors.js';
import { formatFigure } from '../format.js';
import { readRecipeFile, requireSizeOfRecipeFile } from '../io/any-file.js';
import { parseSidecar } from '../io/bake/sidecar.js';
import { isMeshName } from '../io/mesh/formats.js';
import type { Model } from '../io/mesh/model.js';
import { extensionOf, listed } from '../io/mesh/names.js';
import { boxOf } from '../mesh/mesh.js';
import { requireMeshable } from '../mesh/refusals.js';
import { isMeshScene, type MeshSceneName } from '../mesh/scenes.js';
import { spectrumFor, spectrumRecipe } from '../mesh/spectrum.js';
import { applyOverrides } from '../recipe/overrides.js';
import type { PresetName } from '../recipe/presets.js';
import type { Recipe, RecipeInput } from '../recipe/schema.js';
import { meshSceneSelection } from './address.js';
import { chooseFiles, fileLane, tellOfFiles } from './files.js';
import type { MapFile } from './maps/open-map.js';
import { mapFilesIn, openMaps, readNamedBy, type Opened } from './maps/opening.js';
import { dismiss, say } from './messages.js';
import { presetRecipe } from './preset-match.js';
import type { Settings } from './state.js';
import type { Store } from './store.js';
import { inWorker, type Task } from './tasks.js';

/** A size that the user chose, and the mode, hold for the preset too. */
export function openPreset(store: Store, name: PresetName | MeshSceneName): void {
  if (isMeshScene(name)) return store.open({ ...meshSceneSelection(name), awaited: undefined });
  const { sizeGiven, recipe } = store.state;
  const size = sizeGiven ? recipe.grid.size : undefined;
  store.open({ recipe: applyOverrides(presetRecipe(name), { size }), mesh: undefined, awaited: undefined });
}

/** The relief that a mesh starts with, here and in `terrawave displace`. */
export function usualRelief(diagonal: number): RecipeInput {
  return spectrumRecipe(spectrumFor(diagonal || 1));
}

interface RecipeFile {
  readonly recipe: Recipe;
  /** A sidecar opens at the time of its export. */
  readonly settings?: Partial<Settings>;
}

const isRecipeFile = ({ name }: File): boolean => /^json[c5]?$/.test(extensionOf(name));

async function readRecipeFrom(file: File): Promise<RecipeFile> {
  blaming(file.name, () => requireSizeOfRecipeFile(file.name, file.size));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const recipe = blaming(file.name, () => readRecipeFile(file.name, bytes));
  const sidecar = parseSidecar(bytes);
  return { recipe, settings: sidecar && { moment: sidecar.time, playing: false } };
}

/** Returns what the user should know of it. */
function openMesh(store: Store, name: string, model: Model, given: RecipeFile | undefined): string[] {
  const { awaited, moment } = store.state;
  const common = { sizeGiven: false, awaited: undefined };
  const notes = [
    ...(model.warnings ?? []),
    'A link cannot hold a mesh, so after a reload you will be asked for it again.',
  ];
  if (awaited?.name === name && !given) {
    const { view = 'lit', orbit, ...choice } = awaited;
    store.open({ ...common, mesh: { ...choice, model } }, { view, orbit, moment });
    return [`${name} is shown with the link's recipe.`, ...(model.warnings ?? [])];
  }
  const { diagonal } = boxOf(model.positions);
  store.open({ ...common, mesh: { name, model }, recipe: given?.recipe ?? usualRelief(diagonal) }, given?.settings);
  if (given) return [`${name} is shown with the recipe that came with it.`, ...notes];
  return [
    `${name}: the spectrum is scaled to its diagonal of ${formatFigure(diagonal)}. Tune it under Layers.`,
    ...notes,
  ];
}

async function openMeshFile(store: Store, file: File, files: File[], task: Task): Promise<Opened> {
  const recipeFile = files.find(isRecipeFile);
  task.progress(`Reading ${file.name}`);
  const given = recipeFile && (await readRecipeFrom(recipeFile));
  const { model, used } = await inWorker('readDropped', [file, files], task);
  task.signal.throwIfAborted();
  const notes = blaming(recipeFile?.name ?? file.name, () => openMesh(store, file.name, model, given));
  return { used: [file.name, ...used, ...(recipeFile ? [recipeFile.name] : [])], notes };
}

function requireSuitsMesh(name: string, recipe: Recipe): void {
  try {
    requireMeshable(recipe);
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)} To see it as land, leave the mesh by choosing a preset first.`);
  }
}

async function openRecipeFile(store: Store, file: File, mapFiles: MapFile[], task: Task): Promise<Opened> {
  task.progress(`Reading ${file.name}`);
  const { recipe, settings } = await readRecipeFrom(file);
  const { maps, used, notes } = await readNamedBy(recipe, mapFiles, task);
  task.signal.throwIfAborted();
  // A recipe that comes with its maps is meant as land, whatever is showing.
  const land = maps.size > 0 && { mesh: undefined, awaited: undefined };
  if (!land && store.state.mesh) requireSuitsMesh(file.name, recipe);
  blaming(file.name, () => store.open({ recipe, maps, sizeGiven: false, ...land }, settings));
  return { used: [file.name, ...used], notes };
}

function openAny(store: Store, files: File[], task: Task): Promise<Opened> {
  const meshFile = files.find(({ name }) => isMeshName(name));
  if (meshFile) return openMeshFile(store, meshFile, files, task);
  const mapFiles = mapFilesIn(files, store.state.maps);
  const recipeFile = files.find((file) => isRecipeFile(file) && !mapFiles.some(({ sidecar }) => sidecar === file));
  if (mapFiles.length > 0 && !recipeFile) return openMaps(store, mapFiles, task);
  return openRecipeFile(store, recipeFile ?? files[0], mapFiles, task);
}

async function openFiles(store: Store, files: File[], task: Task): Promise<void> {
  const { used, notes, buttons } = await openAny(store, files, task);
  const ignored = files.map(({ name }) => name).filter((name) => !used.includes(name));
  if (ignored.length > 0) {
    notes.push(
      `Opened ${used[0]}, and ignored ${listed(ignored)}. ` +
        'The viewer takes one recipe and one mesh or height map at a time, with the files that they name.',
    );
  }
  tellOfFiles(notes, buttons);
}

function askForAwaited({ state: { awaited } }: Store): void {
  if (!awaited) return dismiss('link');
  say(
    'link',
    `This link is for the mesh ${awaited.name}, which a link cannot hold. Open or drop that file again, and it gets the ` +
      "link's recipe and camera. Until then, the recipe is shown as a height field.",
    { buttons: { [`Open ${awaited.name}`]: chooseFiles } },
  );
}

/**
 * Returns a function that opens a mesh or a height map with the files that came with it, a recipe, or both. A recipe
 * alone applies to the mesh that is showing, if any. Whatever is opened next, file or not, outdates a file that is still
 * being read.
 */
export function createOpener(store: Store): (files: File[]) => void {
  store.watch(['opening'], () => fileLane.clear());
  store.watch(['awaited'], () => askForAwaited(store));
  askForAwaited(store);
  return (files) => void fileLane.run((task) => openFiles(store, files, task));
}
