import { NodeIO, TextureInfo } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import Martini from '@mapbox/martini';
import fc from 'fast-check';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { PNG } from 'pngjs';
import { Box3, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createField, generateGrid, InputError, presets } from '../../src/index.js';
import { bake, bakeHeights, readMesh } from '../../src/io.js';
import { largestDifference, triples } from '../support/data.js';
import { meshError } from '../support/mesh-error.js';
import { expectValidGlb, readWithThree } from '../support/readers.js';
import { manifoldLibrary } from '../support/solids.js';

const GRID = { size: [73, 49], extent: 6001, center: [130, -70] };
const field = createField({ ...presets.islands, grid: GRID });
const { heights } = generateGrid(field);
const spacing = GRID.extent / 72;

const formatOf = (name) => name.split('.').at(-1);
const read = ({ name, bytes }) => readWithThree(formatOf(name), bytes);
const positionsOf = async (files) =>
  Float64Array.from((await Promise.all(files.map(read))).flatMap(({ position }) => [...position]));

/** From the world's x, y and z to column, height and row. */
function inCells(positions, { size, extent, center = [0, 0] } = GRID) {
  const cellOf = (value, axis) => ((value - center[axis]) * (size[0] - 1)) / extent + (size[axis] - 1) / 2;
  return positions.map((value, at) => (at % 3 === 1 ? value : cellOf(value, (at % 3) / 2)));
}

const errorOf = async (files) => meshError(inCells(await positionsOf(files)), heights, 73);

/** The edges that no other runs back along, with vertices told apart by their exact positions. */
function openEdges(positions) {
  const vertices = triples(positions);
  const edges = vertices.map((from, at) => [from, vertices[at % 3 === 2 ? at - 2 : at + 1]]);
  const all = new Set(edges.map((edge) => edge.join('>')));
  expect(all.size).toBe(edges.length);
  return edges.filter(([from, to]) => !all.has([to, from].join('>')));
}

function expectOneSheet(positions, grid = GRID) {
  const cells = inCells(positions, grid).map((value, at) => (at % 3 === 1 ? value : Math.round(value) + 0));
  const isOnBorder = ([from, to]) =>
    [0, 2].some((axis) => from[axis] === to[axis] && [0, grid.size[axis / 2] - 1].includes(from[axis]));
  expect(openEdges(cells).filter((edge) => !isOnBorder(edge))).toEqual([]);
  expect(openEdges(positions)).toHaveLength(openEdges(cells).length);
  const areas = Array.from({ length: cells.length / 9 }, (_, triangle) => {
    const [ax, , ay, bx, , by, cx, , cy] = cells.subarray(9 * triangle);
    return ((by - ay) * (cx - ax) - (bx - ax) * (cy - ay)) / 2;
  });
  expect(Math.min(...areas)).toBeGreaterThan(0);
  expect(areas.reduce((sum, area) => sum + area)).toBe((grid.size[0] - 1) * (grid.size[1] - 1));
}

const gltfOf = (bytes) =>
  new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.decoder': MeshoptDecoder })
    .readBinary(bytes);

/** Each attribute of each vertex, as a GPU reads it, by the vertex's position. */
async function verticesOf(bytes) {
  const [primitive] = (await gltfOf(bytes)).getRoot().listMeshes()[0].listPrimitives();
  const vertices = Array.from({ length: primitive.getAttribute('POSITION').getCount() }, (_, vertex) =>
    Object.fromEntries(
      primitive.listSemantics().map((name) => [name, primitive.getAttribute(name).getElement(vertex, [])]),
    ),
  );
  return new Map(vertices.map((vertex) => [vertex.POSITION.join(), vertex]));
}

const degreesBetween = (a, b) => (new Vector3(...a).angleTo(new Vector3(...b)) * 180) / Math.PI;

