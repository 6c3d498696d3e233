// Files as real exporters write them: what is read of them, what each format keeps, and what it says that it dropped.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshGPUInstancing, KHRTextureTransform } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { Color, Matrix3, Matrix4, Quaternion, Vector2, Vector3 } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, test } from 'vitest';
import { displaceSpectrum, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { Chunk } from '../../src/io/mesh/chunks.js';
import { meshInfo } from '../../src/mesh/info.js';
import { largestDifference, triples } from '../support/data.js';
import { unwelded, volumeOf } from '../support/meshes.js';
import { expectValidGlb, readWithThree } from '../support/readers.js';

const inputAt = (path) => new URL(`../inputs/${path}`, import.meta.url);
const bytesOf = (path) => (existsSync(inputAt(path)) ? new Uint8Array(readFileSync(inputAt(path))) : undefined);
const input = (path) => readMesh(bytesOf(path), path, { readFile: (name) => bytesOf(path.replace(/[^/]*$/, name)) });

/** Each character of a text is one byte. */
const asBytes = (content) => (typeof content === 'string' ? Buffer.from(content, 'latin1') : content);
const read = (content, name, files = {}) =>
  readMesh(asBytes(content), name, { readFile: (path) => asBytes(files[path]) });
const readBack = ([mesh, ...others]) =>
  read(mesh.bytes, mesh.name, Object.fromEntries(others.map(({ name, bytes }) => [name, bytes])));
const textOf = ({ bytes }) => Buffer.from(bytes).toString();

const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
async function primitivesOf(model) {
  const [{ bytes }] = await writeMesh(model, 'a.glb');
  await expectValidGlb(bytes);
  return (await io.readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
}
const imageOf = (primitive) => new Uint8Array(primitive.getMaterial().getBaseColorTexture().getImage());
const writtenUvs = async (model, format) =>
  (await readWithThree(format, (await writeMesh(model, `a.${format}`))[0].bytes)).uv;

const RED = bytesOf('mtl-options/red.png');
const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n';
const FACE = 'f 1/1 2/2 3/3\n';
const withMtl = (mtl, files = {}) =>
  read(`mtllib a.mtl\n${POINTS}usemtl a\n${FACE}`, 'a.obj', { 'a.mtl': `newmtl a\n${mtl}`, 'red.png': RED, ...files });

test.each([
  ['ply-strips/strips.ply', 12, 8000, []],
  ['ply-nan/nan-unused.ply', 12, 8000, []],
  ['ply-long-rows/rows.ply', 2, 0, ['more values than the header lists']],
  ['end-solid/end-solid.stl', 12, 8000, []],
  ['end-solid/end-loop.stl', 12, 8000, []],
  ['colour-stl/colour.stl', 12, 8000, ['colours are left out']],
  ['obj-no-vt/quad.obj', 2, 0, ['no "vt"']],
  ['gltf-instancing/i.gltf', 6, 0, []],
  ['sjis-face/m.obj', 4, 1 / 6, []],
])('%s has %i triangles', async (path, triangles, volume, warnings) => {
  const model = await input(path);
  expect([model.indices.length / 3, volumeOf(model), model.warnings]).toEqual([
    triangles,
    expect.closeTo(volume, 9),
    warnings.map((each) => expect.stringContaining(each)),
  ]);
  expect(model.attributes?.color).toBeUndefined();
});

describe('names that are not UTF-8', () => {
  test.each([
    ['mtl-gbk/m.obj', ['%BA%EC', '%C0%B6']],
    ['cp1252-materials/m.obj', ['Gr%FCn', 'Gr%E4n']],
  ])('stay distinct in %s', async (path, names) => {
    const model = await input(path);
    const materials = (await primitivesOf(model)).map((each) => each.getMaterial());
    expect(materials.map((each) => [each.getName(), each.getBaseColorFactor()])).toEqual([
      [names[0], [1, 0, 0, 1]],
      [names[1], [0, 0, 1, 1]],
    ]);
    const [obj, mtl] = await writeMesh(model, 'a.obj');
    const { materialsInfo } = new MTLLoader().parse(textOf(mtl), '');
    const used = new OBJLoader().parse(textOf(obj)).children[0].material;
    expect(used.map(({ name }) => materialsInfo[name].kd)).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
  });

  test('keep every face and every material, whatever their bytes', () => {
    const letter = fc.tuple(fc.integer({ min: 0x81, max: 0xfc }), fc.constantFrom(0x5c, 0x40, 0x85, 0xa0, 0xfc));
    // A lead byte of 0x80 makes sure that no name is UTF-8 by chance.
    const name = fc
      .array(letter, { minLength: 1, maxLength: 3 })
      .map((all) => String.fromCharCode(0x80, ...all.flat()));
    const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 1, maxLength: 4 }), async (names) => {
      const obj = names.map((each) => `o ${each}\r\nusemtl ${each}\r\nf 1 2 3 # ${each}\r\n`).join('');
      const mtl = names.map((each, index) => `newmtl ${each}\nKd ${index / 4} 1 1\n`).join('');
      const model = await read(`mtllib a.mtl\n${POINTS}${obj}`, 'a.obj', { 'a.mtl': mtl });
      for (const { materials, materialIndices } of [model, await readBack(await writeMesh(model, 'b.obj'))])
        expect(Array.from(materialIndices, (each) => materials[each].color[0])).toEqual(names.map((_, at) => at / 4));
    });
    return fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test('are given as the reason that a file or a material is not found', async () => {
    expect((await withMtl('map_Kd gr\xfcn.png', { 'grün.png': RED })).warnings).toEqual([
      expect.stringContaining('"gr%FCn.png" was not found, since its name is not in UTF-8'),
    ]);
    const mixed = await read(`mtllib a.mtl\n${POINTS}usemtl gr\xfcn\n${FACE}`, 'a.obj', {
      'a.mtl': Buffer.from('newmtl grün'),
    });
    expect(mixed.warnings[0]).toContain('Save the OBJ and its MTL in the same encoding.');
  });

  test('leave alone the UTF-8 names on other lines', async () => {
    const text = Buffer.concat([asBytes(`o \xfc\n${POINTS}`), Buffer.from(`usemtl à 地\n${FACE}`)]);
    expect((await read(text, 'a.obj')).materials[0].name).toBe('à 地');
  });
});

describe('an MTL', () => {
  test.each(['mtl-options/m', 'mtl-colorspace/m', 'mtl-quotes/m', 'mtl-absolute/m', 'mtl-black-kd/m'])(
    'keeps its texture at full brightness: %s',
    async (path) => {
      const model = await input(`${path}.obj`);
      const [primitive] = await primitivesOf(model);
      expect([imageOf(primitive), primitive.getMaterial().getBaseColorFactor()]).toEqual([RED, [1, 1, 1, 1]]);
      for (const format of ['obj', 'ply']) {
        const files = await writeMesh(model, `a.${format}`);
        expect([files[0].warnings, (await readBack(files)).materials[0].texture.bytes]).toEqual([undefined, RED]);
      }
    },
  );

  test("keeps a texture's offset and scale: as options in OBJ, and in the UVs elsewhere", async () => {
    const model = await withMtl('map_Kd -o 0.25 0.5 0 -clamp on -s 4 2 1 red.png');
    expect([...(await writtenUvs(model, 'ply'))]).toEqual([0.25, 0.5, 4.25, 0.5, 0.25, 2.5]);
    expect([...(await writtenUvs(model, 'obj'))]).toEqual([0, 0, 1, 0, 0, 1]);
    expect(textOf((await writeMesh(model, 'a.obj'))[1])).toContain('map_Kd -o 0.25 0.5 0 -clamp on -s 4 2 1 a_0.png');
    const [primitive] = await primitivesOf(model);
    expect([...primitive.getAttribute('TEXCOORD_0').getArray()]).toEqual([0.25, 0.5, 4.25, 0.5, 0.25, -1.5]);
    expect(primitive.getMaterial().getBaseColorTextureInfo().getWrapS()).toBe(33071);
    expect((await writeMesh(model, 'a.ply'))[0].warnings).toEqual([expect.stringContaining('clamping')]);
  });

  test('places two textures apart on the vertices that they share', async () => {
    const model = await read(`mtllib a.mtl\n${POINTS}usemtl a\n${FACE}usemtl b\nf 1/1 3/3 2/2\n`, 'a.obj', {
      'a.mtl': 'newmtl a\nmap_Kd red.png\nnewmtl b\nmap_Kd -s 3 3 red.png',
      'red.png': RED,
    });
    expect([...(await writtenUvs(model, 'ply'))]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 0, 3, 3, 0]);
  });

  test.each([
    ['C:\\scans\\maps\\red.png', 'maps/red.png'],
    ['/home/scans/red.png', 'red.png'],
    ['../red.png', 'red.png'],
    ['maps/../red.png', 'red.png'],
    ['-mm 0 1 red #2.png # the second', 'red #2.png'],
  ])('finds %s as %s', async (reference, name) => {
    const model = await withMtl(`map_Kd ${reference}`, { 'maps/red.png': RED, 'red #2.png': RED });
    expect(model.materials[0].texture.name).toBe(name);
  });

  test('is matched whether or not an accent is stored apart from its letter', async () => {
    const obj = Buffer.from(`mtllib a.mtl\n${POINTS}usemtl gr\u00FCn\n${FACE}`);
    const model = await read(obj, 'a.obj', { 'a.mtl': Buffer.from('newmtl gru\u0308n\nKd 0 1 0') });
    expect(model.materials[0].color).toEqual([0, 1, 0, 1]);
  });

  test('is found by a name in quotes', async () =>
    expect(await input('mtl-quotes/lib.obj')).toMatchObject({ materials: [{ color: [1, 0, 0, 1] }], warnings: [] }));

  test('gives its opacity by d, or else by Tr', async () => {
    const opacityOf = async (mtl) => (await withMtl(mtl)).materials[0].color[3];
    expect(await Promise.all(['d 0.5 # glass', 'Tr 0.25', 'Tr 0.25\nd 1', 'Tr 1'].map(opacityOf))).toEqual([
      0.5, 0.75, 1, 1,
    ]);
  });

  test('gives a valid GLB where the mesh has no UVs for its texture', async () => {
    const model = await read(`mtllib a.mtl\n${POINTS}usemtl a\nf 1 2 3`, 'a.obj', {
      'a.mtl': 'newmtl a\nmap_Kd red.png',
      'red.png': RED,
    });
    await primitivesOf(model);
    expect((await writeMesh(model, 'a.glb'))[0].warnings).toEqual([expect.stringMatching(/"red.png".*no UVs/)]);
  });

  test("gives its colour to a PLY's faces", async () => {
    const [{ bytes }] = await writeMesh(await input('mtl-gbk/m.obj'), 'a.ply');
    const { color } = await readWithThree('ply', bytes);
    expect(triples(color).map(([red, , blue]) => Math.sign(red - blue))).toEqual([
      ...Array(18).fill(1),
      ...Array(18).fill(-1),
    ]);
  });
});

