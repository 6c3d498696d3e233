import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsClearcoat } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { displaceSpectrum, InputError, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { meshInfo } from '../../src/mesh/info.js';
import { largestDifference } from '../support/data.js';
import { referenceMesh, unwelded, volumeOf } from '../support/meshes.js';
import { expectValidGlb, readWithThree } from '../support/readers.js';

const FORMATS = ['glb', 'obj', 'stl', 'ply'];
const IMAGE = new Uint8Array(PNG.sync.write(new PNG({ width: 2, height: 2 })));
const read = (text, name, files = {}) =>
  readMesh(Buffer.from(text), name, { readFile: (path) => files[path] && Buffer.from(files[path]) });
const roughen = (model) =>
  displaceSpectrum(subdivide(model, { levels: 2, weld: true }), { wavelengths: [2], amplitudes: [0.1], weld: true });

const rock = referenceMesh('rock');
const painted = {
  ...rock,
  attributes: {
    uv: { size: 2, values: new Float64Array(24).map((_, at) => at / 32) },
    color: { size: 3, values: new Float64Array(36).map((_, at) => (7 * at) / 255) },
  },
};

describe.each(FORMATS)('%s', (format) => {
  test('is read by three.js', async () => {
    const [{ bytes }] = await writeMesh(painted, `rock.${format}`);
    const { position, uv } = await readWithThree(format, bytes);
    expect(largestDifference(position, unwelded(rock).positions)).toBeLessThan(1e-6);
    const v = painted.attributes.uv.values[2 * rock.indices[0] + 1];
    if (format !== 'stl') expect(uv[1]).toBeCloseTo(format === 'glb' ? 1 - v : v, 6);
  });

  test('gives back what it can hold, far from the origin too', async () => {
    const far = format === 'stl' ? painted : { ...painted, positions: rock.positions.map((value) => value + 3e7) };
    const back = await readMesh((await writeMesh(far, `rock.${format}`))[0].bytes, `ROCK.${format.toUpperCase()}`);
    expect(largestDifference(unwelded(back).positions, unwelded(far).positions)).toBeLessThan(1e-6);
    if (format === 'stl') return;
    expect(largestDifference(back.attributes.uv.values, painted.attributes.uv.values)).toBeLessThan(1e-7);
    expect(
      largestDifference(
        back.attributes.color.values.filter((_, at) => at % 4 < 3),
        painted.attributes.color.values,
      ),
    ).toBeLessThan(1e-5);
  });

  test('gives a mesh or a clear error, however it is damaged', async () => {
    const [{ bytes }] = await writeMesh(painted, `rock.${format}`);
    const place = fc.nat(bytes.length - 1);
    const property = fc.asyncProperty(
      fc.array(fc.tuple(place, fc.nat(255)), { maxLength: 4 }),
      fc.option(place, { freq: 2 }),
      async (changes, end) => {
        const damaged = bytes.slice(0, end ?? bytes.length);
        for (const [at, value] of changes) damaged[at] = value;
        const result = await readMesh(damaged, `bad.${format}`).catch((error) => error);
        if (result instanceof Error)
          expect([result instanceof InputError, result.message]).toEqual([true, expect.stringMatching(/^bad\.\w+: /)]);
        else expect(meshInfo(result).area).toBeLessThan(Infinity);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('OBJ', () => {
  const OBJ =
    'mtllib my rock.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0 # a comment\nv 0 1 0\nvt 0 0\nvt 1 1\nl 1 2\nusemtl moss\nf 1/1 2/2 3/2\nusemtl bare\nf -4/2 -2/1 -1/1\n';
  const FILES = {
    'my rock.mtl':
      'newmtl moss\nKd 0.2 0.4 0.1\nNs 30\nmap_Kd maps\\green moss.png\nmap_Bump -bm 2 maps/green moss.png\nnewmtl bare\nKd 1 0 0\n',
    'maps/green moss.png': IMAGE,
  };

  test('keeps its materials and textures in OBJ, GLB and PLY', async () => {
    const model = roughen(await read(OBJ, 'rock.obj', FILES));
    const files = await writeMesh(model, 'out.obj');
    expect(files.map(({ name }) => name)).toEqual(['out.obj', 'out.mtl', 'out_0.png']);
    expect(Buffer.from(files[1].bytes).toString()).toContain(
      'newmtl moss\nKd 0.2 0.4 0.1\nd 1\nmap_Kd out_0.png\nNs 30\nmap_Bump -bm 2 out_0.png',
    );
    expect(files[2].bytes).toEqual(IMAGE);

    const [{ bytes }] = await writeMesh(model, 'out.glb');
    await expectValidGlb(bytes);
    const primitives = (await new NodeIO().readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
    expect(primitives.map((each) => [each.getMaterial().getName(), each.getIndices().getCount()])).toEqual([
      ['moss', 48],
      ['bare', 48],
    ]);
    expect(new Uint8Array(primitives[0].getMaterial().getBaseColorTexture().getImage())).toEqual(IMAGE);

    const [ply, image] = await writeMesh(model, 'out.ply');
    expect((await read(ply.bytes, 'out.ply', { [image.name]: image.bytes })).materials[0].texture.bytes).toEqual(IMAGE);
  });

  test('warns of what is missing, and never asks for a file outside its folder', async () => {
    const asked = [];
    const text = `mtllib ../a.mtl\nmtllib /b.mtl\nmtllib c.mtl\n${OBJ.slice(OBJ.indexOf('v '))}`;
    const { warnings } = await readMesh(Buffer.from(text), 'rock.obj', { readFile: (path) => void asked.push(path) });
    expect(asked).toEqual(['a.mtl', 'b.mtl', 'c.mtl']);
    expect(warnings.join()).toMatch(/"l" statements.*outside its folder.*"c.mtl" was not found/);
  });

  test('reads the same with a BOM, in UTF-16, and with other line ends', async () => {
    const expected = await read(OBJ, 'a.obj');
    for (const bytes of [
      `\uFEFF${OBJ.replaceAll('\n', '\r\n')}`,
      OBJ.replaceAll('\n', '\r').replaceAll('v ', 'v\t'),
      Buffer.from(`\uFEFF${OBJ}`, 'utf16le'),
    ]) {
      expect(await read(bytes, 'a.obj')).toEqual(expected);
    }
  });

  test('keeps the corners on a straight side of a concave face, and its winding', async () => {
    const ring = [
      [0, 0],
      [1, 0],
      [2, 0],
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 1],
    ];
    const model = await read(`${ring.map(([x, y]) => `v ${y} ${x} 1\n`).join('')}f 1 2 3 4 5 6 7 8`, 'a.obj');
    expect(meshInfo(model)).toMatchObject({ triangles: 6, vertices: 8, openEdges: 8, area: 3 });
    expect(volumeOf(model)).toBeCloseTo(-1, 12);
  });
});

describe('PLY', () => {
  const header = (format) =>
    `ply\nformat ${format} 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n`;
  const POINTS = [0, 0, 0, 2, 0, 0, 2, 2, 0, 1, 1, 0, 0, 2, 0];

  test('reads a concave pentagon alike as text and in both byte orders', async () => {
    const expected = await read(`${header('ascii')}${POINTS.join(' ')}\n5 0 1 2 3 4\n`, 'a.ply');
    expect(meshInfo(expected)).toMatchObject({ triangles: 3, area: 3 });
    for (const order of ['little', 'big']) {
      const swap = (values) => (order === 'big' ? Buffer.from(values.buffer).swap32() : Buffer.from(values.buffer));
      const bytes = Buffer.concat([
        Buffer.from(header(`binary_${order}_endian`)),
        swap(Float32Array.from(POINTS)),
        Buffer.of(5),
        swap(Int32Array.of(0, 1, 2, 3, 4)),
      ]);
      expect(await read(bytes, 'a.ply')).toEqual(expected);
    }
  });

  test.each([
    [
      `${header('ascii')}${POINTS.join(' ')}\n3 0 1 9\n`,
      'a.ply: face 1 of 1: it uses vertex 9, but there are only 0 to 4.',
    ],
    [
      `${header('ascii')}${POINTS.with(3, 'nan').join(' ')}\n3 0 1 2`,
      'face 1 of 1: a face uses vertex 1, whose coordinates are not all finite',
    ],
    [`${header('ascii')}0 0 0\n2 0\n2 2 0\n1 1 0\n0 2 0\n3 0 1 2 0`, 'vertex 2 of 5: its row has fewer values'],
    [`${header('binary_little_endian')}${'\0'.repeat(30)}`, 'a.ply: vertex 3 of 5: the file ends here.'],
    [
      header('binary_little_endian').replace('vertex 5', 'vertex 4000000000'),
      'states 4000000000 of "vertex", but only 0 bytes follow',
    ],
  ])('refusal %# gives the place and the cause', (text, message) =>
    expect(read(text, 'a.ply')).rejects.toThrow(message),
  );
});

test.each([
  ['a.obj', 'v 0 0 0\nv 1 0 0\n\nf 1 2 3\n', 'a.obj: line 4: a face uses vertex "3", but only 1 to 2 come before it.'],
  ['a.obj', 'v 0,5 0 0\n', 'line 1: "0,5" is not a finite number. It has a decimal comma'],
  ['a.obj', 'v 0 1e999 0\n', 'line 1: "1e999" is not a finite number.'],
  ['a.obj', 'v 0 0', 'line 1: a number is missing.'],
  ['a.obj', 'v 0 0 0\n', 'it holds no triangles.'],
  ['a.stl', 'SOLID a\nFACET NORMAL 0 0 1\nOUTER LOOP\nVERTEX 0 0 0\n', 'with no "endsolid"'],
  ['a.stl', Buffer.alloc(90, 255), 'states 4294967295 triangles'],
  [
    'a.glb',
    Buffer.concat([Buffer.from('glTF'), Buffer.from(Uint32Array.of(2, 999, 0, 0).buffer)]),
    'states 999 bytes, but it has 20',
  ],
  ['a.fbx', '', '.fbx is not a supported mesh format. Convert it to one that is: .glb, .gltf, .obj, .stl, .ply, .3mf.'],
  [
    'a.obj',
    'v 0 0 0\nv -1.#IND 0 0\nv 0 1 0\nf 1 2 3',
    'line 4: a face uses vertex 2, whose coordinates are not all finite',
  ],
])('refusal %# of %s gives the place and the cause', (name, text, message) =>
  expect(read(text, name)).rejects.toThrow(message),
);

describe('glTF', () => {
  /** A tetrahedron of volume 1/6 as one strip, on a mirrored child and on its moved parent. */
  function tetrahedra() {
    const document = new Document();
    const buffer = document.createBuffer();
    const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
    const texture = document.createTexture().setImage(IMAGE).setMimeType('image/png');
    const material = document.createMaterial('lacquer').setRoughnessFactor(0.25).setEmissiveTexture(texture);
    material.setExtension(
      'KHR_materials_clearcoat',
      document.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(0.5),
    );
    const primitive = document
      .createPrimitive()
      .setMode(5)
      .setAttribute('POSITION', accessor('VEC3', Float32Array.of(0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1)))
      .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)))
      .setIndices(accessor('SCALAR', Uint16Array.of(0, 1, 2, 3, 0, 1)))
      .setMaterial(material);
    const mesh = document.createMesh().addPrimitive(primitive);
    const child = document.createNode().setMesh(mesh).setScale([-2, 1, 1]).setTranslation([-1, 0, 0]);
    document.createScene().addChild(document.createNode().setMesh(mesh).setTranslation([0, 5, 0]).addChild(child));
    return document;
  }
  const io = new NodeIO().registerExtensions([KHRMaterialsClearcoat]);

  test('applies nested and mirrored nodes, and expands strips', async () => {
    const model = await readMesh(await io.writeBinary(tetrahedra()), 'a.glb');
    expect(meshInfo(model)).toMatchObject({ triangles: 8, openEdges: 0, size: [4, 1, 1], center: [-1, 5.5, 0.5] });
    expect(volumeOf(model)).toBeCloseTo(3 / 6, 12);
  });

  test('keeps whole materials, textures and exact UVs in a GLB', async () => {
    const [{ bytes }] = await writeMesh(roughen(await readMesh(await io.writeBinary(tetrahedra()), 'a.glb')), 'b.glb');
    await expectValidGlb(bytes);
    const [primitive] = (await io.readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
    const material = primitive.getMaterial();
    expect([
      material.getName(),
      material.getRoughnessFactor(),
      material.getExtension('KHR_materials_clearcoat').getClearcoatFactor(),
    ]).toEqual(['lacquer', 0.25, 0.5]);
    expect(new Uint8Array(material.getEmissiveTexture().getImage())).toEqual(IMAGE);
    expect(primitive.getAttribute('TEXCOORD_0').getArray().slice(0, 4)).toEqual(Float32Array.of(0.1, 0.2, 0.3, 0.4));
  });

  test('reads its buffers from beside it, and from nowhere else', async () => {
    const { json, resources } = await io.writeJSON(tetrahedra());
    expect((await read(JSON.stringify(json), 'a.gltf', resources)).indices).toHaveLength(24);
    for (const uri of ['../buffer.bin', '%2e%2e/buffer.bin', '/buffer.bin', 'file:buffer.bin']) {
      const text = JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] });
      await expect(readMesh(Buffer.from(text), 'a.gltf', { readFile: () => resources['buffer.bin'] })).rejects.toThrow(
        'not in its folder',
      );
    }
  });

  test('refuses a count that its data cannot back', async () => {
    const { json, resources } = await io.writeJSON(tetrahedra());
    json.accessors[0].count = 2e9;
    await expect(read(JSON.stringify(json), 'a.gltf', resources)).rejects.toThrow(
      'a.gltf: accessors[0] reaches to byte',
    );
  });
});
