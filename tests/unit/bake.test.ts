import { inflateSync } from 'node:zlib';
import { NodeIO } from '@gltf-transform/core';
import { fromArrayBuffer } from 'geotiff';
import { parse as parseNpy } from 'npyjs';
import { PNG } from 'pngjs';
import { FloatType, Vector3 } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { describe, expect, test } from 'vitest';
import { amplitudeBound, createField, generateGrid, gridIndices } from '../../src/index.js';
import { bake, readMesh, readRecipe } from '../../src/io.js';
import { concatBytes } from '../../src/io/bytes.js';
import { cropped, largestDifference, triples } from '../support/data.js';
import { bufferOf, expectValidGlb, readWithThree } from '../support/readers.js';
import { EVERYTHING, fbm, recipeOf, SHAPELY } from '../support/recipes.js';

const field = createField({ ...EVERYTHING, grid: { size: [41, 35], extent: 80, center: [100, -30] } });
const { heights, normals } = generateGrid(field, { normals: true });
const bytesOf = async (name, options, of = field) => (await bake(of, name, options)).files[0].bytes;
const sidecarOf = ({ files }) => JSON.parse(Buffer.from(files[1].bytes));
const grey16 = (bytes) => PNG.sync.read(Buffer.from(bytes), { skipRescale: true }).data.filter((_, at) => at % 4 === 0);
const raw16 = (bytes) => Array.from({ length: bytes.length / 2 }, (_, at) => Buffer.from(bytes).readUInt16LE(2 * at));
const rgb = (bytes) =>
  Array.from(
    PNG.sync.read(Buffer.from(bytes)).data.filter((_, at) => at % 4 < 3),
    (level) => level / 127.5 - 1,
  );

/** Rows from the top. three.js gives them from the bottom. */
function readExr(bytes) {
  const { width, height, data, header } = new EXRLoader().setDataType(FloatType).parse(bufferOf(bytes));
  expect(header.channels.map(({ name }) => name)).toEqual(['B', 'G', 'R']);
  return new Float32Array(width * height).map(
    (_, at) => data[4 * ((height - 1 - Math.floor(at / width)) * width + (at % width))],
  );
}

test('.npy and EXR hold the real heights', async () => {
  expect(parseNpy(bufferOf(await bytesOf('a.npy')))).toMatchObject({ shape: [35, 41], data: heights });
  expect(readExr(await bytesOf('a.exr'))).toEqual(heights);
});

test('GeoTIFF holds them at their place, as points, with north up', async () => {
  const image = await (await fromArrayBuffer(bufferOf(await bytesOf('a.tif')))).getImage();
  expect((await image.readRasters())[0]).toEqual(heights);
  expect([image.getWidth(), image.getOrigin(), image.getResolution().slice(0, 2)]).toEqual([41, [60, 64, 0], [2, -2]]);
  expect(image.getGeoKeys()).toMatchObject({ GTRasterTypeGeoKey: 2, ProjectedCSTypeGeoKey: 32767 });
});

test.each([
  ['a.png', grey16],
  ['a.r16', raw16],
])('%s spans the true range, and its sidecar gives the terrain back', async (name, read) => {
  const baked = await bake(field, name);
  const {
    size,
    spacing,
    range: [low, high],
  } = sidecarOf(baked);
  const levels = read(baked.files[0].bytes);
  expect([baked.files[1].name, size, spacing, low, high]).toEqual([
    `${name}.json`,
    [41, 35],
    2,
    Math.min(...heights),
    Math.max(...heights),
  ]);
  expect(new Set(levels).size).toBeGreaterThan(1000);
  expect(
    largestDifference(
      Array.from(levels, (level) => low + (level / 65535) * (high - low)),
      heights,
    ),
  ).toBeLessThanOrEqual((high - low) / 131069);
  expect(readRecipe(baked.files[1].bytes)).toEqual(field.recipe);
});

test('258 is 02 01 in r16 and 01 02 in PNG, and a flat field still has a range', async () => {
  const flat = createField(recipeOf([{ kind: 'waves', waves: [], offset: 258 }]));
  expect([...(await bytesOf('a.r16', { range: [0, 65535] }, flat)).slice(0, 2)]).toEqual([2, 1]);
  // The first row is a filter's byte, and then the samples. No filter changes the first.
  const png = Buffer.from(await bytesOf('a.png', { range: [0, 65535] }, flat));
  expect([...inflateSync(png.subarray(png.indexOf('IDAT') + 4)).subarray(1, 3)]).toEqual([1, 2]);
  expect(sidecarOf(await bake(flat, 'a.png')).range).toEqual([258, 516]);
});