describe('a PLY', () => {
  test("keeps its faces' colours, and stays closed", async () => {
    const model = await input('ply-face-colour/faces.ply');
    expect(meshInfo(model)).toMatchObject({ vertices: 8, openEdges: 0 });
    const { color } = await readWithThree('obj', (await writeMesh(model, 'a.obj'))[0].bytes);
    expect(triples(color).map((each) => new Color(...each).getHexString())).toEqual([
      ...Array(18).fill('ff0000'),
      ...Array(18).fill('0000ff'),
    ]);
  });

  test('keeps a texture for each face', async () => {
    const model = await input('ply-two-textures/scan.ply');
    const images = ['red', 'blue'].map((name) => bytesOf(`ply-two-textures/${name}.png`));
    expect((await primitivesOf(model)).map((each) => [imageOf(each), each.getIndices().getCount()])).toEqual(
      images.map((image) => [image, 18]),
    );
    const back = await readBack(await writeMesh(model, 'a.ply'));
    expect([back.materialIndices, back.materials.map(({ texture }) => texture.bytes)]).toEqual([
      model.materialIndices,
      images,
    ]);
    expect(await writtenUvs(model, 'ply')).toEqual(await writtenUvs(model, 'obj'));
  });

  test('tells of the properties that it does not know', async () => {
    const text = textOf({ bytes: bytesOf('ply-two-textures/scan.ply') }).replace('texcoord', 'wedge_uvs');
    expect((await read(text, 'a.ply')).warnings).toContain('Left out: the property "wedge_uvs".');
  });

  test('tells of faces beyond the count in its header', async () => {
    const text = textOf({ bytes: bytesOf('ply-nan/nan-unused.ply') }).replace('face 6', 'face 5');
    expect((await read(text, 'a.ply')).warnings).toEqual([expect.stringContaining('more than its header states')]);
  });
});