describe('a simplified mesh', () => {
  test.each(['glb', 'obj', 'ply', 'stl'])(
    'as .%s is within its error of every height, and says how far',
    async (format) => {
      const { files, meshes } = await bake(field, `a.${format}`, { maxError: 8 });
      const [positions, error] = [await positionsOf(files), await errorOf(files)];
      expect(error).toBeLessThanOrEqual(8);
      expect(error).toBeGreaterThan(7.5);
      expect(meshes).toEqual([{ triangles: positions.length / 9, error: expect.closeTo(error, 3) }]);
      expect(meshes[0].triangles).toBeLessThan((72 * 48 * 2) / 3);
      expectOneSheet(positions);
    },
  );

  test('holds for any size, tiling and heights, with flats, cliffs and ties', async () => {
    const side = fc.integer({ min: 1, max: 9 });
    const count = fc.integer({ min: 1, max: 3 });
    const levels = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1, maxLength: 60 });
    const limit = fc.oneof(
      fc.record({ maxError: fc.constantFrom(0, 0.5, 1, 2.5, 9) }),
      fc.record({ maxTriangles: fc.integer({ min: 2, max: 120 }) }),
    );
    const property = fc.asyncProperty(
      side,
      side,
      count,
      count,
      levels,
      limit,
      async (across, down, x, y, values, options) => {
        const grid = { size: [across * x + 1, down * y + 1], extent: across * x };
        const own = Array.from({ length: grid.size[0] * grid.size[1] }, (_, at) => values[at % values.length]);
        const tiles = x * y > 1 ? [x, y] : undefined;
        const { files, meshes } = await bakeHeights(own, 'a.stl', { ...grid, ...options, tiles });
        const positions = await positionsOf(files);
        const error = meshError(inCells(positions, grid), own, grid.size[0]);
        expectOneSheet(positions, grid);
        expect(error).toBeLessThanOrEqual((options.maxError ?? 6) + 1e-12);
        expect(Math.max(...meshes.map((mesh) => mesh.error))).toBeCloseTo(error, 9);
        expect(Math.max(...meshes.map((mesh) => mesh.triangles))).toBeLessThanOrEqual(options.maxTriangles ?? Infinity);
      },
    );
    await fc.assert(property, { numRuns: 150, seed: 1 });
  });

  test('of a plane is two triangles', async () => {
    const plane = Array.from({ length: 50 * 30 }, (_, at) => 3 * (at % 50) - Math.floor(at / 50) / 4);
    expect((await bakeHeights(plane, 'a.glb', { size: [50, 30], extent: 7, maxError: 0 })).meshes).toEqual([
      { triangles: 2, error: 0 },
    ]);
  });

  test("has fewer triangles than martini's", async () => {
    const tile = new Martini(129).createTile(generateGrid(field, { size: 129 }).heights);
    const { meshes } = await bake(field, 'a.stl', { size: 129, maxError: 4 });
    expect(meshes[0].triangles).toBeLessThan((0.8 * tile.getMesh(4).triangles.length) / 3);
  });

  test.each([{ maxError: 8 }, { maxTriangles: 150 }, { maxError: 8, meshopt: true }])(
    'in tiles with %j meets exactly',
    async (options) => {
      const { files, meshes } = await bake(field, 'a.glb', { ...options, tiles: [3, 2] });
      expectOneSheet(await positionsOf(files));
      expect(await errorOf(files)).toBeLessThanOrEqual(
        options.maxError ?? Math.max(...meshes.map(({ error }) => error)) + 1e-3,
      );
    },
  );

  test('meets a neighbour that was baked with another centre', async () => {
    const halves = [-1200, 1200].map((x) =>
      bake(field, 'a.glb', { size: 49, extent: 2400, center: [x, 0], maxError: 3 }),
    );
    const files = (await Promise.all(halves)).flatMap((baked) => baked.files);
    expectOneSheet(await positionsOf(files), { size: [97, 49], extent: 4800 });
  });

  test('fills its budget, and a larger one is never worse', async () => {
    const errors = [];
    for (const maxTriangles of [2, 3, 50, 51, 52, 54, 56, 58, 60, 500, 2000]) {
      const { files, meshes } = await bake(field, 'a.stl', { maxTriangles });
      expect(meshes[0].triangles).toBeLessThanOrEqual(maxTriangles);
      if (maxTriangles >= 500) expect(meshes[0].triangles).toBeGreaterThan(0.95 * maxTriangles);
      expect(meshes[0].error).toBeCloseTo(await errorOf(files), 3);
      errors.push(meshes[0].error);
    }
    expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  });

  test('with both limits stops at the first, and warns if that is the budget', async () => {
    const [short, ample] = await Promise.all(
      [100, 5000].map((maxTriangles) => bake(field, 'a.glb', { maxError: 8, maxTriangles })),
    );
    expect(short.files[0].warnings).toEqual([
      expect.stringMatching(/^100 triangles are too few for an error of 8, and reach \d/),
    ]);
    expect(ample.files[0].warnings).toBeUndefined();
    expect(await errorOf(ample.files)).toBeGreaterThan(7.5);
  });

  test("keeps the full mesh's normal, UV and colour at each vertex", async () => {
    const [full, few] = await Promise.all([{}, { maxError: 8 }].map((options) => bake(field, 'a.glb', options)));
    await expectValidGlb(few.files[0].bytes);
    const [all, kept] = await Promise.all([full, few].map(({ files }) => verticesOf(files[0].bytes)));
    expect([...kept.values()]).toEqual([...kept.keys()].map((position) => all.get(position)));
  });

  test("with detail has the colour map, and a normal map that gives the ground's normals back on its own triangles", async () => {
    const [{ bytes }] = (await bake(field, 'a.glb', { maxTriangles: 300, detail: 2 })).files;
    await expectValidGlb(bytes);
    const [primitive] = (await gltfOf(bytes)).getRoot().listMeshes()[0].listPrimitives();
    const material = primitive.getMaterial();
    const [colors] = (await bake(field, 'a.png', { map: 'color', detail: 2 })).files;
    expect(Buffer.from(material.getBaseColorTexture().getImage()).equals(colors.bytes)).toBe(true);
    expect(primitive.getAttribute('COLOR_0')).toBeNull();
    expect(material.getNormalTextureInfo().getWrapS()).toBe(TextureInfo.WrapMode.CLAMP_TO_EDGE);

    const { data, width, height } = PNG.sync.read(Buffer.from(material.getNormalTexture().getImage()));
    const fine = generateGrid(field, { size: [width, height], normals: true }).normals;
    const worst = { mapped: 0, bare: 0 };
    for (const corners of triples(primitive.getIndices().getArray())) {
      const of = (name) => corners.map((vertex) => new Vector3(...primitive.getAttribute(name).getElement(vertex, [])));
      const texels = of('TEXCOORD_0').map(({ x, y }) => new Vector3(x * width - 0.5, y * height - 0.5, 0));
      const texel = new Triangle(...texels).getMidpoint(new Vector3()).round();
      if (!new Triangle(...texels).containsPoint(texel)) continue;
      const blend = (name) => Triangle.getInterpolation(texel, ...texels, ...of(name), new Vector3()).normalize();
      const [normal, tangent, at] = [blend('NORMAL'), blend('TANGENT'), texel.y * width + texel.x];
      const [red, green, blue] = [0, 1, 2].map((channel) => data[4 * at + channel] / 127.5 - 1);
      const shaded = new Vector3()
        .crossVectors(normal, tangent)
        .multiplyScalar(green)
        .addScaledVector(tangent, red)
        .addScaledVector(normal, blue);
      worst.mapped = Math.max(worst.mapped, degreesBetween(shaded, fine.subarray(3 * at, 3 * at + 3)));
      worst.bare = Math.max(worst.bare, degreesBetween(normal, fine.subarray(3 * at, 3 * at + 3)));
    }
    expect(worst.bare).toBeGreaterThan(15);
    expect(worst.mapped).toBeLessThan(0.5);
  });
});

