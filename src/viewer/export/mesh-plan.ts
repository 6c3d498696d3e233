// The plan for a download of a displaced mesh.
import { rubbleRecipe } from '../../mesh/bodies/rubble-pile.js';
import { boxOf } from '../../mesh/mesh.js';
import { isMeshScene, meshScenes } from '../../mesh/scenes.js';
import { parseRecipe } from '../../recipe/schema.js';
import { commandLine, pathArgument } from '../command-line.js';
import { usualRelief } from '../opening.js';
import { isVariantOf } from '../preset-match.js';
import { subdividedOf, type MeshChoice, type State } from '../state.js';
import { lackingIn } from '../subdivision.js';
import { recipeFileName, stemFor, timeOf } from './names.js';
import type { ExportPlan } from './plan.js';

export function planMesh(state: State, mesh: MeshChoice): ExportPlan {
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