describe('a glTF', () => {
  const changed = async (path, change) => {
    const document = await io.read(fileURLToPath(inputAt(path)));
    change(document, document.getRoot());
    const [kept, ...others] = document.getRoot().listBuffers();
    for (const accessor of document.getRoot().listAccessors()) accessor.setBuffer(kept);
    for (const buffer of others) buffer.dispose();
    return readMesh(await io.writeBinary(document), 'a.glb');
  };

  test.each(['obj', 'ply'])('gives %s the UVs that its texture is sampled by', async (format) => {
    const corners = [0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0];
    expect(largestDifference(await writtenUvs(await input('gltf-quantised/q.gltf'), format), corners)).toBeLessThan(
      1e-6,
    );
    expect([...(await writtenUvs(await input('gltf-uv1/u.gltf'), format))]).toEqual(
      corners.map((each, at) => (at % 2 ? 0.25 : 0.5) + each / 4),
    );
  });

  test('turns a texture as three.js does', async () => {
    const model = await changed('gltf-instancing/i.gltf', (document, root) => {
      const transform = document.createExtension(KHRTextureTransform).createTransform();
      transform.setOffset([0.1, 0.2]).setRotation(0.5).setScale([2, 2]);
      root.listMaterials()[0].getBaseColorTextureInfo().setExtension('KHR_texture_transform', transform);
    });
    const matrix = new Matrix3().setUvTransform(0.1, 0.2, 2, 2, 0.5, 0, 0);
    const expected = [
      [0, 0],
      [1, 0],
      [1, 1],
    ].map((uv) => new Vector2(...uv).applyMatrix3(matrix));
    const uvs = (await writtenUvs(model, 'obj')).slice(0, 6);
    expect(
      largestDifference(
        uvs,
        expected.flatMap(({ x, y }) => [x, 1 - y]),
      ),
    ).toBeLessThan(1e-6);
  });

  test('keeps its tangents, at right angles to the new normals', async () => {
    const fine = subdivide(await input('gltf-tangents/t.gltf'), { levels: 3, weld: true });
    const [primitive] = await primitivesOf(displaceSpectrum(fine, { wavelengths: [1], amplitudes: [0.2], weld: true }));
    for (let vertex = 0; vertex < 81; vertex++) {
      const [normal, tangent] = ['NORMAL', 'TANGENT'].map((name) =>
        primitive.getAttribute(name).getElement(vertex, []),
      );
      expect(new Vector3(...normal).dot(new Vector3(...tangent))).toBeCloseTo(0, 6);
      expect([tangent[0] > 0.5, tangent[3]]).toEqual([true, 1]);
    }
  });

  test('places each instance inside its node, and keeps a mirrored one facing out', async () => {
    const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 1);
    const model = await changed('gltf-instancing/i.gltf', (document, root) => {
      const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
      const lists = { TRANSLATION: [1, 2, 3], ROTATION: turn.toArray(), SCALE: [-1, 2, 1] };
      for (const [name, values] of Object.entries(lists))
        batch.setAttribute(
          name,
          document.createAccessor().setType(`VEC${values.length}`).setArray(Float32Array.from(values)),
        );
      root.listNodes()[0].setScale([3, 1, 1]).setTranslation([0, 0, 9]).setExtension('EXT_mesh_gpu_instancing', batch);
    });
    const matrix = new Matrix4().makeScale(3, 1, 1).setPosition(0, 0, 9);
    matrix.multiply(new Matrix4().compose(new Vector3(1, 2, 3), turn, new Vector3(-1, 2, 1)));
    const expected = [
      [0, 0],
      [2, 2],
      [2, 0],
    ].flatMap(([x, y]) => new Vector3(x, y, 0).applyMatrix4(matrix).toArray());
    expect(largestDifference(unwelded(model).positions.slice(0, 9), expected)).toBeLessThan(1e-6);
  });

  test('is refused before its instances pass the limit', async () => {
    const document = new Document();
    const buffer = document.createBuffer();
    const zeros = (count) =>
      document
        .createAccessor('', buffer)
        .setType('VEC3')
        .setArray(new Float32Array(3 * count));
    const batch = document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', zeros(9000));
    const mesh = document.createMesh().addPrimitive(document.createPrimitive().setAttribute('POSITION', zeros(9000)));
    document.createScene().addChild(document.createNode().setMesh(mesh).setExtension('EXT_mesh_gpu_instancing', batch));
    await expect(readMesh(await io.writeBinary(document), 'a.glb')).rejects.toThrow(
      '27000000 triangles, over the limit',
    );
  });

  test('reads once the vertices that its materials share', async () => {
    const model = await input('mtl-gbk/m.obj');
    expect((await readBack(await writeMesh(model, 'a.glb'))).positions).toEqual(model.positions);
  });
});