describe('by the rule of', () => {
  const exported = async (engine, size, name = 'a') => {
    const { files, settings } = await bake(field, name, { engine, size });
    return { ...files[0], settings, heights: generateGrid(field, { size }).heights };
  };

  test('Unity, the first row is the south edge', async () => {
    const { name, bytes, settings, heights } = await exported('unity', 33);
    const decoded = raw16(bytes).map((level) => settings['Position Y'] + (level / 65536) * settings['Terrain Size Y']);
    expect(
      largestDifference(
        decoded.map((_, at) => decoded[(32 - Math.floor(at / 33)) * 33 + (at % 33)]),
        heights,
      ),
    ).toBeLessThan(2e-4);
    expect([name, settings['Terrain Size X']]).toEqual(['a.raw', 80]);
  });

  test('Unreal, the heights come out in centimetres', async () => {
    const { name, bytes, settings, heights } = await exported('unreal', 127);
    const metres = Array.from(
      grey16(bytes),
      (level) => (settings['Location Z'] + ((level - 32768) / 128) * settings['Scale Z']) / 100,
    );
    expect(largestDifference(metres, heights)).toBeLessThan(2e-4);
    expect([name, settings['Scale X']]).toEqual(['a.png', expect.closeTo(8000 / 126, 6)]);
  });

  test('Godot, EXR holds real heights', async () => {
    const { name, bytes, settings, heights } = await exported('godot', 64);
    expect([name, readExr(bytes), settings.Note]).toEqual(['a.exr', heights, expect.stringContaining('256x256')]);
  });

  test('Blender, midlevel and strength give the heights', async () => {
    const { bytes, settings, heights } = await exported('blender', 20, 'a.png');
    expect(
      largestDifference(
        Array.from(
          grey16(bytes),
          (level) => (level / 65535 - settings['Displace Midlevel']) * settings['Displace Strength'],
        ),
        heights,
      ),
    ).toBeLessThan(2e-4);
  });
});

test('maps hold normals with green up or down, slopes in degrees, and light from the north-west', async () => {
  const expected = (green) => triples(normals).flatMap(([x, y, z]) => [x, green * z, y]);
  expect(largestDifference(rgb(await bytesOf('a.png', { map: 'normal' })), expected(-1))).toBeLessThan(0.004);
  expect(largestDifference(rgb(await bytesOf('a', { map: 'normal', engine: 'unreal' })), expected(1))).toBeLessThan(
    0.004,
  );
  expect(
    largestDifference(
      parseNpy(bufferOf(await bytesOf('a.npy', { map: 'slope' }))).data,
      triples(normals).map(([, y]) => (Math.acos(y) * 180) / Math.PI),
    ),
  ).toBeLessThan(1e-3);
  const light = triples(normals).map(([x, y, z]) => 65535 * Math.max(0, y * Math.SQRT1_2 - (x + z) / 2));
  expect(largestDifference(grey16(await bytesOf('a.png', { map: 'hillshade' })), light)).toBeLessThan(0.6);
});

test.each(['glb', 'obj', 'stl', 'ply'])('a %s holds the grid in world coordinates, facing up', async (format) => {
  const bytes = await bytesOf(`a.${format}`);
  const attributes = await readWithThree(format, bytes);
  const points = triples(attributes.position);
  expect(points).toHaveLength(6 * 40 * 34);
  expect(
    largestDifference(
      points.map(([, y]) => y),
      points.map(([x, , z]) => heights[((z + 64) / 2) * 41 + (x - 60) / 2]),
    ),
  ).toBeLessThan(1e-6);
  expect(triples(attributes.normal).every(([, y]) => y > 0)).toBe(true);
  if (format !== 'stl') expect(Object.keys(attributes).sort()).toEqual(['color', 'normal', 'position', 'uv']);
  if (format === 'glb') await expectValidGlb(bytes);
});

test("a baked GLB has the grid's own triangles, and a material that is not metal", async () => {
  const [primitive] = (await new NodeIO().readBinary(await bytesOf('a.glb')))
    .getRoot()
    .listMeshes()[0]
    .listPrimitives();
  expect(primitive.getIndices().getArray()).toEqual(gridIndices(41, 35));
  expect(primitive.getMaterial().getMetallicFactor()).toBe(0);
});

test.each(['glb', 'obj', 'stl', 'ply'])('a %s of many chunks holds every vertex', async (format) => {
  const size = [331, 290];
  const { positions } = await readMesh(await bytesOf(`a.${format}`, { size }), `a.${format}`);
  const whole = generateGrid(field, { size }).heights;
  const expected = format === 'stl' ? Array.from(gridIndices(...size), (vertex) => whole[vertex]) : whole;
  expect(
    largestDifference(
      positions.filter((_, at) => at % 3 === 1),
      expected,
    ),
  ).toBeLessThan(1e-6);
});

