import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';

const run = useGpu();

function eroded(seed) {
  return {
    version: 1,
    seed,
    grid: { size: 48, extent: 4000 },
    layers: [
      { kind: 'fbm', wavelength: 2000, amplitude: 200, octaves: 3 },
      { kind: 'erosion', cell: 60, roughness: 0 },
    ],
  };
}

test('after prefetch, a grid computes no erosion for another field and place, and matches the reference', async () => {
  const result = await run(
    async ({ Erosion, createField, createGpuGrid, device, submit, verifyGrid }, recipes) => {
      const [first, field] = recipes.map((recipe) => createField(recipe));
      const grid = await createGpuGrid(device, first);
      const center = [3e6, -1e6];
      const refusal = await grid.prefetch({ centre: center }).catch(({ message }) => message);
      const stopped = await grid.prefetch({ field, signal: AbortSignal.abort() }).catch(({ name }) => name);
      await grid.prefetch({ field, center });
      const { keep } = Erosion.prototype;
      let runs = 0;
      Erosion.prototype.keep = function (...values) {
        runs++;
        keep.apply(this, values);
      };
      grid.setField(field);
      submit(device, (encoder) => grid.encode(encoder, { center }));
      const { ok } = await verifyGrid(grid);
      const prefetched = runs;
      submit(device, (encoder) => grid.encode(encoder, { center: [-3e6, 0] }));
      const elsewhere = { ok: (await verifyGrid(grid)).ok, computed: runs > 0 };
      Erosion.prototype.keep = keep;
      grid.destroy();
      return { refusal, stopped, ok, prefetched, elsewhere };
    },
    [eroded(1), eroded(2)],
  );
  expect(result).toEqual({
    refusal: expect.stringContaining('"center"'),
    stopped: 'AbortError',
    ok: true,
    prefetched: 0,
    elsewhere: { ok: true, computed: true },
  });
});

test('a flight that outruns its ground gets coarser little by little, shows no backdrop, and ends whole', async () => {
  const result = await run(async ({ Erosion, flight, supplyInSlices, verifyClipmap }, recipe) => {
    const scene = await flight.create(recipe, { size: 256, spacing: 20 });
    let open = Promise.resolve();
    scene.lookAhead((...request) => open.then(() => supplyInSlices(...request)));
    const { keep } = Erosion.prototype;
    let [inFrame, runsInFrames] = [false, 0];
    Erosion.prototype.keep = function (...values) {
      runsInFrames += inFrame;
      keep.apply(this, values);
    };
    const frameAt = (x, computed = false) => {
      inFrame = true;
      scene.refine(0.05);
      const camera = { eye: [x, scene.floorAt(x, 0, 0) + 60, 0], yaw: 1, pitch: 0.3, fieldOfView: 1, near: 2 };
      scene.follow(camera, 2, 0);
      if (computed) flight.moveTo(scene, camera.eye);
      inFrame = false;
      return camera;
    };
    const settleAt = async (x) => {
      do await new Promise((resolve) => setTimeout(resolve, 5));
      while (frameAt(x) && scene.coarseness > 0);
    };
    const gaps = [];
    const lookFrom = async (camera) =>
      gaps.push(flight.countMagenta(await flight.look(scene, camera, 96, 48)).underGround);

    // The coarsest level has none to stand in for it.
    while (frameAt(1e6) && scene.waiting) await new Promise((resolve) => setTimeout(resolve));
    await lookFrom(frameAt(1e6, true));
    const atFirst = scene.coarseness;
    await settleAt(1e6);
    let resume;
    open = new Promise((resolve) => (resume = resolve));
    const altitudes = [];
    for (let x = 1e6; x < 1e6 + 8000; x += 40) {
      const camera = frameAt(x, x % 400 === 0);
      altitudes.push(scene.coarseness / scene.layout.rim);
      if (x % 2000 === 0) await lookFrom(camera);
    }
    resume();
    await settleAt(1e6 + 8000);
    frameAt(1e6 + 8000, true);
    const { ok, levels } = await verifyClipmap(scene);
    Erosion.prototype.keep = keep;
    scene.destroy();
    return { atFirst, altitudes, gaps, runsInFrames, ok, missing: scene.layout.levels - levels };
  }, eroded(3));
  const { atFirst, altitudes, ...rest } = result;
  expect(rest).toEqual({ gaps: [0, 0, 0, 0, 0], runsInFrames: 0, ok: true, missing: 0 });
  expect(atFirst).toBeGreaterThan(0);
  expect(altitudes[0]).toBe(0);
  expect(altitudes.at(-1)).toBeGreaterThan(1);
  // Level l comes and goes between 2ˡ⁻¹ and 2ˡ rims.
  const levels = altitudes.map((altitude) => Math.log2(Math.max(0.5, altitude)));
  expect(Math.max(...levels.slice(1).map((level, frame) => Math.abs(level - levels[frame])))).toBeLessThan(0.5);
});

test('a clipmap says that it is refining, and is whole at once where it has prefetched', async () => {
  const refining = await run(async ({ createField, createGpuClipmap, device, flight, submit }, recipe) => {
    const terrain = await createGpuClipmap(device, createField(recipe), {
      format: 'rgba8unorm',
      size: 256,
      spacing: 20,
    });
    const target = flight.createTarget(16, 8);
    const refiningAt = (x) => {
      submit(device, (encoder) =>
        terrain.encode(encoder, { target, camera: { eye: [x, 300, 0], forward: [1, 0, 0] } }),
      );
      return terrain.refining;
    };
    const before = refiningAt(1e6);
    await terrain.prefetch({ center: [2e6, 0] });
    const after = refiningAt(2e6);
    for (const each of [terrain, target]) each.destroy();
    return [before, after];
  }, eroded(4));
  expect(refining).toEqual([true, false]);
});
