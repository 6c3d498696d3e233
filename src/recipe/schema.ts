import * as z from 'zod';
import { bodySchema } from './body.js';
import { hinted } from './hints.js';
import { layerSchema } from './layers/registry.js';
import { limits } from './limits.js';
import { lookSchema } from './look.js';
import { materialsSchema } from './materials.js';
import { scatterSchema } from './scatter.js';
import { validate } from './validate.js';
import { curve, gate, gridSize, length, place, real, seed } from './values.js';

export const gridSchema = z.strictObject({
  size: hinted(gridSize.default(1024), 'Vertices along a side. More give the same land in finer detail.'),
  extent: hinted(length.default(1023), 'The width of the land, from the first column to the last.'),
  center: hinted(place.default([0, 0]), 'The place at the middle of the grid: x runs east, and z south.'),
});

export const recipeSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1, { error: 'This release reads "version": 1; a higher one needs a newer terrawave.' }),
  seed: hinted(seed.default(0), 'Another number gives other land of the same kind.'),
  timeScale: hinted(real.default(1), 'How fast the land moves. 0 holds it still.', {
    slider: [0, 4],
    applies: (_, { moving }) => moving,
  }),
  grid: hinted(gridSchema.prefault({}), 'The part of the land that is computed, and how finely.'),
  gate: hinted(gate.prefault({}), 'Leaves detail that is too fine for the mesh to shading, so that it cannot alias.'),
  period: hinted(length.optional(), 'Makes the land repeat over this length, so that one map tiles.', {
    start: (_, { width }) => width,
    applies: (_, { subject }) => subject !== 'mesh',
  }),
  layers: hinted(
    z.array(layerSchema).max(limits.layers),
    'What makes up the land. Each acts on the ground of those before it.',
  ),
  curve: hinted(curve.optional(), 'Reshapes the heights, after all the layers.'),
  materials: materialsSchema,
  look: hinted(lookSchema.optional(), 'Colours, sky, sun and water. They change no height.'),
  scatter: scatterSchema,
  body: hinted(bodySchema.optional(), 'Makes a mesh a small body: rounded, with smooth ponds and boulders.', {
    applies: (_, { subject }) => subject === 'mesh',
  }),
});

const versionSchema = recipeSchema.pick({ version: true });

/** A recipe as written, where keys with defaults may be left out. */
export type RecipeInput = z.input<typeof recipeSchema>;

/** A checked recipe with every default filled in. */
export type Recipe = z.output<typeof recipeSchema>;

/** Checks a recipe and returns a copy with its defaults filled in. */
export function parseRecipe(recipe: unknown): Recipe {
  // A later version may have keys that this one lacks, and they are no misspellings.
  const { version } = (recipe ?? {}) as { version?: unknown };
  if (version !== undefined) validate(versionSchema, { version }, 'the recipe');
  return validate(recipeSchema, recipe, 'the recipe');
}
