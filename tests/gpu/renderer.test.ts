import { describe, expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { fbm, recipeOf } from '../support/recipes.js';

const run = useGpu();

const hills = (noise, look) =>
  recipeOf([fbm(noise, { wavelength: 1, amplitude: 0.2 })], { grid: { size: 130, extent: 2 }, look });

describe.each(['grid', 'flight', 'mesh'])('a %s', (kind) => {
  test('once prepared compiles nothing more, for a new noise, look and view too', async () => {
    const compiled = await run(
      async ({ createScene, Renderer, flight, calls, device, submit, createField, orbitCamera }, kind, recipes) => {
        const scene = await createScene(kind, recipes[0]);
        const renderer = new Renderer({ device, format: 'rgba8unorm', samples: 1 });
        const target = flight.createTarget(16, 16);
        const compiled = [];
        for (const [index, style] of [{}, { mode: 'normal', samples: 4 }].entries()) {
          const field = createField(recipes[index]);
          await renderer.prepare(scene, style, field);
          const before = calls.counts.pipelines;
          scene.setField(field);
          submit(device, (encoder) =>
            renderer.frame(encoder, target, scene, 0, { ...style, camera: orbitCamera(scene.home) }),
          );
          compiled.push(calls.counts.pipelines - before);
        }
        for (const each of [scene, renderer, target]) each.destroy();
        return compiled;
      },
      kind,
      [hills('gradient', { shadows: false, occlusion: false }), hills('value', { shadows: true, occlusion: true })],
    );
    expect(compiled).toEqual([0, 0]);
  });

  test.each([1, 4])('drawn in stripes with %i samples is the picture drawn whole', async (samples) => {
    const [whole, first, striped] = await run(
      async ({ createScene, Renderer, flight, device, submit, orbitCamera }, kind, recipe, samples) => {
        const scene = await createScene(kind, recipe);
        const options = { samples, mode: 'normal', camera: orbitCamera(scene.home) };
        const draw = async (stripes) => {
          const renderer = new Renderer({ device, format: 'rgba8unorm', samples: 1 });
          const target = flight.createTarget(48, 40);
          for (const rows of stripes)
            submit(device, (encoder) => renderer.frame(encoder, target, scene, 0, { ...options, rows }));
          const { data } = await flight.readPicture(target);
          for (const each of [renderer, target]) each.destroy();
          return [...data];
        };
        const pictures = [
          await draw([undefined]),
          await draw([[0, 13]]),
          await draw([
            [0, 13],
            [13, 14],
            [14, 27],
            [27, 40],
          ]),
        ];
        scene.destroy();
        return pictures;
      },
      kind,
      hills('value', { shadows: true, occlusion: true }),
      samples,
    );
    expect(new Set(whole).size).toBeGreaterThan(50);
    expect(striped).toEqual(whole);
    expect(first).toEqual(whole.map((value, at) => (at < 4 * 48 * 13 ? value : 0)));
  });
});
