import { describe, expect, test } from 'vitest';
import { createField, sampleHeight } from '../../src/index.js';
import { useGpu } from '../support/browser.js';

const run = useGpu();

/** The smallest layout, whose 13 levels snap the most often. */
const SMALL = { size: 256 };

/** Relief at every level, and no slope so steep that it overhangs in a picture. All tests share its shaders. */
function hills(center, layer = {}) {
  return {
    version: 1,
    seed: 4,
    grid: { size: 1024, extent: 3000, center },
    layers: [{ kind: 'fbm', wavelength: 40_000, amplitude: 3000, octaves: 14, ...layer }],
    look: { sunElevation: 6, water: { level: -4000 } },
  };
}

describe.each([
  ['at the origin', [0, 0]],
  ['10⁷ units out', [1e7, -1e7]],
])('%s', (_, center) => {
  test.each([
    ['the smallest layout', SMALL, 24],
    ['a million vertices', {}, 3],
  ])('no backdrop shows through the ground along a flight, with %s', async (_, options, frames) => {
    const counts = await run(
      async ({ flight }, recipe, options, frames) => {
        const scene = await flight.create(recipe, options);
        const counts = [];
        for (let frame = 0; frame < frames; frame++) {
          const camera = flight.cameraAlongFlight(scene, frame / frames, 0);
          flight.moveTo(scene, camera.eye);
          counts.push(flight.countMagenta(await flight.look(scene, camera, 288, 160)));
        }
        scene.destroy();
        return counts;
      },
      hills(center),
      options,
      frames,
    );
    expect(counts.map(({ underGround }) => underGround)).toEqual(Array(frames).fill(0));
    // The backdrop does show above the horizon, and the ground fills a good part of the picture.
    expect(Math.max(...counts.map(({ all }) => all))).toBeGreaterThan(1000);
    expect(Math.max(...counts.map(({ all }) => all))).toBeLessThan(0.6 * 256 * 160);
  });

  test('no drawn point jumps when a level snaps', async () => {
    const jumps = await run(
      async ({ flight, createField, amplitudeBound }, recipe, options) => {
        const scene = await flight.create(recipe, options);
        const { levels, half, step } = scene.layout;
        const jumps = [];
        for (let level = 0; level < levels - 1; level++) {
          // Ground of this level's own scale, so that it differs from the next by a good share of the bound.
          const cell = scene.layout.spacing * 2 ** level;
          const field = createField({
            ...recipe,
            layers: [{ kind: 'fbm', wavelength: 32 * cell, amplitude: cell, octaves: 3 }],
          });
          scene.setField(field);
          // Here the level snaps along both axes, and its window moves too.
          const [x, z] = recipe.grid.center.map((value) => (step * Math.round(value / cell / step) - 1) * cell);
          const seen = [];
          for (const side of [-1, 1]) {
            flight.moveTo(scene, [x + side * 1e-6 * cell, 0, z + side * 1e-6 * cell]);
            // From straight above, a pixel's depth is the height of one world point. The picture is a line that cuts a
            // corner of the level, and is long since a rasteriser may round vertices to a sixteenth of a pixel.
            for (const corner of [-1, 1]) {
              const eye = [x + corner * (half - 4) * cell, 40 * cell, z + corner * (half - 4) * cell];
              const camera = { eye, yaw: 0.75, pitch: Math.PI / 2, fieldOfView: 20 / 40 / 2048, near: cell };
              seen.push((await flight.look(scene, camera, 4096, 2)).depths);
            }
          }
          const jump = (before, after) =>
            before.reduce((most, depth, n) => Math.max(most, Math.abs(depth - after[n])), 0);
          jumps.push(Math.max(jump(seen[0], seen[2]), jump(seen[1], seen[3])) / amplitudeBound(field));
        }
        scene.destroy();
        return jumps;
      },
      hills(center),
      SMALL,
    );
    expect(jumps).toHaveLength(12);
    for (const jump of jumps) expect(jump).toBeLessThan(1e-4);
  });

  test('after a flight in strips, every level matches the reference, and the picture that of a fresh start', async () => {
    const result = await run(
      async ({ flight, createField }, recipe, options) => {
        const scene = await flight.create(recipe, options);
        const [x, z] = recipe.grid.center;
        const eyeAt = (x, z) => [x, scene.surfaceAt(x, z, 0) + 3, z];
        let eye;
        // Out and part of the way back, under a step of the finest level a frame.
        for (let frame = 0; frame < 40; frame++) {
          const along = 2.9 * (30 - Math.abs(frame - 30)) - 40;
          flight.moveTo(scene, (eye = eyeAt(x + along, z - 0.7 * along)));
        }
        const comparisons = await flight.compareLevels(scene, eye, 0, { nyquist: 4, fade: 2 });
        const camera = { eye, yaw: 1, pitch: 0.3, fieldOfView: 1.2, near: 0.1 };
        const flown = await flight.look(scene, camera, 128, 80);
        scene.setField(createField(recipe));
        flight.moveTo(scene, eye);
        const fresh = await flight.look(scene, camera, 128, 80);
        scene.destroy();
        return { comparisons, change: Math.max(...flown.data.map((value, n) => Math.abs(value - fresh.data[n]))) };
      },
      // Damping and the curve leave checkpoints, which the strips must bring too.
      {
        ...hills(center, { wavelength: 20_000, amplitude: 4000, damping: 0.1 }),
        curve: {
          points: [
            [-900, -800],
            [0, 0],
            [900, 1000],
          ],
        },
      },
      SMALL,
    );
    expect(result.comparisons).toHaveLength(13);
    expect(result.comparisons.filter(({ ok }) => !ok)).toEqual([]);
    expect(result.change).toBeLessThanOrEqual(2);
  });
});