describe('meshopt', () => {
  test.each([{}, { maxError: 4 }, { detail: 2 }, { solid: true }, { size: 257 }])(
    'with %j keeps every position, and rounds the rest as the manual says',
    async (options) => {
      const [plain, packed] = await Promise.all(
        [false, true].map(async (meshopt) => (await bake(field, 'a.glb', { ...options, meshopt })).files[0]),
      );
      expect(packed.bytes.length).toBeLessThan(plain.bytes.length / 2.5);
      await expectValidGlb(packed.bytes);
      // The validator cannot see inside compressed views, so it is also given them decoded.
      const document = await gltfOf(packed.bytes);
      document
        .getRoot()
        .listExtensionsUsed()
        .find(({ extensionName }) => extensionName.includes('meshopt'))
        .dispose();
      await expectValidGlb(await new NodeIO().registerExtensions(ALL_EXTENSIONS).writeBinary(document));

      const [before, after] = await Promise.all([plain, packed].map(({ bytes }) => verticesOf(bytes)));
      expect([...after.keys()].sort().join(' ')).toBe([...before.keys()].sort().join(' '));
      const limits = { POSITION: 0, NORMAL: 1.2, TANGENT: 1.2, TEXCOORD_0: 0.51 / 65535, COLOR_0: 0.51 / 255 };
      for (const name of Object.keys(before.values().next().value)) {
        const measure = limits[name] > 1 ? degreesBetween : largestDifference;
        const offs = Array.from(before, ([position, vertex]) => measure(vertex[name], after.get(position)[name]));
        expect(
          offs.reduce((a, b) => Math.max(a, b)),
          name,
        ).toBeLessThanOrEqual(limits[name]);
      }
    },
  );

  test('is read by three.js, and by our own reader', async () => {
    const { files, meshes } = await bake(field, 'a.glb', { maxError: 4, meshopt: true });
    expect(await errorOf(files)).toBeLessThanOrEqual(4);
    expect((await readMesh(files[0].bytes, 'a.glb')).indices).toHaveLength(3 * meshes[0].triangles);
  });
});