test('an STL far from the origin is warned of, and centred tiles keep their shape and their places', async () => {
  const options = { size: 9, extent: 4, center: [2e7, 0], tiles: [2, 1] };
  expect((await bake(field, 'a.stl', options)).files[0].warnings).toEqual([expect.stringContaining('steps of 2.')]);
  expect((await bake(field, 'a.stl')).files[0].warnings).toBeUndefined();
  const { files } = await bake(field, 'a.stl', { ...options, recenter: true });
  const { position } = await readWithThree('stl', files[1].bytes);
  expect([...new Set(triples(position).map(([x]) => x))]).toEqual([0, 0.5, 1, 1.5, 2]);
  expect(files[0].warnings).toBeUndefined();
});

test('a file too large for memory is told so', () =>
  expect(() => concatBytes([{ length: 2 ** 53 }])).toThrow('write it with the command line'));

describe('a finer normal map', () => {
  const rough = createField(
    recipeOf([fbm('gradient', { wavelength: 16, amplitude: 4, octaves: 5 })], { grid: { size: 17, extent: 16 } }),
  );
  const fine = generateGrid(rough, { size: 65, normals: true }).normals;

  test('carries the octaves that the mesh dropped', async () => {
    const map = rgb(await bytesOf('a.png', { map: 'normal', detail: 4 }, rough));
    const without = generateGrid(rough, { size: 65, normals: true, gate: { nyquist: 8, fade: 4 } }).normals;
    expect(
      largestDifference(
        map,
        triples(fine).flatMap(([x, y, z]) => [x, -z, y]),
      ),
    ).toBeLessThan(0.004);
    expect(largestDifference(fine, without)).toBeGreaterThan(0.2);
  });

  test("in a GLB gives those normals by glTF's rule", async () => {
    const bytes = await bytesOf('a.glb', { detail: 4 }, rough);
    await expectValidGlb(bytes);
    const [primitive] = (await new NodeIO().readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
    const image = primitive.getMaterial().getNormalTexture().getImage();
    expect(PNG.sync.read(Buffer.from(image)).depth).toBe(8);
    const map = triples(rgb(image));
    for (let vertex = 0; vertex < 17 * 17; vertex++) {
      const [normal, tangent, uv] = ['NORMAL', 'TANGENT', 'TEXCOORD_0'].map((name) =>
        primitive.getAttribute(name).getElement(vertex, []),
      );
      const texel = Math.floor(uv[1] * 65) * 65 + Math.floor(uv[0] * 65);
      const axes = [
        new Vector3(...tangent),
        new Vector3(...normal).cross(new Vector3(...tangent)).multiplyScalar(tangent[3]),
        new Vector3(...normal),
      ];
      const shaded = axes.reduce((sum, axis, channel) => sum.addScaledVector(axis, map[texel][channel]), new Vector3());
      expect(largestDifference([...shaded], fine.slice(3 * texel, 3 * texel + 3))).toBeLessThan(0.01);
    }
  });
});

describe('tiles', () => {
  test.each([
    ['a.r16', 'height', raw16, 1],
    ['a.png', 'normal', rgb, 3],
  ])('of %s equal the single %s export over their range', async (name, map, read, width) => {
    const shaped = createField(SHAPELY);
    const range = map === 'height' ? [-amplitudeBound(shaped), amplitudeBound(shaped)] : undefined;
    const whole = read(await bytesOf(name, { map, range }, shaped));
    const files = (await bake(shaped, name, { map, tiles: [4, 2] })).files.filter(
      (file) => !file.name.endsWith('.json'),
    );
    expect(files.map((file) => file.name).slice(3, 5)).toEqual([
      name.replace('.', '_x3_y0.'),
      name.replace('.', '_x0_y1.'),
    ]);
    files.forEach(({ bytes }, tile) =>
      expect(read(bytes)).toEqual(
        cropped(whole, 41, { column: 10 * (tile % 4), row: 17 * (tile >> 2), columns: 11, rows: 18 }, width),
      ),
    );
  });

  test('for Unity count from the south, and have the names that its batch import takes', async () => {
    const baked = await bake(field, 'a', { engine: 'unity', size: 65, tiles: [2, 2] });
    expect([baked.files[0].name, sidecarOf(baked)]).toMatchObject([
      'a_0_0.raw',
      { window: { column: 0, row: 32 }, firstRow: 'south' },
    ]);
  });

  test.each([
    ['each placed by its step', 253, true],
    ['set side by side as one image', 250, false],
  ])('for Unreal give the heights, %s', async (_, size, sharedEdges) => {
    const { files, settings } = await bake(field, 'a', { engine: 'unreal', size, tiles: 2, sharedEdges });
    const side = parseInt(settings.Resolution);
    const step = sharedEdges ? Math.round(settings['Tile Step X'] / settings['Scale X']) : side;
    const whole = generateGrid(field, { size }).heights;
    expect(step + side).toBe(size);
    for (const [x, y] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ]) {
      const levels = grey16(files.find(({ name }) => name === `a_x${x}_y${y}.png`).bytes);
      const metres = Array.from(
        levels,
        (level) => (settings['Location Z'] + ((level - 32768) / 128) * settings['Scale Z']) / 100,
      );
      const expected = cropped(whole, size, { column: x * step, row: y * step, columns: side, rows: side });
      expect(largestDifference(metres, expected)).toBeLessThan(1.01 * (amplitudeBound(field) / 65535));
    }
  });

  test('of a mesh have the same vertices and normals along their common edge', async () => {
    const { files } = await bake(field, 'a.ply', { tiles: [2, 1] });
    const [west, east] = await Promise.all(
      files.map(async ({ bytes }) => {
        const { position, normal } = await readWithThree('ply', bytes);
        const normals = triples(normal);
        return new Set(triples(position).flatMap((point, at) => (point[0] === 100 ? `${point} ${normals[at]}` : [])));
      }),
    );
    expect([west.size, west]).toEqual([35, east]);
  });
});

