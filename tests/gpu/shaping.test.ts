import { describe, expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { fbm, recipeOf } from '../support/recipes.js';
import { shadingError, X, Z } from '../support/shading-error.js';
import { shapesAbout } from '../support/shaped.js';

const run = useGpu();
const FAR = [2e7 + 0.3, -2e7];

const shapedAbout = (center, scale) =>
  recipeOf([fbm('gradient'), ...shapesAbout(center, scale)], { grid: { size: [81, 70], extent: 40, center } });

test('shaped land matches the reference far out, at a later time too, and a window has the bits of the whole', async () => {
  const { comparisons, same, bound } = await run(async (kit, recipe) => {
    const field = kit.createField(recipe, { rasters: kit.RASTERS });
    const window = { column: 13, row: 21, columns: 50, rows: 9 };
    const [whole, part] = await Promise.all(
      [{}, { window }].map((options) => kit.createGpuGrid(kit.device, field, options)),
    );
    const comparisons = [];
    for (const time of [0, 3]) {
      for (const grid of [whole, part]) kit.submit(kit.device, (encoder) => grid.encode(encoder, { time }));
      comparisons.push(await kit.verifyGrid(whole));
    }
    const [all, some] = await Promise.all([whole.read(), part.read()]);
    for (const grid of [whole, part]) grid.destroy();
    const same = some.heights.every(
      (height, at) => height === all.heights[(21 + Math.floor(at / 50)) * 81 + 13 + (at % 50)],
    );
    return { comparisons, same, bound: kit.amplitudeBound(field) };
  }, shapedAbout(FAR));
  for (const comparison of comparisons) {
    expect(comparison, JSON.stringify(comparison)).toMatchObject({ ok: true });
    expect(comparison.height.tolerance).toBeLessThanOrEqual(1e-4 * bound);
  }
  expect(same).toBe(true);
});

test('every level of a flight over it matches the reference, and its memory is freed', async () => {
  const { result, leaked } = await run(
    async ({ flight, verifyClipmap, createField, RASTERS, ClipmapScene, gpu, calls }, recipe, [x, z]) => {
      const before = calls.live.size;
      const scene = await ClipmapScene.create(gpu, createField(recipe, { rasters: RASTERS }), { size: 64 });
      for (const step of [0, 9]) flight.moveTo(scene, [x + step, 20, z]);
      const result = await verifyClipmap(scene);
      scene.destroy();
      return { result, leaked: calls.live.size - before };
    },
    shapedAbout(FAR, 4),
    FAR,
  );
  expect(result.levels).toBeGreaterThan(3);
  expect(result, JSON.stringify(result)).toMatchObject({ ok: true });
  expect(leaked).toBe(0);
});

describe.each(['grid', 'flight'])('the shading of a %s', (kind) => {
  const fine = fbm('gradient', { wavelength: 7, amplitude: 2, octaves: 1, speed: 0 });
  /** The picture spans this mask's soft edge. */
  const site = {
    kind: 'level',
    height: 0,
    blend: 'replace',
    mask: { center: [X + 500, Z], radius: 400, feather: 300 },
  };
  const gentle = { kind: 'waves', waves: [{ amplitude: 3, frequency: [0.001, 0] }] };
  const layers = [
    gentle,
    fine,
    site,
    { kind: 'stamp', shape: 'hill', center: [X, Z], radius: 5, height: 1.5 },
    { kind: 'heightmap', source: 'hills', center: [X, Z], extent: 100, range: [0, 2] },
    { ...fine, seed: 5, mask: { slope: [0, 80], length: 40, range: [0, 0.5] } },
    { ...fine, seed: 6, mask: { slope: [60, 80], length: 40 } },
  ];

  test('has what the geometry lacks of shapes and maps, and of noise only what the layers above leave', async () => {
    const errorFrom = await shadingError(run, kind, { layers });
    expect(errorFrom({ layers })).toBeLessThan(3);
    for (const index of [2, 3, 4, 5])
      expect(errorFrom({ layers: layers.with(index, { ...layers[index], muted: true }) })).toBeGreaterThan(6);
  });
});