test.each([
  ['mtl-tga/m.obj', 'glb', ['"red.tga". A GLB holds only PNG and JPEG']],
  ['mtl-tga/m.obj', 'obj', []],
  ['mtl-options/m.obj', 'stl', ['UVs, materials, textures.']],
  ['ply-face-colour/faces.ply', 'stl', ['colours.']],
  ['ply-strips/strips.ply', 'stl', []],
  ['gltf-tangents/t.gltf', 'glb', []],
  ['gltf-tangents/t.gltf', 'obj', ['metalness and roughness, KHR_materials_clearcoat.']],
  ['gltf-uv1/u.gltf', 'ply', ['metalness and roughness.', "UVs other than the colour texture's."]],
])('%s as %s tells what it left out', async (path, format, parts) => {
  const [{ warnings = [] }] = await writeMesh(await input(path), `a.${format}`);
  expect(warnings).toEqual(parts.map((part) => expect.stringContaining(`Left out: ${part}`)));
});

test("a GLB tells of an MTL's other maps", async () => {
  const [{ warnings }] = await writeMesh(await withMtl('Ns 9\nmap_Kd -mm 0 2 red.png\nbump -bm 2 red.png'), 'a.glb');
  expect(warnings).toEqual(['Left out: Ns, map_Kd -mm, bump. An OBJ would keep these statements of its materials.']);
});

test('a mesh with no material is not metal in a GLB', async () => {
  const [primitive] = await primitivesOf(await input('end-solid/end-solid.stl'));
  expect(primitive.getMaterial().getMetallicFactor()).toBe(0);
});

test("OBJ's numbers are rounded to their digits, at any size", () => {
  const value = fc.oneof(
    fc.double({ noNaN: true, min: -1e18, max: 1e18 }),
    fc.float({ noNaN: true, min: -2e3, max: 2e3 }),
    fc.integer().map((each) => each / 1e5),
  );
  const property = fc.property(value, fc.constantFrom(6, 9, 12), (number, digits) => {
    const chunk = new Chunk(25);
    chunk.decimal(number, digits);
    const text = textOf({ bytes: chunk.written });
    expect(text).toBe(String(Number(text)));
    // Half of the last digit, and the rounding of a tie.
    expect(Math.abs(Number(text) - number)).toBeLessThanOrEqual(Math.abs(number) * 5.001 * 10 ** -digits);
  });
  fc.assert(property, {
    seed: 1,
    numRuns: 3000,
    examples: [
      [999.9999999999, 9],
      [1e-6, 9],
      [-0, 6],
      [1000, 6],
    ],
  });
});
