// The slopes that shading adds to a grid and to a flight, for land that is shaped as `alpine` is.
import { describe, expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { stackedField } from '../support/stacked.js';
import { sampleHeight } from '../../src/index.js';

const run = useGpu();
const [X, Z, TIME, SIDE, HALF_VIEW] = [4e7 + 600, -12e6, 5, 48, 0.02];

const CURVE = {
  points: [
    [-200, -300],
    [0, 0],
    [200, 400],
  ],
};

/** The first two octaves are long enough for any geometry here, and the rest too short. */
function land(fine, layer = {}, rest = {}) {
  const ridges = {
    kind: 'spectrum',
    noise: 'gradient',
    wavelengths: [3600, 1700, ...fine],
    amplitudes: [240, 100, ...fine.map((wavelength) => wavelength / 4)],
    shape: 'ridged',
    damping: 3,
    warp: { wavelength: 2800, amplitude: 280 },
    ...layer,
  };
  const swell = { kind: 'waves', waves: [{ amplitude: 9, frequency: [0.0003, 0.0001], speed: 0.1 }] };
  return {
    version: 1,
    grid: { size: 65, extent: 256, center: [X, Z] },
    layers: [ridges, swell],
    curve: CURVE,
    ...rest,
  };
}

const trueHeight = (field) => (x, z) => sampleHeight(field, x, z, { time: TIME, edge: 0 });

/** The height near a point, with each octave damped as it is at that point. This is the slope that shading promises. */
function heldHeight(field, heldX, heldZ) {
  const warped = ({ warp = [] }, x, z) =>
    [x, z].map((start, axis) =>
      warp.reduce(
        (sum, { source, amplitude }, n) => sum + (n % 2 === axis ? amplitude * source.at(x, 0, z, TIME) : 0),
        start,
      ),
    );
  const layerAt = (layer, x, z) => {
    const [held, here] = [warped(layer, heldX, heldZ), warped(layer, x, z)];
    const slope = new Float64Array(2);
    return layer.terms.reduce((sum, { source, amplitude }) => {
      const damping = 1 + (layer.damping ?? 0) * (slope[0] ** 2 + slope[1] ** 2);
      source.at(held[0], 0, held[1], TIME, slope);
      return sum + (amplitude * source.at(here[0], 0, here[1], TIME)) / damping;
    }, 0);
  };
  return (x, z) =>
    field.stages.reduce((beneath, { layers, operation }) => {
      const height = layers.reduce((sum, layer) => sum + layerAt(layer, x, z), beneath);
      return operation ? operation.operator.at(height, 1) : height;
    }, 0);
}

/** Draws the normals from straight above. Returns the measure of how far they are from some heights', in levels of 255. */
async function drawNormals(kind, altitude, recipes) {
  const eye = [X, trueHeight(stackedField(recipes))(X, Z) + altitude, Z];
  const camera = { eye, yaw: 0, pitch: Math.PI / 2, fieldOfView: 2 * Math.atan(HALF_VIEW), near: 1 };
  const { data, depths } = await run(
    async ({ flight, createScene, stackedField }, kind, recipes, camera, side, time) => {
      const scene = await createScene(kind, recipes[0]);
      scene.setField(stackedField(recipes));
      // The second keeps the still ground of the first, and its checkpoints.
      for (const moment of [0, time]) flight.moveWith(scene, camera, 1, moment);
      const { data, depths } = await flight.look(scene, camera, side, side, 'normal');
      scene.destroy();
      return { data: [...data], depths: [...depths] };
    },
    kind,
    recipes,
    camera,
    SIDE,
    TIME,
  );
  return (heightNear) => {
    const errors = depths.map((depth, n) => {
      const [across, down] = [n % SIDE, Math.floor(n / SIDE)].map(
        (at) => HALF_VIEW * depth * ((2 * at + 1) / SIDE - 1),
      );
      const [x, z] = [X + across, Z + down];
      const height = heightNear(x, z);
      const normal = [height(x - 1e-4, z) - height(x + 1e-4, z), 2e-4, height(x, z - 1e-4) - height(x, z + 1e-4)];
      return Math.max(
        ...normal.map((part, axis) => Math.abs(127.5 * (1 + part / Math.hypot(...normal)) - data[4 * n + axis])),
      );
    });
    // A pixel on the crest of a ridge may take either side's slope.
    return errors.sort((a, b) => a - b)[Math.floor(0.99 * errors.length)];
  };
}

/** One level for the byte and its dither, and one for the slopes of the geometry. */
const MOST_LEVELS = 2;

describe.each([
  ['a grid', 'grid', 600],
  ['one level of a flight', 'flight', 600],
  ['two levels of a flight that blend', 'flight', 750],
])('on %s', (_, kind, altitude) => {
  test("an octave gets the reference's slopes, under a curve, a warp, ridges and damping", async () => {
    const errorFrom = await drawNormals(kind, altitude, [land([9])]);
    const against = (recipe) => errorFrom(() => trueHeight(stackedField([recipe])));
    expect(against(land([9]))).toBeLessThan(MOST_LEVELS);
    // Each of them matters here.
    const others = [
      land([9], {}, { curve: undefined }),
      land([9], { warp: { wavelength: 2800, amplitude: 276 } }),
      land([9], { shape: 'billowed' }),
      land([9], { damping: 1.5 }),
    ];
    for (const other of others) expect(against(other)).toBeGreaterThan(2 * MOST_LEVELS);
  });

  test.each([
    ['damp each other', [land([11, 5])]],
    [
      'go through more curves than there are checkpoints for',
      [
        land([11, 5]),
        ...[0.7, 0.8, 0.9, 1, 1.1, 0.95, 1.05].map((rate) => ({
          version: 1,
          layers: [],
          curve: {
            points: [
              [0, 5],
              [10, 5 + 10 * rate],
            ],
          },
        })),
      ],
    ],
    ['lie in two stages', [land([11]), land([7], { seed: 9 }, { curve: undefined })]],
  ])('octaves that %s get the slopes of locally constant damping', async (_, recipes) => {
    const errorFrom = await drawNormals(kind, altitude, recipes);
    const field = stackedField(recipes);
    expect(errorFrom((x, z) => heldHeight(field, x, z))).toBeLessThan(MOST_LEVELS);
  });
});
