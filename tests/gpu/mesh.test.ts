import { describe, expect, test } from 'vitest';
import { amplitudeBound, createField, displaceField, subdivide, vertexNormals } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { boxOf } from '../../src/mesh/mesh.js';
import { DEFAULT_SPECTRUM, spectrumRecipe } from '../../src/mesh/spectrum.js';
import { useGpu } from '../support/browser.js';
import { largestDifference } from '../support/data.js';
import { asLists, referenceMesh, unwelded } from '../support/meshes.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';
import { EVERYTHING, SHAPELY } from '../support/recipes.js';

const run = useGpu();
const moved = ({ positions, indices }, scale, shift) => ({
  positions: positions.map((value) => value * scale + shift),
  indices,
});

async function errorsOf(mesh, recipe, options = {}, computed = recipe) {
  const field = createField(recipe);
  const expected = displaceField(mesh, field, { ...options, time: 1e6 });
  const actual = await run(
    async (kit, mesh, recipe, options) => {
      const displaced = await kit.createGpuMesh(kit.device, mesh, kit.createField({ version: 1, layers: [] }), options);
      displaced.setField(kit.createField(recipe));
      kit.submit(kit.device, (encoder) => displaced.encode(encoder, { time: 1e6 }));
      const { positions, normals } = await displaced.read();
      displaced.destroy();
      return { positions: [...positions], normals: [...normals] };
    },
    asLists(mesh),
    computed,
    { ...options, sourceEdge: options.sourceEdge && [...options.sourceEdge] },
  );
  // The positions are float32, measured from the mesh's centre.
  const rounding = 2 ** -23 * (boxOf(mesh.positions).diagonal / 2 + amplitudeBound(field));
  return {
    position: (largestDifference(actual.positions, expected.positions) - rounding) / amplitudeBound(field),
    normal: largestDifference(actual.normals, vertexNormals(expected, options.weld && { weld: true })),
  };
}

async function expectAgreement(...values) {
  const { position, normal } = await errorsOf(...values);
  expect(position).toBeLessThan(1e-4);
  expect(normal).toBeLessThan(1e-3);
}

describe('the GPU displaces as the CPU does', () => {
  const recipe = spectrumRecipe(DEFAULT_SPECTRUM);
  test.each(['peanut-graded', 'plane'])('for the %s, near and far', async (name) => {
    for (const shift of [0, 2e6]) await expectAgreement(moved(referenceMesh(name), 1, shift), recipe);
  });

  test('with unused vertices and faces of no area', async () =>
    expect((await errorsOf(referenceMesh('degenerate'), recipe)).position).toBeLessThan(1e-4));
  test('when welded', () => expectAgreement(unwelded(referenceMesh('peanut-graded')), recipe, { weld: true }));
  test.each([EVERYTHING, SHAPELY])('for a whole recipe (%#)', (whole) =>
    expectAgreement(moved(sphere(4), 15, 1e5), whole),
  );
  test('with the gate off', () => expectAgreement(referenceMesh('peanut'), recipe, { gate: false }));

  test('for a small patch of a wide mesh', () => {
    const { positions, indices } = referenceMesh('plane');
    return expectAgreement({ positions: Float64Array.of(...positions, 20, 20, 20), indices }, recipe);
  });

  test('adding only what the source could not hold', () => {
    const { sourceEdge, ...fine } = subdivide(referenceMesh('peanut'), { sourceEdge: true });
    return expectAgreement(fine, recipe, { sourceEdge });
  });

  test('for craters, with a weight at each vertex', () => {
    const mesh = sphere(5);
    const weights = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => mesh.positions[3 * vertex] ** 2);
    return expectAgreement(
      mesh,
      { version: 1, layers: [{ kind: 'craters', sizes: [0.3, 1], density: 1 }] },
      { weights },
    );
  });

  test('and a wrong seed is caught', async () =>
    expect((await errorsOf(referenceMesh('peanut'), recipe, {}, { ...recipe, seed: 1 })).position).toBeGreaterThan(
      0.01,
    ));
});

describe('the picture of a mesh', () => {
  const base = spectrumRecipe({ wavelengths: [1, 0.25, 0.15], amplitudes: [0.03, 0.014, 0.009] }, 'gradient');
  const draw = (mesh, mode, look = { shadows: false }, layers = base.layers) =>
    run(
      (kit, recipe, options) => kit.draw(recipe, options),
      { ...base, layers, look: { ...base.look, ...look } },
      { mesh: asLists(mesh), mode, width: 160, height: 160, orbit: { distance: 1.8 } },
    );

  test('is alike for a coarse and a fine sphere, and not when shading adds nothing', async () => {
    const fine = await draw(sphere(6), 'lit');
    const [shaded, bare] = [await draw(sphere(4), 'lit'), await draw(sphere(4), 'geometry')].map((picture) =>
      pictureDistance(picture, fine),
    );
    expect(shaded).toBeLessThan(1.5);
    expect(bare).toBeGreaterThan(3 * shaded);
    // The fine sphere carries every octave, so shading has nothing to add there.
    expect(pictureDistance(fine, await draw(sphere(6), 'geometry'))).toBe(0);
  });

  test('shows the gate, and the mesh before displacement', async () => {
    const middle = async (levels) => pixelAt(await draw(sphere(levels), 'gate'), 80, 80)[1];
    expect(await middle(6)).toBeGreaterThan(3 * (await middle(3)));
    expect(pictureDistance(await draw(sphere(5), 'before'), await draw(sphere(5), 'lit', undefined, []))).toBeLessThan(
      0.05,
    );
  });

  test('has the shadow that one part casts on another', async () => {
    // A small roof above a floor, seen from the side, under a sun straight overhead.
    const square = (half, y) => [-half, y, -half, -half, y, half, half, y, -half, half, y, half];
    const mesh = { positions: [...square(1, 0), ...square(0.3, 0.8)], indices: [0, 1, 2, 1, 3, 2, 4, 5, 6, 5, 7, 6] };
    const floor = async (shadows) => {
      const recipe = { version: 1, layers: [], look: { ...base.look, sunElevation: 90, shadows } };
      return pixelAt(
        await run((kit, recipe, options) => kit.draw(recipe, options), recipe, {
          mesh,
          orbit: { target: [0, 0, 0], pitch: 0.6 },
        }),
        48,
        32,
      )[0];
    };
    expect(await floor(true)).toBeLessThan(0.5 * (await floor(false)));
  });
});