test('no pixel of the lit picture jumps when a level snaps', async () => {
  const recipe = hills([0, 0], { amplitude: 6000 });
  // A shore runs through the origin.
  recipe.look.water.level = sampleHeight(createField(recipe), 0, 0);
  const changes = await run(
    async ({ flight }, recipe, options) => {
      const scene = await flight.create(recipe, options);
      const changes = [];
      for (const level of [0, 2, 5, 8]) {
        const at = -scene.layout.spacing * 2 ** level;
        const eye = [at, scene.floorAt(at, at, 0) - 4 * at, at];
        const pictures = [];
        for (const side of [-1e-6, 1e-6]) {
          flight.moveTo(scene, [at + side, eye[1], at + side], side > 0 ? 7 : 0);
          pictures.push(
            (await flight.look(scene, { eye, yaw: 2, pitch: 0.4, fieldOfView: 0.6, near: 0.1 }, 128, 80)).data,
          );
        }
        changes.push(Math.max(...pictures[0].map((value, n) => Math.abs(value - pictures[1][n]))));
      }
      scene.destroy();
      return changes;
    },
    recipe,
    SMALL,
  );
  for (const change of changes) expect(change).toBeLessThanOrEqual(2);
});

test('a still field computes only what comes into range, and an animated one follows the time', async () => {
  const result = await run(
    async ({ flight, createField }, still, moving, options) => {
      const scene = await flight.create(still, options);
      const { side, step } = scene.layout;
      const visit = (x, altitude, time) => flight.moveTo(scene, [x, scene.surfaceAt(x, 1, time) + altitude, 1], time);
      const computed = [visit(0.1, 1, 0), visit(0.2, 1, 5), visit(2.4, 1, 5)];
      scene.setField(createField(moving));
      computed.push(visit(2.4, 1, 5), visit(2.4, 1, 1e6));
      const comparisons = await flight.compareLevels(scene, [2.4, 0, 1], 1e6, { nyquist: 4, fade: 2 });
      computed.push(visit(2.4, 1000, 7));
      scene.destroy();
      return {
        computed,
        all: scene.vertices,
        level: side ** 2,
        strip: side * step,
        ok: comparisons.every(({ ok }) => ok),
      };
    },
    hills([0, 0]),
    hills([0, 0], { speed: 3 }),
    SMALL,
  );
  const { computed, all, level, strip, ok } = result;
  // From a height, the five finest levels would be smaller than pixels.
  expect(computed).toEqual([all, 0, strip, all, all, all - 5 * level]);
  expect(ok).toBe(true);
});

test('a level that carries nothing that moves is kept, and the shading still follows the time', async () => {
  const recipe = hills([0, 0]);
  recipe.layers.push({ kind: 'fbm', wavelength: 4, amplitude: 2, octaves: 1, speed: 3 });
  const result = await run(
    async ({ flight }, recipe, options) => {
      const scene = await flight.create(recipe, options);
      const eyeAt = (altitude) => [0, scene.surfaceAt(0, 0, 0) + altitude, 0];
      const [, low, high] = [1, 1, 300].map((altitude, time) => flight.moveTo(scene, eyeAt(altitude), time));
      const camera = { eye: eyeAt(300), yaw: 0, pitch: 1.5, fieldOfView: 0.1, near: 1 };
      const before = (await flight.look(scene, camera, 32, 32)).data;
      flight.moveTo(scene, camera.eye, 4);
      const after = (await flight.look(scene, camera, 32, 32)).data;
      scene.destroy();
      return {
        levels: low / scene.layout.side ** 2,
        high,
        changed: before.filter((value, n) => value !== after[n]).length,
      };
    },
    recipe,
    SMALL,
  );
  // Only the two finest levels carry a wavelength of 4, and from 300 up neither is drawn.
  expect(result).toMatchObject({ levels: 2, high: 0 });
  expect(result.changed).toBeGreaterThan(1000);
});

