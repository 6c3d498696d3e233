// Files as people save them, files past the limits, and files that name what they should not.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createField, generateGrid, InputError } from '../../src/index.js';
import { readMesh, readRecipe, writeMesh, writeRecipe } from '../../src/io.js';
import { recipeFromFragment, recipeToFragment } from '../../src/io/recipe-link.js';
import { meshInfo } from '../../src/mesh/info.js';
import { anyRecipe, mutationsOf } from '../support/arbitraries.js';
import { largestDifference } from '../support/data.js';
import { unwelded } from '../support/meshes.js';
import { RASTERS } from '../support/rasters.js';
import { SHAPELY } from '../support/recipes.js';
import { anyErodedRecipe, anyShapedRecipe, shapesAbout } from '../support/shaped.js';

const CORNERS = [0, 0, 0, 1.5, 0, 0, 0, 2.25, 0];
const PLY_VERTICES = 'element vertex 3\nproperty float x\nproperty float y\nproperty float z\n';
const PLY_FACES = 'element face 1\nproperty list uchar int vertex_indices\n';
const GLTF = {
  asset: { version: '2.0' },
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [
    { byteLength: 36, uri: `data:;base64,${Buffer.from(Float32Array.from(CORNERS).buffer).toString('base64')}` },
  ],
};
const gltfWith = (changes) => JSON.stringify({ ...GLTF, ...changes }, null, 1);

/** The same triangle in each text format. */
const TEXTS = {
  obj: '# from C:\\models\\\nv 0 0 0\nv 1.5 0 0\nv 0 \\\n2.25 0\nf 1 2 3\n',
  stl: 'solid é\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2.25 0\nendloop\nendfacet\nendsolid é\n',
  ply: `ply\nformat ascii 1.0\ncomment C:\\models\\\n${PLY_VERTICES}${PLY_FACES}end_header\n0 0 0\n1.5 0 0\n0 2.25 0\n3 0 1 2\n`,
  gltf: gltfWith({}),
};
const read = (text, name, options) => readMesh(Buffer.from(text), name, options);

