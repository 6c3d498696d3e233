// Random recipes that use every way to shape the ground.
import fc from 'fast-check';
import { between, curve, layer as pattern, pair, record } from './arbitraries.js';
import { RASTERS } from './rasters.js';

const band = (low, high) => pair(low, high).map((ends) => ends.toSorted((a, b) => a - b));
const source = fc.constantFrom(...Object.keys(RASTERS));
const blend = fc.constantFrom('add', 'replace', 'min', 'max', 'multiply');
const height = between(-9, 9);
const warp = record({ wavelength: between(30, 90), amplitude: between(-4, 4) }, {});

/** `at` is a place near the grid. With `tiles`, only what a period of 100 or more allows. */
function layersNear([x, z], tiles) {
  const at = pair(-25, 25).map(([east, south]) => [x + east, z + south]);
  const turned = { invert: fc.boolean(), range: pair(0, 1) };
  const length = between(0.5, 4);
  const oneMask = fc.oneof(
    record({ wavelength: between(5, 50) }, { softness: between(0.2, 1), ...turned }),
    record({ radius: between(2, 30), center: at }, { feather: between(0, 9), ...turned }),
    record(
      {
        polygon: fc
          .array(at, { minLength: 3, maxLength: 6 })
          .filter(([a, b, c]) => Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) > 1),
      },
      { feather: between(0, 9), ...turned },
    ),
    record({ height: band(-9, 9) }, { feather: between(0, 4), ...turned }),
    record({ slope: band(0, 90) }, { feather: between(0, 20), length, ...turned }),
    record({ curvature: band(-0.3, 0.3) }, { length, ...turned }),
    ...(tiles ? [] : [record({ source, center: at }, { extent: between(9, 60), feather: between(0, 5), ...turned })]),
  );
  const mask = fc.oneof(oneMask, fc.array(oneMask, { maxLength: 3 }));
  const kind = (name) => fc.constant(name);
  const stampKeys = { rotation: between(-180, 180), stretch: between(0.6, 1.6), warp, offset: height, blend, mask };
  const stamp = { kind: kind('stamp'), center: at, radius: between(2, 25), height };
  const point = fc.tuple(at, fc.option(height)).map(([[x, z], y]) => [x, y, z]);
  const heightmap = { kind: kind('heightmap'), source, center: at };
  const laying = {
    extent: between(9, 90),
    range: pair(-9, 9),
    rotation: between(-180, 180),
    beyond: fc.constantFrom('fade', 'extend', 'mirror', 'repeat'),
    falloff: between(0, 20),
  };
  return fc.oneof(
    fc.tuple(pattern, record({}, { blend, mask })).map(([own, more]) => ({ ...own, ...more })),
    record(
      { kind: kind('craters'), sizes: fc.tuple(between(4, 8), between(9, 20)) },
      {
        density: between(0, 1),
        exponent: between(1, 4),
        depth: between(0, 0.5),
        rim: between(0, 1),
        warp,
        blend,
        mask,
      },
    ),
    record({ kind: kind('level'), height }, { blend, mask, warp }),
    fc.tuple(curve, record({ kind: kind('curve') }, { blend, mask })).map(([own, more]) => ({ ...own, ...more })),
    record({ ...stamp, shape: fc.constantFrom('hill', 'mesa', 'volcano', 'crater') }, stampKeys),
    record({ ...stamp, source }, stampKeys),
    record(
      { ...stamp, radius: between(4, 12), spacing: between(20, 30) },
      { ...stampKeys, source, variation: between(0, 0.7) },
    ),
    record(
      {
        kind: kind('path'),
        points: fc.uniqueArray(point, { minLength: 2, maxLength: 5, selector: ([x]) => x }),
        width: between(1, 9),
      },
      { falloff: between(0, 12), descend: fc.boolean(), offset: height, warp, blend, mask },
    ),
    ...(tiles
      ? []
      : [record(heightmap, { ...laying, blend, mask }), record({ ...heightmap, amplify: between(0.5, 2) }, laying)]),
  );
}

const side = fc.integer({ min: 6, max: 28 });