test('a place that is refused as too far out spoils no level', async () => {
  const result = await run(
    async ({ flight }, recipe, options) => {
      const scene = await flight.create(recipe, options);
      const home = [0, scene.surfaceAt(0, 0, 0), 0];
      flight.moveTo(scene, home);
      // The coarse levels can go there, and a fine one cannot.
      const refusal = await (async () => flight.moveTo(scene, [1e12, -1e5, 0]))().catch(({ message }) => message);
      flight.moveTo(scene, home);
      const comparisons = await flight.compareLevels(scene, home, 0, { nyquist: 4, fade: 2 });
      scene.destroy();
      return { refusal, wrong: comparisons.filter(({ ok }) => !ok).length };
    },
    hills([0, 0], { gain: 0.8 }),
    SMALL,
  );
  expect(result).toEqual({ refusal: expect.stringContaining('too far out'), wrong: 0 });
});

test('leaving out what hills hide changes no pixel, and drawing flat levels as fans moves none by a pixel', async () => {
  const [rough, flat] = await run(
    async ({ flight, createField }, recipes, options) => {
      const scene = await flight.create(recipes[0], options);
      const { geometry } = scene.surface;
      const results = [];
      for (const recipe of recipes) {
        scene.setField(createField(recipe));
        const views = [];
        for (let view = 0; view < 10; view++) {
          const [x, z] = [1e7 + 3701 * view, -911.3 * view];
          // The last eye is under the ground, where nothing may count as hidden.
          const eye = [x, scene.surfaceAt(x, z, 0) + (view < 9 ? 0.3 * 2.5 ** view : -20), z];
          const camera = {
            eye,
            yaw: 0.83 * view,
            pitch: 0.1 * (view % 3),
            roll: view % 2,
            fieldOfView: 0.7,
            near: 0.05,
          };
          flight.moveWith(scene, camera, 1.6, 0);
          geometry.everyTriangle = true;
          const all = (await flight.look(scene, camera, 128, 80)).depths;
          geometry.everyTriangle = false;
          const { depths } = await flight.look(scene, camera, 128, 80);
          views.push({
            changed: all.filter((depth, n) => depth !== depths[n]).length,
            strays: flight.countStrays(depths, all, 128),
            ground: all.filter(Number.isFinite).length,
            share: (await geometry.choice.count()) / flight.countInView(scene, camera, 1.6),
          });
        }
        results.push(views);
      }
      scene.destroy();
      return results;
    },
    [hills([0, 0], { amplitude: 9000 }), hills([0, 0], { wavelength: 60, amplitude: 8, octaves: 4 })],
    SMALL,
  );
  expect(rough.map(({ changed }) => changed)).toEqual(Array(10).fill(0));
  expect(flat.map(({ strays }) => strays)).toEqual(Array(10).fill(0));
  for (const { ground } of [...rough, ...flat]) expect(ground).toBeGreaterThan(1000);
  // From near the ground, under half of the chunks that the amplitude bound allows are drawn.
  expect(rough.slice(0, 4).reduce((sum, { share }) => sum + share, 0) / 4).toBeLessThan(0.5);
});