test('a tall export is the same across its strips, either way up', async () => {
  const plain = createField(recipeOf([fbm('value')], { grid: { size: 1025, extent: 200 } }));
  const [north, south] = [await bytesOf('a.r16', {}, plain), await bytesOf('a.r16', { engine: 'unity' }, plain)].map(
    (bytes) => new Uint16Array(bytes.buffer),
  );
  expect(north.every((level, at) => level === south[(1024 - Math.floor(at / 1025)) * 1025 + (at % 1025)])).toBe(true);
});

test("a PNG of several strips is one stream, with its checksums right and the r16's levels", async () => {
  const [plain, size] = [createField(recipeOf([fbm('value')])), [4100, 515]];
  const [png, levels] = [
    Buffer.from(await bytesOf('a.png', { size }, plain)),
    new Uint16Array((await bytesOf('a.r16', { size }, plain)).buffer),
  ];
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  // zlib checks the Adler-32, and pngjs each CRC.
  expect([parts.length, inflateSync(Buffer.concat(parts)).length]).toEqual([3, 515 * (1 + 2 * 4100)]);
  const { data } = PNG.sync.read(png, { skipRescale: true });
  expect(levels.every((level, at) => level === data[4 * at])).toBe(true);
});

test('long work reports its progress, and can be cancelled', async () => {
  const controller = new AbortController();
  const onProgress = (done) => done > 0 && done < 1 && controller.abort();
  await expect(bake(field, 'a.npy', { size: 8000, onProgress, signal: controller.signal })).rejects.toThrow('aborted');
});

test.each([
  ['a.raw', { engine: 'unity', size: 1024 }, 'The nearest size that does is 1025.'],
  ['a.png', { engine: 'unreal', size: 2048, tiles: [2, 2] }, 'The nearest size that does is 2017.'],
  ['a.png', { engine: 'godot' }, 'Cannot write heights for godot to a.png. End its name in .exr, .r16.'],
  ['a.npy', { size: 1024, tiles: [4, 4] }, 'Use a size of 1021 or 1025.'],
  ['a.npy', { size: 1025, tiles: 4, sharedEdges: false }, 'Use a size of 1024 or 1028.'],
  ['a.glb', { size: 8, tiles: 2, sharedEdges: false }, 'only tiles of a raster'],
  ['a.png', { engin: 'unity' }, 'unknown key "engin". Did you mean "engine"?'],
  ['a.glb', { size: 4098 }, 'Cut the grid into more tiles'],
  ['a.glb', { size: 4097, detail: 3 }, 'too many samples'],
  ['a.jpg', {}, 'End its name in .npy, .png'],
  ['a.png', { range: [5, 5] }, 'range is empty'],
  ['a.exr', { range: [0, 5] }, 'range applies to 16-bit heights alone'],
  ['a.png', { recenter: true }, 'recenter applies to a mesh'],
  ['a.png', { detail: 2 }, 'For finer heights, raise the size.'],
])('%s with %j is refused', (name, options, message) => expect(bake(field, name, options)).rejects.toThrow(message));