export const anyShapedRecipe = fc
  .tuple(fc.oneof(pair(-20, 20), pair(-1e6, 1e6)), fc.constantFrom(false, false, false, true))
  .chain(([center, tiles]) =>
    record(
      {
        version: fc.constant(1),
        grid: record({ size: fc.tuple(side, side), extent: between(4, 70), center: fc.constant(center) }, {}),
        layers: fc
          .tuple(pattern, fc.array(layersNear(center, tiles), { minLength: 1, maxLength: 4 }))
          .map((all) => all.flat()),
        ...(tiles && { period: between(100, 130) }),
      },
      { gate: fc.oneof(fc.constant(false), record({}, { nyquist: between(0.5, 4), fade: between(0, 2) })) },
    ),
  );

const share = between(0, 1);

const erosion = record(
  { kind: fc.constant('erosion'), cell: between(20, 60) },
  {
    ...{ strength: share, sediment: share, hardness: share, rivers: share, roughness: share },
    talus: between(10, 70),
    seaLevel: between(-60, 20),
    blend: fc.constantFrom('replace', 'min', 'max'),
    mask: record({ radius: between(300, 900) }, { feather: between(0, 200) }),
  },
);

const maskByErosion = fc.oneof(
  record({ flow: band(0, 1e5) }, { feather: between(0, 1e4), invert: fc.boolean() }),
  record({ sediment: band(0, 4) }, { feather: between(0, 2), invert: fc.boolean() }),
  record({ water: band(0, 2) }, { feather: between(0, 1), invert: fc.boolean() }),
);

/** Hills that are eroded, and then shaped, painted and planted by what the erosion left. */
export const anyErodedRecipe = record(
  {
    version: fc.constant(1),
    seed: fc.nat(),
    grid: record({ size: fc.tuple(side, side), extent: between(300, 1200) }, { center: pair(-300, 300) }),
    layers: fc.tuple(
      record(
        {
          kind: fc.constant('fbm'),
          wavelength: between(600, 1200),
          amplitude: between(20, 120),
          octaves: fc.constant(3),
        },
        {},
      ),
      erosion,
      record({ kind: fc.constant('level'), height, mask: maskByErosion }, {}),
    ),
    materials: maskByErosion.map((mask) => [
      { name: 'grass', color: '#447733' },
      { name: 'sand', color: '#b8a070', mask },
    ]),
    scatter: fc.tuple(record({ name: fc.constant('pine'), spacing: between(30, 90) }, { mask: maskByErosion })),
  },
  { period: between(2400, 3000) },
);

const NOWHERE = { range: [0, 0] };

/** Every kind of source that an overlay can have, to no effect. With them, recipes share their shaders. */
export const SILENT_SHAPES = [
  { kind: 'stamp', source: 'grey', radius: 9, height: 0, blend: 'max', mask: { radius: 9, ...NOWHERE } },
  {
    kind: 'path',
    points: [
      [0, 0, 0],
      [9, 0, 0],
    ],
    width: 1,
    mask: { slope: [0, 9], ...NOWHERE },
  },
  { kind: 'curve', mask: { radius: 9, ...NOWHERE } },
  { kind: 'craters', sizes: [8, 9], depth: 0 },
];

/** One of each way to shape the ground, about a place. */
export function shapesAbout([x, z], scale = 1) {
  const at = (east, south) => [x + scale * east, z + scale * south];
  const point = (east, y, south) => at(east, south).toSpliced(1, 0, y);
  return [
    { kind: 'heightmap', source: 'hills', center: at(3, -2), extent: 50 * scale, rotation: 20, amplify: 1 },
    { kind: 'stamp', shape: 'volcano', center: at(9, -9), radius: 14 * scale, height: 6, blend: 'max' },
    { kind: 'stamp', source: 'grey', radius: 4 * scale, spacing: 9 * scale, height: 1, mask: { slope: [0, 30] } },
    {
      kind: 'level',
      height: 4,
      blend: 'replace',
      mask: { polygon: [at(-15, 5), at(-2, 8), at(-9, 16)], feather: 3 * scale },
    },
    { kind: 'path', points: [point(-18, 2, -12), point(-3, null, 0), point(15, 6, 12)], width: 3 * scale },
    {
      kind: 'curve',
      terraces: { step: 2 },
      mask: [
        { height: [3, 7], feather: 2 },
        { source: 'grey', center: at(0, 0), extent: 30 * scale },
      ],
    },
  ];
}
