// The generated shapes that stand in for a mesh's file, each with a recipe of its own.
import type { RecipeInput } from '../recipe/schema.js';
import { asteroidRecipe, asteroidShape } from './asteroid.js';
import { rubblePileRecipe, rubblePileShape } from './bodies/rubble-pile.js';
import type { Geometry } from './mesh.js';

export const meshScenes = {
  asteroid: { shape: asteroidShape, recipe: () => asteroidRecipe },
  'rubble-pile': { shape: rubblePileShape, recipe: rubblePileRecipe },
} satisfies Record<string, { shape(): Geometry; recipe(): RecipeInput }>;

export type MeshSceneName = keyof typeof meshScenes;

export const meshSceneNames = Object.keys(meshScenes) as MeshSceneName[];

export function isMeshScene(name: string | null | undefined): name is MeshSceneName {
  return meshSceneNames.some((each) => each === name);
}
