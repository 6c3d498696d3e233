// Fine ground, in the view of its colours. One scene serves all, since its shader takes seconds to compile.
import { expect, test } from 'vitest';
import { parseColor } from '../../src/recipe/palettes.js';
import { useGpu } from '../support/browser.js';
import { mean } from '../support/data.js';
import { graininess, pictureDistance } from '../support/pictures.js';
import { recipeOf } from '../support/recipes.js';

const run = useGpu();

const [SIDE, COLOR] = [64, '#807060'];
const SURFACES = ['grass', 'rock', 'scree', 'sand', 'snow'];

/** Level ground, or one flank of a long wave, which is a plane with this slope along x around the origin. */
const land = (surface, { slope = 0, more = [], look } = {}) =>
  recipeOf([{ kind: 'waves', waves: [{ amplitude: (slope * 1e5) / (2 * Math.PI), frequency: [1e-5, 0] }] }], {
    grid: { size: 5, extent: 2000 },
    materials: [{ name: 'ground', color: COLOR, surface }, ...more],
    look: { shadows: false, occlusion: false, ...look },
  });

/** Square on to that plane, with pixels of this width, and moved `shift` along z. */
function draw(recipe, pixel, { slope = 0, shift = 0 } = {}) {
  const [distance, angle] = [20 * SIDE * pixel, Math.atan(slope)];
  const eye = [-distance * Math.sin(angle), distance * Math.cos(angle), shift];
  const camera = { eye, yaw: -Math.PI / 2, pitch: Math.PI / 2 - angle, fieldOfView: 0.05, near: distance / 10 };
  return run(
    async (kit, recipe, options) => {
      const scene = (globalThis.nearScene ??= await kit.createScene('grid', recipe));
      scene.setField(kit.createField(recipe));
      const picture = await kit.snapshot({ device: kit.device, format: 'rgba8unorm', samples: 1 }, scene, options);
      return { ...picture, data: [...picture.data] };
    },
    recipe,
    { width: SIDE, height: SIDE, camera, mode: 'color' },
  );
}

const greensOf = ({ data }) => data.filter((_, at) => at % 4 === 1);
const spreadOf = (picture) => Math.max(...greensOf(picture)) - Math.min(...greensOf(picture));

/** Of several places, since one picture holds few of the largest blocks. */
async function greensAround(recipe, pixel) {
  const greens = [];
  for (let shift = -800; shift <= 800; shift += 200) greens.push(...greensOf(await draw(recipe, pixel, { shift })));
  return greens;
}

function transposed({ data }) {
  return { data: data.map((_, at) => data[4 * (((at >> 2) % SIDE) * SIDE + Math.floor(at / 4 / SIDE)) + (at & 3)]) };
}

test('each surface has its own pattern from near by, around its colour', async () => {
  const pictures = [];
  for (const surface of SURFACES) {
    const picture = await draw(land(surface), 0.03);
    expect(spreadOf(picture), surface).toBeGreaterThan(8);
    for (const other of pictures) expect(pictureDistance(picture, other), surface).toBeGreaterThan(1.5);
    pictures.push(picture);
    const level = mean(await greensAround(land(surface), 0.6));
    expect(Math.abs(level - 255 * parseColor(COLOR)[1]), surface).toBeLessThan(4);
  }
});

test('there is none in a wide pixel, on a plain surface, or with the switch off', async () => {
  // Dither alone spans a level.
  expect(spreadOf(await draw(land('rock'), 3.3))).toBeLessThanOrEqual(1);
  expect(spreadOf(await draw(land('plain'), 0.03))).toBeLessThanOrEqual(1);
  expect(spreadOf(await draw(land('rock', { look: { texture: false } }), 0.03))).toBeLessThanOrEqual(1);
});

test.each(['grass', 'rock', 'scree'])('%s does not shimmer, at any distance', async (surface) => {
  for (const pixel of [0.01, 0.1, 1]) {
    const still = await draw(land(surface), pixel);
    const [nudged, moved] = [
      await draw(land(surface), pixel, { shift: pixel / 4 }),
      await draw(land(surface), pixel, { shift: pixel }),
    ];
    // A pattern that aliased would change as much in a quarter of a pixel as in a whole one.
    expect(pictureDistance(still, nudged)).toBeLessThan(0.5 * pictureDistance(still, moved));
  }
});

test('a cliff is as fine up and down as it is across', async () => {
  const slope = 5;
  const picture = await draw(land('rock', { slope }), 0.05, { slope });
  // A pattern on the map would be drawn out 5 times. Rock's beds make it a little finer up and down.
  expect(graininess(picture)).toBeGreaterThan(1.5);
  expect(graininess(transposed(picture)) / graininess(picture)).toBeGreaterThan(0.8);
});

test('from near by, a soft border breaks into patches of each material', async () => {
  const half = { name: 'snow', color: '#ffffff', mask: { radius: 1, range: [0.5, 0.5] } };
  const greens = await greensAround(land('rock', { more: [half] }), 0.04);
  const shareOf = (keep) => greens.filter(keep).length / greens.length;
  for (const share of [shareOf((level) => level < 140), shareOf((level) => level > 230)])
    expect(share).toBeGreaterThan(0.3);
});
