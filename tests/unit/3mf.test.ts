import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, inject, test } from 'vitest';
import { InputError, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { boxOf } from '../../src/mesh/mesh.js';
import { archiveOf, ASSEMBLY, meshXml, modelXml } from '../support/3mf.js';
import { useBrowser } from '../support/browser.js';
import { unwelded, volumeOf } from '../support/meshes.js';
import { block, joined } from '../support/solids.js';

const read = (bytes) => readMesh(bytes, 'a.3mf');
const written = async (model) => (await writeMesh(model, 'a.3mf'))[0].bytes;
const xmlOf = (bytes) => strFromU8(unzipSync(bytes)['3D/3dmodel.model']);
const cornersOf = ({ positions }) => [...boxOf(positions).low, ...boxOf(positions).high];
const namesOf = ({ materials, materialIndices }) => Array.from(materialIndices, (index) => materials[index]?.name);
const CUBE = `<object id="1">${meshXml()}</object>`;
const RAINBOW = { ...block(), attributes: { color: { size: 3, values: block().positions.map((each) => each / 20) } } };

describe('reading', () => {
  test('gives a plain cube', async () => {
    const cube = await read(readFileSync(new URL('../inputs/3mf/cube.3mf', import.meta.url)));
    expect([volumeOf(cube), cube.unit, cube.warnings]).toEqual([8000, 'millimeter', []]);
  });

  test.each([
    ['as it came', () => ASSEMBLY],
    ['after being written', async () => written(await read(ASSEMBLY))],
  ])('gives the unit, the parts in their places, and their colours, %s', async (_, bytes) => {
    const model = await read(await bytes());
    expect(model.unit).toBe('inch');
    expect(model.parts).toEqual([
      { name: 'lid', triangles: 12, assembly: 0 },
      { name: 'body', triangles: 12, assembly: 0 },
      { name: 'body', triangles: 12, assembly: 1 },
    ]);
    expect(cornersOf(model)).toEqual([0, 0, 0, 10, 2, 3]);
    expect(volumeOf(model)).toBeCloseTo(4 + 8 + 8, 12);
    expect(namesOf(model)).toEqual([
      ...Array(2).fill('Blue'),
      ...Array(10).fill('Red & warm'),
      ...Array(24).fill('#00FF00'),
    ]);
    expect(model.materials.map(({ color }) => color.join())).toEqual(['0,0,1,1', '1,0,0,1', '0,1,0,1']);
  });

  test("follows Bambu Studio's separate model files, filaments and paint, and leaves out its modifiers", async () => {
    const component = (id, x) =>
      `<component p:path="/3D/Objects/caf%C3%A9_1.model" objectid="${id}" transform="1 0 0 0 1 0 0 0 1 ${x} 0 0"/>`;
    const part = (id, subtype, name, more = '') =>
      `<part id="${id}" subtype="${subtype}"><metadata key="name" value="${name}"/>${more}</part>`;
    const main = `<object id="1"><components>${component(1, 0)}${component(2, 20)}${component(3, 90)}</components></object>`;
    const model = await read(
      archiveOf(modelXml(main, undefined, 'requiredextensions="p"'), {
        '3D/Objects/café_1.model': modelXml(
          [1, 2, 3]
            .map(
              (id) =>
                `<object id="${id}">${meshXml(block(), (at) => id === 1 && at === 0 && 'paint_color="0C"')}</object>`,
            )
            .join(''),
          '',
        ),
        'Metadata/model_settings.config': `<config><object id="1"><metadata key="extruder" value="1"/>${part(1, 'normal_part', 'left')}
          ${part(2, 'normal_part', 'right', '<metadata key="extruder" value="2"/>')}${part(3, 'modifier_part', 'dense')}</object>
          <plate><metadata key="name" value="plate"/></plate></config>`,
        'Metadata/project_settings.config': JSON.stringify(
          { default_filament_colour: [''], filament_colour: ['#FFFFFF', '#FF0000', '#000000'] },
          null,
          4,
        ),
      }),
    );
    expect(model.parts.map(({ name }) => name)).toEqual(['left', 'right']);
    expect(cornersOf(model)).toEqual([0, 0, 0, 40, 20, 20]);
    expect(namesOf(model)).toEqual(['Filament 3', ...Array(11).fill('Filament 1'), ...Array(12).fill('Filament 2')]);
    expect(model.materials[2].color).toEqual([1, 0, 0, 1]);
    expect(model.warnings).toEqual([expect.stringContaining("slicer's settings"), expect.stringContaining('"dense"')]);
  });

  test("divides PrusaSlicer's one mesh into its volumes", async () => {
    const volume = (
      first,
      type,
    ) => `<volume firstid="${first}" lastid="${first + 11}"><metadata type="volume" key="name" value="${type}"/>
      <metadata type="volume" key="volume_type" value="${type}"/></volume>`;
    const model = await read(
      archiveOf(modelXml(`<object id="1">${meshXml(joined(block([-5, 0, 0]), block()))}</object>`), {
        'Metadata/Slic3r_PE_model.config': `<config><object id="1">${volume(0, 'SupportBlocker')}${volume(12, 'ModelPart')}</object></config>`,
      }),
    );
    expect([model.parts.map(({ name }) => name), cornersOf(model)]).toEqual([['ModelPart'], [0, 0, 0, 20, 20, 20]]);
  });

  test('takes a main file of any name, with a byte-order mark, in UTF-16, or with a prefix on its elements', async () => {
    const xml = modelXml(CUBE);
    const prefixed = xml.replace(/<(\/?)(?=\w)/g, '<$1c:').replace('xmlns=', 'xmlns:c=');
    for (const text of [`\uFEFF${xml}`, Buffer.from(`\uFEFF${xml}`, 'utf16le'), prefixed, xml.replaceAll('\n', '\r\n')])
      expect(volumeOf(await read(archiveOf(text, {}, '3D/Other.model')))).toBe(8000);
  });

  test('says that it leaves textures out', async () => {
    const textured = `<m:texture2dgroup id="5" texid="4"><m:tex2coord u="0" v="0"/></m:texture2dgroup><object id="1" pid="5" pindex="0">${meshXml()}</object>`;
    expect((await read(archiveOf(modelXml(textured)))).warnings).toEqual(['Its textures are left out.']);
  });

  const doubling = Array.from(
    { length: 40 },
    (_, at) =>
      `<object id="${at + 2}"><components>${`<component objectid="${at + 1}"/>`.repeat(2)}</components></object>`,
  );
  test.each([
    ['no 3MF', Buffer.from('solid cube')],
    ['it lacks "3D/3dmodel.model"', archiveOf('', { '_rels/.rels': '<Relationships/>' }, 'a.txt')],
    ['XML is broken, at 3:', archiveOf(modelXml('<object id="1">'))],
    ['x is "0,5"', archiveOf(modelXml(CUBE.replace('x="0"', 'x="0,5"')))],
    ['uses vertex 8, but there are only 0 to 7', archiveOf(modelXml(CUBE.replace('v1="0"', 'v1="8"')))],
    ['its unit is "furlong"', archiveOf(modelXml(CUBE, undefined, 'unit="furlong"'))],
    [
      'needs the extension "urn:lattice"',
      archiveOf(modelXml(CUBE, undefined, 'requiredextensions="b" xmlns:b="urn:lattice"')),
    ],
    ['uses object "9"', archiveOf(modelXml(CUBE, '<item objectid="9"/>'))],
    [
      'is a part of itself',
      archiveOf(modelXml('<object id="1"><components><component objectid="1"/></components></object>')),
    ],
    ['save the project instead', archiveOf(modelXml('', ''))],
    [
      'objects, counting each copy, over the limit',
      archiveOf(modelXml(CUBE + doubling.join(''), '<item objectid="41"/>')),
    ],
  ])('refuses a file, saying: %s', async (message, bytes) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  test('refuses by its stated size a file that would unzip past the limit', async () => {
    const bytes = Buffer.from(archiveOf(randomBytes(2 ** 21)));
    bytes.writeUInt32LE(2 ** 30, bytes.lastIndexOf('PK\x01\x02') + 24);
    await expect(read(bytes)).rejects.toThrow('bytes once unzipped, over the limit');
  });

  test('gives the same solids or a clear error, whichever byte is damaged', async () => {
    const damage = fc.asyncProperty(fc.nat(ASSEMBLY.length - 1), fc.nat(255), async (at, value) => {
      const outcome = await read(ASSEMBLY.with(at, value)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
      else expect(volumeOf(outcome)).toBeCloseTo(20, 12);
    });
    await fc.assert(damage, { numRuns: 300 });
  });
});

describe('writing', () => {
  test("joins an STL's triangles by their vertices, as the format demands", async () => {
    const xml = xmlOf(await written(unwelded(block())));
    expect([xml.match(/<vertex /g).length, xml.match(/unit="(\w+)"/)[1]]).toEqual([8, 'millimeter']);
  });

  test('keeps the colours of vertices', async () => {
    const { positions, attributes } = await read(await written(RAINBOW));
    expect(attributes.color.values.filter((_, at) => at % 4 < 3)).toEqual(positions.map((each) => each / 20));
  });

  test('keeps the parts through subdivision', async () => {
    const { parts } = await read(await written(subdivide(await read(ASSEMBLY), { weld: true })));
    expect(parts.map(({ name, triangles }) => `${name} ${triangles}`)).toEqual(['lid 48', 'body 48', 'body 48']);
  });

  test('another format says that it loses the unit and the parts', async () => {
    const [{ warnings }] = await writeMesh(await read(ASSEMBLY), 'a.obj');
    expect(warnings).toEqual([expect.stringContaining('3 parts'), expect.stringContaining('the inch')]);
  });
});

describe('three.js', () => {
  const browser = useBrowser();

  test('finds the same solids and colours in what we read and in what we write', async () => {
    const page = await browser().newPage();
    await page.goto(`${inject('url')}tests/support/blank.html`, { timeout: 0 });
    const meshesIn = (bytes) =>
      page.evaluate(`import('./three-3mf.js').then(({ meshesIn }) => meshesIn([${bytes.join()}]))`);
    const [theirs, ours] = [await meshesIn(ASSEMBLY), await meshesIn(await written(await read(ASSEMBLY)))];
    const rounded = (meshes) =>
      meshes.map((mesh) => ({ ...mesh, box: mesh.box.map((each) => Math.round(each * 1e5) + 0) }));
    expect(rounded(ours)).toEqual(rounded(theirs));
    expect(ours.map(({ triangles, colors }) => `${triangles} ${colors}`)).toEqual([
      '2 0000ff',
      '10 ff0000',
      '12 00ff00',
      '12 00ff00',
    ]);
    expect((await meshesIn(await written(RAINBOW)))[0].colors).toHaveLength(8);
  });
});