test('while time runs only what is seen is computed, and the picture is that of whole levels', async () => {
  const views = await run(
    async ({ flight, createField }, recipe, options) => {
      const scene = await flight.create(recipe, options);
      const views = [];
      // The last two fail if a level lacks the ground that casts the far shadows of the level below.
      for (const view of [0, 1, 2, 3, 4, 5, 6, 7, 36, 62]) {
        scene.setField(createField({ ...recipe, look: { ...recipe.look, sunAzimuth: (130 * view) % 360 } }));
        const time = 1e4 * (view + 1);
        const eye = [700 * view, scene.surfaceAt(700 * view, 3, time) + 5 + 30 * (view % 8), 3];
        const camera = { eye, yaw: 0.8 * view, pitch: 0.15, roll: 0.1 * (view % 8), fieldOfView: 0.5, near: 0.1 };
        // Other ground lies wherever the next frame does not write.
        flight.moveTo(scene, [eye[0], -1e5, eye[2]], time - 5e3);
        const seen = flight.moveWith(scene, camera, 1.6, time);
        const again = flight.moveWith(scene, camera, 1.6, time);
        const part = await flight.look(scene, camera, 128, 80);
        // With time stopped, turning round fills in the rest.
        const all = flight.moveWith(scene, { ...camera, yaw: camera.yaw + 3 }, 1.6, time);
        const whole = await flight.look(scene, camera, 128, 80);
        views.push({
          share: seen / all,
          again,
          changed: part.data.filter((value, n) => value !== whole.data[n]).length,
        });
      }
      scene.destroy();
      return views;
    },
    hills([0, 0], { amplitude: 9000, speed: 3 }),
    { size: 512 },
  );
  expect(views.map(({ changed, again }) => changed + again)).toEqual(Array(10).fill(0));
  // Shadows need ground towards the sun too, so the share depends on where that is.
  expect(Math.min(...views.map(({ share }) => share))).toBeLessThan(0.5);
  expect(Math.max(...views.map(({ share }) => share))).toBeLessThan(1);
});

const FINE = { kind: 'spectrum', noise: 'gradient', wavelengths: [4000, 9, 4], amplitudes: [300, 1.5, 0.6], speed: 1 };
const RIPPLES = { kind: 'waves', waves: [{ amplitude: 0.3, frequency: [0.1, -0.17], speed: 0.3 }] };
const MASK = { noise: 'gradient', wavelength: 11, range: [0, 0.004] };

test.each([
  ['a bare sum', [FINE, RIPPLES]],
  [
    'shaped layers',
    [
      RIPPLES,
      { ...FINE, rotation: 30 },
      { ...FINE, mask: MASK },
      { ...FINE, wavelengths: [3000, 2000, 7], damping: 0.01 },
    ],
  ],
])('from high up, shading gives back the slopes that the geometry lacks, for %s', async (_, layers) => {
  const recipe = { version: 1, layers };
  const [x, z, side, time] = [1e7, -3e6, 48, 5];
  const field = createField(recipe);
  const eye = [x, sampleHeight(field, x, z, { time }) + 600, z];
  const { data, depths } = await run(
    async ({ flight }, recipe, options, eye, side, time) => {
      const scene = await flight.create(recipe, options);
      const camera = { eye, yaw: 0, pitch: Math.PI / 2, fieldOfView: 2 * Math.atan(0.02), near: 1 };
      flight.moveWith(scene, camera, 1, time);
      const { data, depths } = await flight.look(scene, camera, side, side, 'normal');
      scene.destroy();
      return { data: [...data], depths: [...depths] };
    },
    recipe,
    SMALL,
    eye,
    side,
    time,
  );
  const heightAt = (x, z) => sampleHeight(field, x, z, { time, edge: 0 });
  const pixels = depths.map((depth, n) => {
    const [across, down] = [n % side, Math.floor(n / side)].map((at) => 0.02 * depth * ((2 * at + 1) / side - 1));
    const [px, pz] = [x + across, z + down];
    const normal = [
      heightAt(px - 1e-3, pz) - heightAt(px + 1e-3, pz),
      2e-3,
      heightAt(px, pz - 1e-3) - heightAt(px, pz + 1e-3),
    ];
    const levels = normal.map((part) => 127.5 * (1 + part / Math.hypot(...normal)));
    return { red: levels[0], error: Math.max(...levels.map((level, axis) => Math.abs(level - data[4 * n + axis]))) };
  });
  const reds = pixels.map(({ red }) => red);
  expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(80);
  // One level for the byte and its dither, and one for the slopes of the geometry.
  expect(Math.max(...pixels.map(({ error }) => error))).toBeLessThan(2);
});

