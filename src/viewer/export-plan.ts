// What Download makes of a state, and the command that makes the same file.
import type { BakeOptions } from '../io/bake/bake.js';
import { listed } from '../io/mesh/names.js';
import { rubbleRecipe } from '../mesh/bodies/rubble-pile.js';
import { boxOf } from '../mesh/mesh.js';
import { isMeshScene, meshScenes } from '../mesh/scenes.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import { commandLine, pathArgument } from './command-line.js';
import { recipeFileName, stemFor, timeOf } from './export-names.js';
import { planTerrain } from './export-terrain.js';
import { usualRelief } from './opening.js';
import { isVariantOf } from './preset-match.js';
import { subdividedOf, type MeshChoice, type State } from './state.js';
import { lackingIn } from './subdivision.js';

export { recipeFileName };

export interface ExportPlan {
  /** The file's name. */
  readonly name: string;
  readonly recipe: Recipe;
  /** In seconds. */
  readonly time: number;
  readonly work:
    | { readonly mesh: MeshChoice }
    | { readonly mesh?: undefined; readonly rasters: Rasters; readonly options: BakeOptions };
  readonly command: string;
  /** The name under which the command expects the saved recipe, unless it can do without. */
  readonly recipeFile?: string;
  /** The height maps that the command expects in its folder. */
  readonly inputs?: readonly string[];
  /** What the file holds, in a line. */
  readonly summary: string;
  /** What the picture shows and the file will lack. */
  readonly lacks?: string;
  /** Why the viewer cannot make this file. */
  readonly refusal?: string;
}

function planMesh(state: State, mesh: MeshChoice): ExportPlan {
  const { recipe, field } = state;
  const { time, when } = timeOf(state);
  const name = `${stemFor(state)}.${state.exportChoices.meshFormat}`;
  const { diagonal } = boxOf(mesh.model.positions);
  const usual = parseRecipe(isMeshScene(mesh.name) ? meshScenes[mesh.name].recipe() : usualRelief(diagonal));
  const isUsual = isVariantOf(usual, recipe);
  const rubble = !isUsual && recipe.body !== undefined && isVariantOf(parseRecipe(rubbleRecipe(diagonal)), recipe);
  const recipeFile = isUsual || rubble ? undefined : recipeFileName(state);
  const command = commandLine(['displace', pathArgument(mesh.name)], name, {
    recipe: recipeFile && pathArgument(recipeFile),
    rubble,
    seed: !recipeFile && recipe.seed !== usual.seed && recipe.seed,
    'target-edge': mesh.targetEdge !== 0 && mesh.targetEdge,
    // With neither flag, the command would subdivide a mesh that is to be rounded.
    levels: mesh.targetEdge === 0 && recipe.body?.round && 0,
    'only-missing': mesh.onlyMissing,
    repair: mesh.printing?.repair,
    'keep-flat': mesh.printing?.keepFlat?.join() || undefined,
    'keep-material': mesh.printing?.keepMaterials,
    'keep-faces': mesh.printing?.keepFaces?.join() || undefined,
    time: time !== 0 && time,
  });
  const subdivided = subdividedOf(state);
  const lacking = subdivided && lackingIn(subdivided, field);
  const [vertices, triangles] = subdivided ? [subdivided.vertices, subdivided.rings.indices.length / 3] : [];
  const boulders = subdivided?.boulders
    ? `, and ${subdivided.boulders.faces.length.toLocaleString('en')} boulders`
    : '';
  const mend = lacking?.edge
    ? `A target edge of ${lacking.edge} keeps all of it.`
    : 'A shorter target edge keeps more.';
  return {
    name,
    recipe,
    time,
    work: { mesh },
    command,
    recipeFile,
    summary: subdivided
      ? `${vertices?.toLocaleString('en')} vertices, ${triangles?.toLocaleString('en')} triangles${boulders}${when}`
      : 'The mesh is being subdivided',
    lacks:
      lacking && `The lit view shades detail that the file lacks in whole or in part: ${lacking.wavelengths}. ${mend}`,
  };
}

/** A clause to follow "This command makes the same file". */
export function describeInputs({ inputs = [] }: ExportPlan): string {
  return inputs.length > 0 ? `, in a folder with ${listed(inputs)}` : '';
}

/** Throws an InputError where the chosen size is none that a grid can have. */
export function planExport(state: State): ExportPlan {
  return state.mesh ? planMesh(state, state.mesh) : planTerrain(state);
}
