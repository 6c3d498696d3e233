// What blends, masks, stamps and paths mean, checked against figures worked out here.
import { describe, expect, test } from 'vitest';
import { maskWeights } from '../../src/field/weights.js';
import { amplitudeBound, createField, displaceField, generateGrid, InputError, sampleHeight } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { rasterOf } from '../support/rasters.js';

const TAU = 2 * Math.PI;

/** 50 · sin(2πx / 400) */
const SWELL = { kind: 'waves', waves: [{ amplitude: 50, frequency: [1 / 400, 0] }] };
const swell = (x) => 50 * Math.sin((TAU * x) / 400);
const HILLS = { kind: 'fbm', noise: 'gradient', wavelength: 300, amplitude: 60, octaves: 4 };

const rasters = { half: rasterOf(61, 61, (i) => Number(i >= 30), { plain: true }) };
const fieldOf = (layers, rest) =>
  createField({ version: 1, grid: { size: 1025, extent: 1024 }, layers, ...rest }, { rasters });
const heightsOf = (layers, rest) => {
  const field = fieldOf(layers, rest);
  return (x, z = 0, options) => sampleHeight(field, x, z, options);
};
/** What a level of 1 adds to the swell under a mask. */
const weightsOf = (mask, beneath = SWELL) => {
  const [masked, bare] = [heightsOf([beneath, { kind: 'level', height: 1, mask }]), heightsOf([beneath])];
  return (...place) => masked(...place) - bare(...place);
};

test.each([
  ['add', (ground) => ground + 3],
  ['replace', () => 3],
  ['min', (ground) => Math.min(ground, 3)],
  ['max', (ground) => Math.max(ground, 3)],
  ['multiply', (ground) => ground * 3],
])('%s moves the ground beneath towards its blend by the weight, before later layers', (blend, blended) => {
  const mask = { radius: 1e4, range: [0, 0.25] };
  const at = heightsOf([SWELL, { kind: 'level', height: 3, blend, mask }, { kind: 'level', height: 7 }]);
  for (const x of [-130, 1, 77]) expect(at(x)).toBeCloseTo(swell(x) + 0.25 * (blended(swell(x)) - swell(x)) + 7, 9);
});

test("a curve layer bends the ground beneath it alone, inside its mask, and the recipe's curve comes last", () => {
  const times = (rate) => ({
    points: [
      [0, 0],
      [1, rate],
    ],
  });
  const layers = [SWELL, { kind: 'curve', ...times(2), mask: { radius: 200 } }, { kind: 'level', height: 1 }];
  const at = heightsOf(layers, { curve: times(10) });
  expect(at(100)).toBeCloseTo(1010, 9);
  expect(at(500)).toBeCloseTo(510, 9);
});