test('a game drives it with its own camera, in fixed memory, and frees it all', async () => {
  const result = await run(
    async ({ flight, device, calls, submit, createField, createGpuClipmap }, recipe, options) => {
      const target = flight.createTarget(64, 64);
      const live = calls.live.size;
      const terrain = await createGpuClipmap(device, createField(recipe), {
        ...options,
        format: 'rgba8unorm',
        sky: false,
      });
      const draw = (x, up) => {
        const eye = Float64Array.of(x, terrain.sampleSurface(x, 0) + 400, 0);
        let view;
        submit(device, (encoder) => {
          flight.clearToMagenta(encoder, target);
          view = terrain.encode(encoder, {
            target,
            camera: { eye, forward: [0, 0, -2], up, fieldOfView: Math.PI / 2 },
          });
        });
        return view;
      };
      const corners = async () => {
        const { data } = await flight.readPicture(target);
        return [0, 63, 64 * 63, 64 * 64 - 1].map((pixel) => (data[4 * pixel + 1] === 0 ? 'backdrop' : 'ground'));
      };
      const { viewProjection } = draw(0);
      const upright = await corners();
      const before = { ...calls.counts };
      for (let frame = 0; frame < 12; frame++) draw(4 ** frame, [1, 0, 0]);
      const made = ['buffers', 'pipelines', 'readbacks'].map((name) => calls.counts[name] - before[name]);
      const rolled = await corners();
      const refusals = [
        () =>
          terrain.encode(device.createCommandEncoder(), { target, camera: { eye: [0, NaN, 0], forward: [0, 0, 1] } }),
        () => terrain.encode(device.createCommandEncoder(), { camera: { eye: [0, 0, 0], forward: [0, 0, 1] } }),
        () => createGpuClipmap(device, createField(recipe), { format: 'rgba8unorm', gate: false }),
        () => createGpuClipmap(device, createField(recipe)),
      ].map(async (attempt) => attempt());
      const messages = (await Promise.allSettled(refusals)).map(({ reason }) => `${reason?.name} ${reason?.message}`);
      terrain.destroy();
      const left = calls.live.size - live;
      target.destroy();
      return { upright, rolled, made, left, messages, viewProjection: [...viewProjection] };
    },
    hills([0, 0]),
    SMALL,
  );
  expect(result.upright).toEqual(['backdrop', 'backdrop', 'ground', 'ground']);
  expect(result.rolled).toEqual(['backdrop', 'ground', 'backdrop', 'ground']);
  const expected = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0.075, 0];
  result.viewProjection.forEach((value, n) => expect(value).toBeCloseTo(expected[n], 6));
  expect(result.made).toEqual([0, 0, 0]);
  expect(result.left).toBe(0);
  [/camera\.eye\[1\]/, /target is not a texture/, /need a gate/, /the options/].forEach((pattern, n) =>
    expect(result.messages[n]).toMatch(new RegExp(`^InputError .*${pattern.source}`)),
  );
});

test('verifying a flight reads what it draws from: wrapped, cropped, or with one vertex spoiled', async () => {
  const result = await run(
    async ({ flight, device, createField, verifyClipmap }, still, moving, options) => {
      const scene = await flight.create(still, options);
      const { side, spacing } = scene.layout;
      const refusal = await verifyClipmap(scene).catch(({ message }) => message);
      const eyeAt = (x, altitude = 3) => [x, scene.surfaceAt(x, -x, 0) + altitude, -x];
      // In steps so short that the windows wrap around.
      for (let x = 0; x <= 30; x += 2) flight.moveTo(scene, eyeAt(x));
      const whole = await verifyClipmap(scene);

      const spoil = (buffer, level, vertex, words) => {
        const [column, row] = scene.levels.store.slotOf(level, vertex);
        device.queue.writeBuffer(buffer, 4 * ((level * side + row) * side + column), words);
      };
      spoil(scene.levels.heights, 2, [11, -7], Float32Array.of(NaN));
      spoil(scene.levels.normals, 0, [41, -38], Int16Array.of(30_000, 0));
      const spoiled = await verifyClipmap(scene);

      // While time runs, only the part in view is computed, and the rest of each level is out of date.
      scene.setField(createField(moving));
      const camera = { eye: eyeAt(30, 500), yaw: 1, pitch: 0.1, fieldOfView: 0.8, near: 1 };
      flight.moveWith(scene, camera, 1, 0);
      flight.moveWith(scene, camera, 1, 500);
      const pending = verifyClipmap(scene);
      flight.moveWith(scene, { ...camera, eye: eyeAt(900, 500) }, 1, 900);
      const cropped = await pending;
      scene.destroy();
      return { refusal, whole, spoiled, cropped, all: scene.vertices, level: side ** 2, spacing };
    },
    hills([0, 0]),
    hills([0, 0], { speed: 3 }),
    SMALL,
  );
  const { refusal, whole, spoiled, cropped, all, level, spacing } = result;
  expect(refusal).toContain('nothing to verify');
  expect(whole).toMatchObject({ ok: true, vertices: all, levels: all / level });
  expect(spoiled).toMatchObject({
    ok: false,
    height: { level: 2, x: 44 * spacing, z: -28 * spacing },
    normal: { level: 0, x: 41 * spacing, z: -38 * spacing },
  });
  expect(cropped.ok).toBe(true);
  expect(cropped.levels).toBeLessThan(whole.levels);
  expect(cropped.vertices).toBeLessThan(cropped.levels * level);
});
