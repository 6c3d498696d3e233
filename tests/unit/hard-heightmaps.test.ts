// Height maps, what lies beside them, and 3MFs: random ones, damaged ones, and ones just past a limit.
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { createField, presets } from '../../src/index.js';
import { bake, bakeHeights, readHeightmap, readMesh } from '../../src/io.js';
import { meshInfo } from '../../src/mesh/info.js';
import { archiveOf, meshXml, modelXml } from '../support/3mf.js';
import { between, damageTo, mutationsOf } from '../support/arbitraries.js';
import { largestDifference } from '../support/data.js';
import { ascOf, hillAt, tabulate } from '../support/heightmaps.js';

const baked = async (name) => (await bake(createField(presets.alpine), name, { size: 9 })).files[0].bytes;

const ASC = String(ascOf(4, 3, hillAt, { NODATA_value: -9999 }));
const PRJ = 'PROJCS["Idaho",GEOGCS["NAD83",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]]';
const SIDECAR =
  '{\n  "sidecar": 1,\n  "size": [3, 2],\n  "spacing": 2.5,\n  "range": [-10, 90],\n  "firstRow": "south"\n}\n';
const LEVELS = new Uint8Array(Uint16Array.of(0, 9, 300, 4000, 50000, 65535).buffer);
const HGT = new Uint8Array(Buffer.from(tabulate(9, 9, hillAt, Int16Array).buffer).swap16());

/** For each kind of text: a clean one, and how to read it. */
const TEXTS = {
  'an ASCII grid': [ASC, (bytes) => readHeightmap(bytes, 'a.asc')],
  'a .prj': [PRJ, (prj) => readHeightmap(Buffer.from(ASC), 'a.asc', { prj })],
  'a sidecar': [SIDECAR, (sidecar) => readHeightmap(LEVELS, 'a.r16', { sidecar })],
};

async function expectMapOrRefusal(reading) {
  const result = await reading.catch((error) => error);
  if (result instanceof Error)
    return void expect(result).toMatchObject({ name: 'InputError', message: expect.stringMatching(/^\w+\.\w+: /) });
  expect(result.samples).toHaveLength(result.columns * result.rows);
  expect([...result.samples, result.min, result.max].every(Number.isFinite)).toBe(true);
  for (const cell of result.spacing ?? []) expect(cell > 0 && cell < Infinity).toBe(true);
}

describe.each(Object.entries(TEXTS))('%s', (_, [text, read]) => {
  test.each([
    ['with a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`],
    ['with CR', text.replaceAll('\n', '\r')],
    ['with blank lines and indented', `\n\n  ${text.replaceAll('\n', ' \n\n\t')}`],
    ['in UTF-16 LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['in UTF-16 BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('is read alike %s', async (_, content) =>
    expect(await read(Buffer.from(content))).toEqual(await read(Buffer.from(text))),
  );

  test('gives a map or a clear error, whichever words are changed', () =>
    fc.assert(
      fc.asyncProperty(mutationsOf(text), (mutated) => expectMapOrRefusal(read(Buffer.from(mutated)))),
      { seed: 1, numRuns: 300 },
    ));
});

test.each([
  [SIDECAR.replace('2.5', '2,5'), 'its sidecar: line 4, column 16: a number has a decimal comma'],
  [SIDECAR.replace(/"(\w+)"/g, '“$1”'), 'A sidecar is JSON: keys and text in straight double quotes'],
  [SIDECAR.replace('"size"', '"spacing"'), 'the key "spacing" is given twice'],
  [`{ "sidecar": ${'['.repeat(1e5)}`, 'brackets nest over 16 deep'],
])('a faulty sidecar is refused, with its cause: %#', (text, message) =>
  expect(TEXTS['a sidecar'][1](Buffer.from(text))).rejects.toThrow(message),
);

test.each([
  ...['a.png', 'a.tif', 'a.npy', 'a.exr', 'a.r16'].map((name) => [name, () => baked(name)]),
  ['N42E001.hgt', () => HGT],
  ['a.zip', () => zipSync({ 'N42E001.hgt': HGT }, { mtime: new Date(2000, 0) })],
])('%s gives a map or a clear error, whichever bytes are changed', async (name, make) =>
  fc.assert(
    fc.asyncProperty(damageTo(await make()), (bytes) => expectMapOrRefusal(readHeightmap(bytes, name))),
    { seed: 1, numRuns: 200 },
  ),
);

test.each(['png', 'r16', 'npy', 'exr', 'tif'])('any heights come back from %s', (format) => {
  const side = fc.integer({ min: 2, max: 9 });
  const grids = fc.tuple(side, side).chain((size) => {
    const count = size[0] * size[1];
    return fc.tuple(fc.constant(size), fc.array(between(-500, 9000), { minLength: count, maxLength: count }));
  });
  return fc.assert(
    fc.asyncProperty(grids, async ([size, heights]) => {
      const [file, sidecar] = (await bakeHeights(heights, `a.${format}`, { size, extent: 240 })).files;
      const map = await readHeightmap(file.bytes, file.name, { sidecar: sidecar?.bytes });
      expect([map.columns, map.rows]).toEqual(size);
      // Half a level of 16 bits, and two roundings to float32.
      const tolerance = sidecar ? (map.max - map.min) / 65535 / 2 + 2 * 9000 * 2 ** -24 : 0;
      expect(largestDifference(map.samples, Float32Array.from(heights))).toBeLessThanOrEqual(tolerance);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a 3MF gives a mesh or a clear error, whichever words of its XML or bytes of its archive are changed', () => {
  const xml = modelXml(
    `<object id="1">${meshXml()}</object><object id="2"><components><component objectid="1"/></components></object>`,
    '<item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 2"/>',
  );
  const archives = fc.oneof(
    mutationsOf(xml, /([\s"<>=]+)/).map((mutated) => archiveOf(mutated)),
    damageTo(archiveOf(xml)),
  );
  return fc.assert(
    fc.asyncProperty(archives, async (bytes) => {
      const result = await readMesh(bytes, 'a.3mf').catch((error) => error);
      if (result instanceof Error)
        expect(result).toMatchObject({ name: 'InputError', message: expect.stringMatching(/^a\.3mf: /) });
      else expect(meshInfo(result).area).toBeLessThan(Infinity);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe('just past a limit', () => {
  // Memory that is never written costs nothing.
  const zeros = (length) => new Uint8Array(length);

  test.each([
    ['a.asc', 500 * 2 ** 20 + 1, 'Convert it to GeoTIFF'],
    ['a.r16', 2 * 16386 ** 2, 'over the limit of 536936450'],
    ['a.hgt', 2 * 16386 ** 2, 'over the limit of 536936450'],
  ])('%s of %i bytes is refused', (name, length, message) =>
    expect(readHeightmap(zeros(length), name)).rejects.toThrow(message),
  );

  test('a sidecar or a .prj is refused unread', async () => {
    await expect(TEXTS['a sidecar'][1](zeros(2 ** 24 + 1))).rejects.toThrow('Check that it is a sidecar');
    await expect(TEXTS['a .prj'][1](zeros(2 ** 15 + 1))).rejects.toThrow('Check that it is a coordinate system');
  });

  test('a file in a zip has the limit of its own kind', () =>
    expect(readHeightmap(zipSync({ 'a.asc': Buffer.from(ASC), 'a.prj': zeros(2 ** 15 + 1) }), 'a.zip')).rejects.toThrow(
      'a.zip: a.prj in it: it holds 32769 bytes',
    ));
});