describe.each(Object.entries(TEXTS))('a text %s', (format, text) => {
  test.each([
    ['as it is', text],
    ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with CR', text.replaceAll('\n', '\r')],
    ['with tabs, blank lines and no last line end', text.replaceAll(' ', '\t').replace('\n', '\n\n').trimEnd()],
    ['in UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['in UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('is read %s', async (_, content) =>
    expect([...unwelded(await read(content, `mon modèle.${format.toUpperCase()}`)).positions]).toEqual(CORNERS),
  );

  test('gives a mesh or a clear error, whichever words are changed', () =>
    fc.assert(
      fc.asyncProperty(mutationsOf(text), async (mutated) => {
        const result = await read(mutated, `a.${format}`).catch((error) => error);
        if (result instanceof Error)
          expect(result).toMatchObject({ name: 'InputError', message: expect.stringMatching(/^a\.\w+: /) });
        else expect(meshInfo(result).area).toBeLessThan(Infinity);
      }),
      { seed: 1, numRuns: 300 },
    ));
});

test.each(['obj', 'stl', 'ply'])('a text %s with decimal commas is told so', (format) =>
  expect(read(TEXTS[format].replace('1.5', '1,5'), `a.${format}`)).rejects.toThrow('decimal comma'),
);

const SHAPED = { version: 1, layers: [...shapesAbout([0, 0]), { kind: 'craters', sizes: [4, 9], density: 0.5 }] };
const ERODED = fc.sample(anyErodedRecipe, { seed: 1, numRuns: 1 })[0];

test.each([
  ['noise', SHAPELY, 400],
  ['shapes', SHAPED, 400],
  ['erosion', ERODED, 150],
])('a recipe of %s gives finite heights or a clear error, whichever words are changed', (_, recipe, numRuns) =>
  fc.assert(
    fc.property(mutationsOf(JSON.stringify(recipe)), (mutated) => {
      let heights;
      try {
        ({ heights } = generateGrid(createField(readRecipe(Buffer.from(mutated)), { rasters: RASTERS }), { size: 3 }));
      } catch (error) {
        return void expect(error).toBeInstanceOf(InputError);
      }
      expect(heights.every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns },
  ),
);

test('any recipe comes back from its file and from its link', () =>
  fc.assert(
    fc.property(fc.oneof(anyRecipe, anyShapedRecipe, anyErodedRecipe), (input) => {
      const { recipe } = createField(input, { rasters: RASTERS });
      expect(readRecipe(writeRecipe(input))).toEqual(recipe);
      expect(recipeFromFragment(recipeToFragment(recipe))).toEqual(recipe);
    }),
    { seed: 1, numRuns: 90 },
  ));

test.each(['glb', 'obj', 'stl', 'ply'])('any mesh comes back from %s, within float32', (format) => {
  const point = fc.array(fc.float({ min: -1e3, max: 1e3, noNaN: true }), { minLength: 3, maxLength: 3 });
  const triangles = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 1 });
  return fc.assert(
    fc.asyncProperty(fc.array(point, { minLength: 1 }), triangles, async (points, corners) => {
      const mesh = { positions: points.flat(), indices: corners.flat().map((each) => each % points.length) };
      const [{ name, bytes }] = await writeMesh(mesh, `a.${format}`);
      const back = unwelded(await readMesh(bytes, name));
      expect(largestDifference(back.positions, unwelded(mesh).positions)).toBeLessThanOrEqual(1e3 * 2 ** -24);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a binary STL may start with "solid"', async () => {
  const [{ bytes }] = await writeMesh({ positions: CORNERS, indices: [0, 1, 2] }, 'a.stl');
  bytes.set(Buffer.from('solid part'.padEnd(80)));
  expect([...(await readMesh(bytes, 'a.stl')).positions]).toEqual(CORNERS);
});

test("a PLY's faces may come before its vertices", async () => {
  const text = `ply\nformat ascii 1.0\n${PLY_FACES}${PLY_VERTICES}end_header\n3 0 1 2\n${CORNERS.join(' ')}\n`;
  expect([...unwelded(await read(text, 'a.ply')).positions]).toEqual(CORNERS);
});

test('an ArrayBuffer is read too, and a path is not', async () => {
  expect((await readMesh(new TextEncoder().encode(TEXTS.obj).buffer, 'a.obj')).indices).toHaveLength(3);
  expect(readRecipe(writeRecipe(SHAPELY).buffer)).toEqual(createField(SHAPELY).recipe);
  expect(() => readRecipe('hills.json')).toThrow('bytes is "hills.json". Give the file\'s content');
});

test('a material that no MTL file defines is reported', async () => {
  const { warnings } = await read(`mtllib a.mtl\nusemtl moss\n${TEXTS.obj}`, 'a.obj', {
    readFile: () => new Uint8Array(0),
  });
  expect(warnings).toEqual(['No MTL file defines the material "moss", so it is grey.']);
});

describe('past a limit', () => {
  const binaryPly = (faces, body) =>
    Buffer.concat([
      Buffer.from(`ply\nformat binary_little_endian 1.0\n${PLY_VERTICES}${faces}end_header\n`),
      Buffer.alloc(36),
      body,
    ]);
  const chain = Array.from({ length: 600 }, (_, node) => ({ children: node < 599 ? [node + 1] : [] }));

  test.each([
    ['a.obj', 'over 1048576 characters long', () => '\\'.repeat(2 ** 21)],
    ['a.obj', '21000 corners in one face', () => `${TEXTS.obj}f${' 1 2 3'.repeat(7000)}`],
    [
      'a.obj',
      '20035996 triangles',
      () => `${TEXTS.obj}f 1 2 3 # 4 5\n${`f${' 1 2 3'.repeat(6666)}\n`.repeat(1002)}f 1 2 3 1\n`,
    ],
    ['a.obj', 'over the limit of 1e+18', () => TEXTS.obj.replace('1.5', '2e18')],
    ['a.ply', '20000001 triangles', () => binaryPly(PLY_FACES.replace('1', '20000001'), Buffer.alloc(2.1e7))],
    [
      'a.ply',
      '4294967295 corners in one face',
      () => binaryPly(PLY_FACES.replace('uchar', 'uint'), Buffer.alloc(9, 255)),
    ],
    ['a.gltf', 'brackets nest over 512 deep', () => '['.repeat(1e5)],
    ['a.gltf', 'nodes nest over 512 deep', () => gltfWith({ nodes: chain })],
    [
      'a.gltf',
      'nodes[0] is its own ancestor',
      () => gltfWith({ nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }),
    ],
    [
      'a.gltf',
      'accessors with no data',
      () => gltfWith({ accessors: [{ componentType: 5126, count: 3e7, type: 'VEC3' }] }),
    ],
    ['a.gltf', 'not all numbers', () => gltfWith({ nodes: [{ mesh: 0, translation: [null, 0, 0] }] })],
    ['a.stl', 'Git LFS pointer', () => 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n'],
  ])('%s is refused: %s', (name, message, content) => expect(read(content(), name)).rejects.toThrow(message));

  test('a link is refused before it is decoded, and nothing in one is ever inflated', () => {
    expect(() => recipeFromFragment(`#recipe=${'*'.repeat(1.5e6)}`)).toThrow('a recipe at most 1048576');
    const packed = deflateRawSync(JSON.stringify(SHAPELY).padEnd(2 ** 24));
    expect(() => recipeFromFragment(`#recipe=${packed.toString('base64url')}`)).toThrow(/^line 1, column \d+: /);
  });
});

describe('names in a file', () => {
  test('are never fetched', async () => {
    const requests = [];
    const server = createServer((request, response) => response.end(String(requests.push(request.url))));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const host = `//127.0.0.1:${server.address().port}`;
    const asked = [];
    const options = { readFile: (path) => void asked.push(path) };
    for (const uri of [`http:${host}/a.bin`, `${host}/a.bin`, 'maps/../../a.bin', '..\\a.bin', 'C:\\a.bin']) {
      await expect(read(gltfWith({ buffers: [{ byteLength: 36, uri }] }), 'a.gltf', options)).rejects.toThrow(
        'not in its folder',
      );
      const model = await read(gltfWith({ images: [{ uri }] }), 'a.gltf', options);
      expect(model.warnings).toEqual([expect.stringContaining('lies outside its folder')]);
      expect(Buffer.from((await writeMesh(model, 'a.glb'))[0].bytes).includes('a.bin')).toBe(false);
    }
    // An image is looked for beside the mesh instead.
    expect([requests, [...new Set(asked)]]).toEqual([[], ['a.bin']]);
  });

  test('may hold spaces, accents and a bare percent sign', async () => {
    const asked = [];
    await read(gltfWith({ images: [{ uri: 'caf%C3%A9%20noir.png' }, { uri: '100% é.png' }] }), 'a.gltf', {
      readFile: (path) => void asked.push(path),
    });
    expect(asked).toEqual(['café noir.png', '100% é.png']);
  });

  test('stay names in what is written, which stays in one folder', async () => {
    const name = 'a\nv 9 9 9\nend_header\n../../b';
    const materials = [{ name, color: [1, 1, 1, 1], texture: { name, bytes: Uint8Array.of(1) } }];
    const model = { positions: CORNERS, indices: [0, 1, 2], materials, materialIndices: [0] };
    for (const format of ['obj', 'ply']) {
      const [mesh, ...others] = await writeMesh(model, `out/x\nend_header\ny.${format}`);
      expect(others.length).toBeGreaterThan(0);
      for (const other of others) expect(other.name).toMatch(/^out\/[\w.]+$/);
      const readFile = (path) => others.find((other) => other.name === `out/${path}`)?.bytes;
      const back = await readMesh(mesh.bytes, mesh.name, { readFile });
      expect([[...back.positions], back.materials[0].texture.bytes, back.warnings]).toEqual([
        CORNERS,
        Uint8Array.of(1),
        [],
      ]);
    }
  });
});