describe('a mask', () => {
  const ELL = [
    [0, 0],
    [200, 0],
    [200, 100],
    [100, 100],
    [100, 200],
    [0, 200],
  ];

  test('by a polygon is 1 inside, either way round, and fades over its feather outside', () => {
    for (const polygon of [ELL, ELL.toReversed()]) {
      const at = weightsOf({ polygon, feather: 20 });
      const expected = [
        [199, 1, 1],
        [50, 150, 1],
        [150, 150, 0],
        [-10, 50, 0.5],
        [-20, 50, 0],
        [150, 110, 0.5],
      ];
      for (const [x, z, weight] of expected) expect(at(x, z)).toBeCloseTo(weight, 9);
    }
  });

  test('by height is 1 in its band, turns over, and multiplies in a list', () => {
    const mask = { height: [20, 40], feather: 5 };
    const xOf = (height) => (400 * Math.asin(height / 50)) / TAU;
    for (const [height, weight] of [
      [21, 1],
      [39, 1],
      [17.5, 0.5],
      [14, 0],
      [46, 0],
    ]) {
      expect(weightsOf(mask)(xOf(height))).toBeCloseTo(weight, 9);
      expect(weightsOf({ ...mask, invert: true })(xOf(height))).toBeCloseTo(1 - weight, 9);
      expect(weightsOf([mask, { radius: 1e4, range: [0, 0.5] }])(xOf(height))).toBeCloseTo(weight / 2, 9);
    }
  });

  test('by slope turns at the stated angle, on every grid that is as fine as its length', () => {
    const at = weightsOf({ slope: [25, 90] });
    const turn = (400 * Math.acos(Math.tan((25 * Math.PI) / 180) / ((50 * TAU) / 400))) / TAU;
    for (const edge of [0.5, 2, 9]) {
      expect([0, turn - 20, turn + 20, 100].map((x) => Math.round(1e6 * at(x, 0, { edge })) / 1e6 + 0)).toEqual([
        1, 1, 0, 0,
      ]);
      expect(at(turn - 2.5, 0, { edge })).toBeGreaterThan(0.5);
      expect(at(turn + 2.5, 0, { edge })).toBeLessThan(0.5);
    }
    expect(weightsOf({ slope: [0, 10] }, { kind: 'level', height: 4 })(3)).toBe(1);
  });

  test('by curvature is above 0 on ridges, in its own units', () => {
    const crest = 50 * (TAU / 400) ** 2;
    const at = weightsOf({ curvature: [0.9 * crest, 1.1 * crest] });
    expect([100, 50, 0, 300].map((x) => Math.round(100 * at(x)) + 0)).toEqual([100, 0, 0, 0]);
  });

  test('by flow finds the valleys of land that has not been eroded', () => {
    const tilt = { kind: 'waves', waves: [{ amplitude: 60, frequency: [0, 1 / 3000] }] };
    const field = fieldOf([SWELL, tilt, { kind: 'level', height: 1, mask: { flow: [2e4, 1e12], length: 10 } }]);
    const most = (xs) =>
      Math.max(
        ...maskWeights(
          field,
          2,
          xs,
          xs.map(() => -200),
        ),
      );
    expect(most([280, 290, 300, 310, 320])).toBeGreaterThan(0.9);
    expect(most([80, 90, 100, 110, 120])).toBe(0);
  });

  test('by an image follows its greys, and is 0 beyond it', () => {
    const at = weightsOf({ source: 'half', extent: 100, center: [300, 0] });
    expect([270, 330, 400].map((x) => Math.round(1e6 * at(x)) + 0)).toEqual([0, 1e6, 0]);
    expect(at(330, 90)).toBe(0);
  });
});

describe('a stamp', () => {
  const stamp = (keys) => heightsOf([{ kind: 'stamp', center: [70, -70], radius: 200, height: 60, ...keys }]);
  const profile = (at) => Array.from({ length: 201 }, (_, r) => at(70 + r, -70));

  test.each([
    ['hill', 60, 60],
    ['mesa', 60, 60],
    ['volcano', 48, 60],
    ['crater', -60, 15],
  ])('%s has its height, and ends at its radius', (shape, middle, top) => {
    const heights = profile(stamp({ shape }));
    expect(heights[0]).toBeCloseTo(middle, 9);
    expect(Math.max(...heights)).toBeCloseTo(top, 1);
    expect(heights[200]).toBe(0);
  });

  test('is stretched, and then turned towards +z, about its middle', () => {
    const [plain, turned] = [stamp(), stamp({ stretch: 2, rotation: 90 })];
    expect(turned(70, -70 + 300)).toBeCloseTo(plain(70 + 150, -70), 9);
    expect(turned(70 + 150, -70)).toBeCloseTo(plain(70 + 150, -70), 9);
  });

  test('blends only inside its outline', () => {
    const at = heightsOf([
      { kind: 'level', height: -9 },
      { kind: 'stamp', radius: 100, height: 5, blend: 'max' },
    ]);
    expect([at(0), at(101)]).toEqual([5, -9]);
  });

  test('with a spacing stands once in each cell, and follows the seed', () => {
    const layers = [{ kind: 'stamp', radius: 12, height: 1, spacing: 100, variation: 0 }];
    const [first, second] = [1, 2].map(
      (seed) => generateGrid(fieldOf(layers, { seed }), { size: 513, extent: 1000 }).heights,
    );
    // A hill's volume is 0.3πr².
    const volume = first.reduce((sum, height) => sum + height) * (1000 / 512) ** 2;
    expect(volume / (0.3 * Math.PI * 144) / 100).toBeCloseTo(1, 1);
    expect(first).not.toEqual(second);
  });

  test('of an image has its greys', () => {
    const at = stamp({ source: 'half' });
    expect([at(70 - 100, -70), at(70 + 100, -70)]).toEqual([0, expect.closeTo(60, 9)]);
  });

  test('adds to the amplitude bound only where it overlaps another', () => {
    const row = (step) =>
      fieldOf([0, 1, 2].map((n) => ({ kind: 'stamp', center: [n * step, 0], radius: 10, height: 5 })));
    expect([row(100), row(1)].map(amplitudeBound)).toEqual([5, 15]);
  });
});

