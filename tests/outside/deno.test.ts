// Deno's WebGPU is wgpu, as Firefox's is. It shares no code with Dawn, on which all the other tests run.
import { describe, expect, test } from 'vitest';
import {
  amplitudeBound,
  createField,
  displaceField,
  presets,
  sampleHeight,
  sampleNormal,
  vertexNormals,
} from '../../dist/index.js';
import { largestDifference } from '../support/data.js';
import { asLists, referenceMesh } from '../support/meshes.js';
import { graininess, pictureDistance } from '../support/pictures.js';
import { CURVE, EVERYTHING, fbm, NOISES, recipeOf, SHAPELY, SHAPES } from '../support/recipes.js';
import { useRuntimes } from './support/runtimes.js';

const { onDeno, onDawn } = useRuntimes();

/** The promises of docs/accuracy.md: for heights, as shares of the amplitude bound, and for packing a normal. */
const [PLAIN, SHAPED, PACKING] = [1e-5, 1e-4, 6.7e-5];

const PLACES = [
  { time: 12.5, center: [0, 0] },
  { time: 1e6, center: [2e7, -2e7] },
];

async function computeGrids(kit, recipes, options, places) {
  const grids = [];
  for (const recipe of recipes) {
    const grid = await kit.createGpuGrid(kit.device, kit.createField(recipe), options);
    for (const place of places) {
      kit.submit((encoder) => grid.encode(encoder, place));
      grids.push({ recipe, ...place, columns: grid.columns, rows: grid.rows, ...(await grid.read()) });
    }
    grid.destroy();
  }
  return grids;
}

/** Compares every `stride`-th vertex of each recipe's own grid with the reference, near and far. */
async function expectAgreement(recipes, share, stride = 1) {
  const grids = await onDeno(computeGrids, recipes, {}, PLACES);
  expect(grids).toHaveLength(recipes.length * PLACES.length);
  for (const { recipe, time, center, columns, rows, heights, normals } of grids) {
    const field = createField(recipe);
    const spacing = field.recipe.grid.extent / (columns - 1);
    const errors = { height: 0, normal: 0 };
    for (let at = 0; at < columns * rows; at += stride) {
      const x = center[0] + ((at % columns) - (columns - 1) / 2) * spacing;
      const z = center[1] + (Math.floor(at / columns) - (rows - 1) / 2) * spacing;
      const normal = sampleNormal(field, x, z, { time }).map((part, axis) => part - normals[3 * at + axis]);
      errors.height = Math.max(errors.height, Math.abs(heights[at] - sampleHeight(field, x, z, { time })));
      errors.normal = Math.max(errors.normal, Math.hypot(...normal));
    }
    const tolerance = share * amplitudeBound(field);
    const where = JSON.stringify({ recipe, time });
    expect(errors.height, where).toBeLessThanOrEqual(tolerance);
    expect(errors.normal, where).toBeLessThanOrEqual((Math.SQRT2 * tolerance) / spacing + PACKING);
  }
}

const resized = (recipe, size) => ({ ...recipe, grid: { ...recipe.grid, size } });

describe('on Deno, a grid matches the reference', () => {
  test('for every preset', () =>
    expectAgreement(
      Object.values(presets).map((recipe) => resized(recipe, 129)),
      SHAPED,
      5,
    ));

  test('for every noise and kind of layer', () =>
    expectAgreement([...NOISES.map((noise) => recipeOf([fbm(noise)])), EVERYTHING], PLAIN));

  test('for every shape', () => {
    const shapes = Object.values(SHAPES).map((shape) => recipeOf([fbm('gradient', shape)]));
    return expectAgreement([...shapes, recipeOf([fbm('value')], { curve: CURVE }), SHAPELY], SHAPED);
  });

  test('at a size that takes the kernels for large grids', () =>
    expectAgreement([resized(presets.highlands, 515), resized(presets.alpine, 515)], SHAPED, 101));

  test('for a recipe with no layers', () => expectAgreement([recipeOf([])], PLAIN));
});

test('on Deno, a mesh is displaced as on the CPU', async () => {
  const { positions, indices } = referenceMesh('peanut-graded');
  const mesh = { positions: positions.map((value) => 15 * value), indices };
  const recipes = [EVERYTHING, SHAPELY, recipeOf([])];
  const results = await onDeno(
    async (kit, mesh, recipes) => {
      const results = [];
      for (const recipe of recipes) {
        const displaced = await kit.createGpuMesh(kit.device, mesh, kit.createField(recipe));
        kit.submit((encoder) => displaced.encode(encoder, { time: 3 }));
        results.push(await displaced.read());
        displaced.destroy();
      }
      return results;
    },
    asLists(mesh),
    recipes,
  );
  const rounding = 2 ** -22 * Math.max(...mesh.positions.map(Math.abs));
  for (const [index, recipe] of recipes.entries()) {
    const field = createField(recipe);
    const expected = displaceField(mesh, field, { time: 3 });
    const { positions, normals } = results[index];
    expect(largestDifference(positions, expected.positions)).toBeLessThan(SHAPED * amplitudeBound(field) + rounding);
    expect(largestDifference(normals, vertexNormals(expected))).toBeLessThan(1e-3);
  }
});

test("on Deno, a frame of a flight is Dawn's picture", async () => {
  const draw = async (kit, recipes, frame) => {
    const pictures = [];
    for (const recipe of recipes) pictures.push(await kit.drawFlight(recipe, frame));
    return pictures;
  };
  const camera = { eye: [300, 900, 1500], forward: [0, -0.4, -1] };
  const values = [[presets.alpine, recipeOf([])], { width: 128, height: 72, size: 256, camera, time: 2 }];
  const [pictures, expected] = await Promise.all([onDeno(draw, ...values), onDawn(draw, ...values)]);
  expect(graininess(pictures[0])).toBeGreaterThan(1.5);
  for (const index of [0, 1]) expect(pictureDistance(pictures[index], expected[index])).toBeLessThan(0.5);
});