describe('z up', () => {
  test.each(['stl', 'ply', 'obj'])('turns a .%s without mirroring it', async (format) => {
    const [upright, usual] = await Promise.all(
      ['z', 'y'].map(async (up) => read((await bake(field, `a.${format}`, { up })).files[0])),
    );
    for (const name of ['position', 'normal']) {
      const turned = triples(usual[name]).flatMap(([x, y, z]) => [x, -z, y]);
      expect(largestDifference(upright[name], turned)).toBeLessThan(1e-6);
    }
  });
});

describe('a solid', async () => {
  const manifold = await manifoldLibrary();
  /** Throws unless the triangles are closed and wound alike. */
  async function blockOf(file) {
    const { position } = await read(file);
    const mesh = new manifold.Mesh({
      numProp: 3,
      vertProperties: position,
      triVerts: new Uint32Array(position.length / 3).map((_, at) => at),
    });
    expect(openEdges(position)).toEqual([]);
    return new manifold.Manifold(mesh.merge());
  }
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const meanHeight =
    heights.reduce(
      (sum, height, at) => sum + height * ((at % 73) % 72 ? 1 : 0.5) * (Math.floor(at / 73) % 48 ? 1 : 0.5),
      0,
    ) /
    (72 * 48);

  test.each([
    ['a.stl', {}],
    ['a.ply', { maxError: 3 }],
    ['a.obj', { maxTriangles: 1500 }],
  ])('as %s with %j is one closed block of the size asked, standing on z = 0', async (name, options) => {
    const { files, meshes } = await bake(field, name, {
      ...options,
      solid: true,
      printSize: 150,
      exaggeration: 2,
      base: 4,
    });
    const block = await blockOf(files[0]);
    const scale = (2 * 150) / GRID.extent;
    const size = [150, 100, 4 + scale * (highest - lowest)];
    const slack = scale * meshes[0].error + 1e-4;
    expect([block.genus(), block.decompose().length, block.numTri()]).toEqual([0, 1, meshes[0].triangles]);
    expect(block.numTri()).toBeLessThanOrEqual(options.maxTriangles ?? Infinity);
    expect(block.boundingBox().min).toEqual([0, 0, 0]);
    expect(largestDifference(block.boundingBox().max, size)).toBeLessThan(slack);
    expect(largestDifference(block.boundingBox().max, meshes[0].size)).toBeLessThan(1e-4);
    expect(block.volume() / (150 * 100)).toBeCloseTo(4 + scale * (meanHeight - lowest), 1);
    expect(block.slice(0.01).area()).toBeCloseTo(150 * 100, 2);

    // Seen from above, north is +y.
    const top = triples(triples((await read(files[0])).position)).filter((corners) =>
      corners.every(([, , z]) => z > 0),
    );
    const cells = top.flat().flatMap(([x, y, z]) => [(72 * x) / 150, (z - 4) / scale + lowest, 48 - (48 * y) / 100]);
    expect(meshError(Float64Array.from(cells), heights, 73)).toBeCloseTo(meshes[0].error, 2);
  });

  test.each(['a.ply', 'a.3mf'])('as %s is closed by its indices, with no welding', async (name) => {
    const { files, meshes } = await bake(field, name, { solid: true, printSize: 150, maxError: 8 });
    const { positions, indices, unit = 'millimeter' } = await readMesh(files[0].bytes, name);
    const block = new manifold.Manifold(
      new manifold.Mesh({ numProp: 3, vertProperties: Float32Array.from(positions), triVerts: indices }),
    );
    expect([block.genus(), block.volume() > 0, unit]).toEqual([0, true, 'millimeter']);
    expect(largestDifference(block.boundingBox().max, [150, 100, meshes[0].size[2]])).toBeLessThan(1e-4);
  });

  test("with no size keeps the terrain's coordinates, and as a GLB is in metres, with y up", async () => {
    const boxOf = async (name, options) => {
      const { files } = await bake(field, name, { solid: true, ...options });
      if (name === 'a.glb') await expectValidGlb(files[0].bytes);
      expect((await blockOf(files[0])).volume()).toBeGreaterThan(0);
      const { min, max } = new Box3().setFromArray(await positionsOf(files));
      return [...min, ...max];
    };
    const [west, north] = [130 - 36 * spacing, -70 - 24 * spacing];
    const world = [west, lowest - 0.02 * GRID.extent, north, west + 72 * spacing, highest, north + 48 * spacing];
    expect(largestDifference(await boxOf('a.stl', { up: 'y' }), world)).toBeLessThan(1e-3);
    const printed = [0, 0, -0.1, 0.15, 0.003 + (0.15 * (highest - lowest)) / GRID.extent, 0];
    expect(largestDifference(await boxOf('a.glb', { printSize: 150 }), printed)).toBeLessThan(1e-7);
  });

  test('in tiles is blocks on one base, which make up the whole', async () => {
    const options = { solid: true, printSize: 300, maxError: 2 };
    const tiles = await Promise.all((await bake(field, 'a.stl', { ...options, tiles: [3, 2] })).files.map(blockOf));
    const whole = await blockOf((await bake(field, 'a.stl', options)).files[0]);
    const joined = manifold.Manifold.union(tiles);
    expect(tiles.map((tile) => tile.boundingBox().min[2])).toEqual([0, 0, 0, 0, 0, 0]);
    expect([joined.decompose().length, joined.genus()]).toEqual([1, 0]);
    expect(tiles.reduce((sum, tile) => sum + tile.volume(), 0) / joined.volume()).toBeCloseTo(1, 6);
    expect(joined.volume() / whole.volume()).toBeCloseTo(1, 2);
  });

  test('of flat land, or of the fewest triangles, is a box', async () => {
    const flat = await bakeHeights([5, 5, 5, 5], 'a.stl', { size: 2, extent: 9, solid: true, printSize: 50 });
    expect((await blockOf(flat.files[0])).volume()).toBeCloseTo(50 * 50 * 1, 6);
    expect((await blockOf((await bake(field, 'a.stl', { solid: true, maxTriangles: 14 })).files[0])).numTri()).toBe(14);
  });
});