describe('a path', () => {
  const road = (points, keys) => heightsOf([HILLS, { kind: 'path', points, width: 12, falloff: 30, ...keys }]);
  const hills = heightsOf([HILLS]);

  test('of two points is a straight ramp, level across its width, and changes nothing beyond its falloff', () => {
    const at = road([
      [-400, 10, 40],
      [400, 50, 40],
    ]);
    for (const x of [-400, -123.4, 0, 399]) {
      for (const z of [34, 40, 45.5]) expect(at(x, z)).toBeCloseTo(30 + x / 20, 6);
      for (const z of [3.99, 76.01]) expect(at(x, z)).toBe(hills(x, z));
    }
  });

  test('passes through its points, and follows the ground where they have no height', () => {
    const at = road([
      [-400, 10, 40],
      [0, null, 90],
      [400, 50, 40],
    ]);
    expect([at(-400, 40), at(400, 40)]).toEqual([expect.closeTo(10, 3), expect.closeTo(50, 3)]);
    expect(at(0, 90)).toBeCloseTo(hills(0, 90), 1);
    const following = road([
      [-400, null, 0],
      [400, null, 0],
    ]);
    for (let x = -400; x <= 400; x += 37) expect(Math.abs(following(x, 5) - hills(x, 0))).toBeLessThan(0.2);
  });

  test.each([1, 6])('that descends never runs uphill, with an edge of %i', (edge) => {
    const [free, falling] = [false, true].map((descend) =>
      road(
        [
          [-400, null, 0],
          [400, null, 0],
        ],
        { descend },
      ),
    );
    const steepestRise = (at) =>
      Math.max(...Array.from({ length: 800 }, (_, n) => at(n - 399, 0, { edge }) - at(n - 400, 0, { edge })));
    expect(steepestRise(falling)).toBeLessThan(1e-9);
    expect(steepestRise(free)).toBeGreaterThan(0.1);
  });

  test('does not tear the ground between the legs of a hairpin', () => {
    const at = road(
      [
        [-200, 0, -25],
        [100, 20, -25],
        [100, 25, 25],
        [-200, 45, 25],
      ],
      { falloff: 60 },
    );
    const steps = Array.from({ length: 500 }, (_, n) => Math.abs(at(-150, (n + 1) / 10 - 25) - at(-150, n / 10 - 25)));
    expect(Math.max(...steps)).toBeLessThan(0.5);
  });
});

const PLACED = {
  stamp: { kind: 'stamp', shape: 'crater', radius: 30, height: 50, blend: 'min' },
  path: {
    kind: 'path',
    points: [
      [-30, 50, 0],
      [30, 50, 9],
    ],
    width: 14,
    falloff: 0,
  },
  polygon: {
    kind: 'level',
    height: 50,
    mask: {
      polygon: [
        [-30, -30],
        [30, -9],
        [0, 30],
      ],
    },
  },
  image: { kind: 'level', height: 50, mask: { source: 'half', extent: 60 } },
  disc: { kind: 'level', height: 50, blend: 'replace', mask: { radius: 30, feather: 5 } },
};

test.each(Object.keys(PLACED))('a placed %s leaves far ground alone, on any grid', (name) => {
  const [shaped, bare] = [[HILLS, PLACED[name]], [HILLS]].map((layers) => heightsOf(layers));
  expect(shaped(10, 4)).not.toBe(bare(10, 4));
  for (let edge = 1; edge < 3000; edge *= 1.3)
    for (const [x, z] of [
      [130, 0],
      [-90, 100],
      [5000, 7],
    ])
      expect(shaped(x, z, { edge })).toBe(bare(x, z, { edge }));
});

test.each(Object.keys(PLACED))('the gate keeps a %s from changing with where the vertices fall', (name) => {
  const swing = (gate) => {
    const field = fieldOf([PLACED[name]], { gate });
    const volumes = [0, 1, 2, 3, 4, 5].map((shift) =>
      generateGrid(field, { size: 33, extent: 192, center: [shift, shift] }).heights.reduce((sum, each) => sum + each),
    );
    return (Math.max(...volumes) - Math.min(...volumes)) / Math.abs(volumes[0]);
  };
  expect(swing({})).toBeLessThan(Math.min(0.02, swing(false)));
});

test('under a period, placed shapes, masks and warps repeat with the noise', () => {
  const layers = [
    { ...HILLS, warp: { wavelength: 130, amplitude: 20 }, mask: { wavelength: 170 } },
    { kind: 'stamp', shape: 'mesa', center: [240, 0], radius: 90, height: 30 },
    { kind: 'stamp', radius: 20, spacing: 45, height: 5, mask: { slope: [0, 15] } },
    {
      kind: 'path',
      points: [
        [-250, 9, 100],
        [250, 9, 100],
      ],
      width: 20,
    },
    {
      kind: 'level',
      height: 4,
      mask: [
        { radius: 80, center: [0, 250] },
        {
          polygon: [
            [-99, 150],
            [99, 150],
            [0, 400],
          ],
        },
      ],
    },
  ];
  const field = fieldOf(layers, { period: 500 });
  const [here, there] = [
    [0, 0],
    [1500, -2e6],
  ].map((center) => generateGrid(field, { size: 101, extent: 500, center }).heights);
  expect(Math.max(...here.map((height, at) => Math.abs(height - there[at])))).toBeLessThan(1e-3);
  for (let n = 0; n < 101; n++)
    expect([here[101 * n + 100], here[10100 + n]]).toEqual([101 * n, n].map((at) => expect.closeTo(here[at], 3)));
  expect(here[70 * 101]).toBeCloseTo(9, 5);
});

test('a window of shaped land has the bits of the whole', () => {
  const field = fieldOf([
    HILLS,
    ...Object.values(PLACED),
    { ...HILLS, wavelength: 20, amplitude: 2, mask: { slope: [5, 90] } },
  ]);
  const grid = { size: 150, extent: 149 };
  const whole = generateGrid(field, grid).heights;
  const part = generateGrid(field, { ...grid, window: { column: 61, row: 70, columns: 30, rows: 9 } }).heights;
  expect(part).toEqual(part.map((_, at) => whole[(70 + Math.floor(at / 30)) * 150 + 61 + (at % 30)]));
});

test.each([
  [
    { kind: 'level', height: 1, mask: { radius: 1, height: [0, 1] } },
    /mask needs exactly one of "radius" and "height".*list/,
  ],
  [{ kind: 'level', height: 1, mask: [{ slope: [30, 10] }] }, 'layers[0].mask[0].slope is out of order'],
  [{ kind: 'level', height: 1, mask: { height: [0, 1], softness: 0.5 } }, /softness has no meaning.*Use "feather"/],
  [
    {
      kind: 'level',
      height: 1,
      mask: {
        polygon: [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      },
    },
    'layers[0].mask: its corners lie on one line',
  ],
  [{ kind: 'level', height: 1, mask: { water: [0, 1] } }, 'Put an erosion layer before this one'],
  [{ kind: 'level', height: 1, blend: 'maxx' }, 'Did you mean "max"?'],
  [
    {
      kind: 'path',
      points: [
        [1, 0, 1],
        [1, 5, 1],
      ],
      width: 1,
    },
    'points all lie in one place',
  ],
  [{ kind: 'stamp', radius: 9, height: 1, spacing: 5 }, 'Give at least 9'],
  [{ kind: 'heightmap', source: 'https://example.org/a.tif' }, 'source is a URL'],
  [{ kind: 'heightmap', source: 'constructor' }, /layers\[0\]: the source "constructor" has not been read/],
])('refusal %# names the cause and the mend', (layer, message) => {
  expect(() => fieldOf([layer])).toThrow(InputError);
  expect(() => fieldOf([layer])).toThrow(message);
});

test('a mesh takes blends and masks by height, and refuses what lies on the ground', () => {
  const noise = { kind: 'fbm', wavelength: 1, amplitude: 0.3, octaves: 1 };
  const radii = (layers) => {
    const { positions } = displaceField(sphere(3), fieldOf(layers));
    return Array.from({ length: positions.length / 3 }, (_, n) => Math.hypot(...positions.subarray(3 * n, 3 * n + 3)));
  };
  const [plain, filled] = [radii([noise]), radii([noise, { kind: 'level', height: 0, blend: 'max' }])];
  const [rest] = radii([]);
  expect(filled).toEqual(plain.map((radius) => expect.closeTo(Math.max(rest, radius), 5)));
  expect(Math.min(...plain)).toBeLessThan(rest - 0.05);
  expect(() => radii([noise, PLACED.path])).toThrow(/layers\[1\].*"path".*cannot displace a mesh/);
  expect(() => radii([PLACED.polygon])).toThrow('layers[0].mask masks by "polygon"');
});