test.each([
  ['a.png', { maxError: 0 }, 'max-error applies to a mesh, and a.png is none'],
  ['a', { solid: true, set: true, engine: 'godot' }, 'solid applies to a mesh'],
  ['a.glb', { maxError: -1 }, 'maxError is -1. Give a number of at least 0.'],
  ['a.glb', { maxTriangles: 1 }, 'maxTriangles is 1. Give a number of at least 2.'],
  ['a.glb', { maxTriangles: 2e7 }, 'Give a number of at most 10000000.'],
  ['a.stl', { meshopt: true }, 'meshopt compresses a GLB, and a.stl is none'],
  ['a.glb', { meshopt: true, size: 2050 }, 'too many samples for one compressed .glb'],
  ['a.glb', { up: 'z' }, 'a GLB always has y up'],
  ['a.stl', { up: 'x' }, 'up is "x". Use one of: y, z.'],
  ['a.stl', { printSize: 100 }, 'print-size applies to a solid'],
  ['a.stl', { solid: true, exaggeration: 0 }, 'exaggeration is 0'],
  ['a.stl', { solid: true, base: 1e-6 }, "base is 0.000001, which a file's rounding could lose. Give at least 0.01."],
  ['a.stl', { solid: true, maxTriangles: 13 }, 'a solid takes at least 14'],
  ['a.stl', { solid: true, printSize: 100, recenter: true }, 'Leave out recenter'],
  ['a.glb', { solid: true, detail: 2 }, 'a solid takes none'],
])('%s with %j is refused', async (name, options, words) => {
  const baking = bake(field, name, options);
  await expect(baking).rejects.toThrow(InputError);
  await expect(baking).rejects.toThrow(words);
});
