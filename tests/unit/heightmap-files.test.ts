import crc32 from 'crc-32';
import { encode } from 'fast-png';
import { zipSync, zlibSync } from 'fflate';
import { dump } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { createField, generateGrid, InputError, presets } from '../../src/index.js';
import { bake, readHeightmap } from '../../src/io.js';
import { largestDifference } from '../support/data.js';
import { ascOf, hillAt, tabulate } from '../support/heightmaps.js';

const alpine = createField(presets.alpine);

const pngOf = (columns, rows, channels, at, Type = Uint8Array, more = {}) => {
  const data = Type.from(tabulate(columns, rows, at, Array).flat());
  return encode({ width: columns, height: rows, channels, depth: 8 * Type.BYTES_PER_ELEMENT, data, ...more });
};

function hgtOf(side, at) {
  return new Uint8Array(Buffer.from(tabulate(side, side, at, Int16Array).buffer).swap16());
}

async function refusalOf(...args) {
  const error = await readHeightmap(...args).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

describe('what terrawave writes', () => {
  test.each(['npy', 'exr', 'tif'])('a .%s gives the same floats', async (format) => {
    const { files } = await bake(alpine, `a.${format}`, { size: [41, 27] });
    const map = await readHeightmap(files[0].bytes, files[0].name);
    expect(map).toMatchObject({ columns: 41, rows: 27, voids: 0, notes: [] });
    expect(map.samples).toEqual(generateGrid(alpine, { size: [41, 27] }).heights);
    expect(map.spacing).toEqual(format === 'tif' ? [200, 200] : undefined);
    expect(structuredClone(map)).toEqual(map);
  });

  test.each([
    ['a.png', undefined, [41, 27]],
    ['a.r16', 'godot', [41, 27]],
    ['a.raw', 'unity', [33, 33]],
    ['a.r16', 'unreal', [127, 127]],
    ['a.png', 'blender', [41, 27]],
  ])('%s for %s gives its heights and spacing, through its sidecar', async (name, engine, size) => {
    const { files } = await bake(alpine, name, { engine, size });
    const map = await readHeightmap(files[0].bytes, name, { sidecar: files[1].bytes });
    const halfLevel = (map.max - map.min) / 65535 / 2;
    expect(largestDifference(map.samples, generateGrid(alpine, { size }).heights)).toBeLessThan(1.02 * halfLevel);
    expect(map.spacing).toEqual([8000 / (size[0] - 1), 8000 / (size[0] - 1)]);
    expect(map.plain).toBeUndefined();
  });

  test("another image's sidecar is refused, and other JSON is passed over aloud", async () => {
    const [small, large] = await Promise.all([9, 11].map((size) => bake(alpine, 'a.png', { size })));
    const { bytes } = small.files[0];
    expect(await refusalOf(bytes, 'a.png', { sidecar: large.files[1].bytes })).toContain('its sidecar says 11×11');
    const map = await readHeightmap(bytes, 'a.png', { sidecar: Buffer.from('{ "author": "me" }') });
    expect(map).toMatchObject({ plain: true, notes: [expect.stringContaining('was not used')] });
  });
});

describe('images', () => {
  const ramp = (column, row) => 40 + 0.031 * column + 0.017 * row;

  test('an 8-bit slope loses its terraces, and no sample moves by half a level', async () => {
    const levels = tabulate(300, 300, (column, row) => Math.round(ramp(column, row)));
    const { samples } = await readHeightmap(
      encode({ width: 300, height: 300, channels: 1, data: Uint8Array.from(levels) }),
      'a.png',
    );
    const read = samples.map((each) => 255 * each);
    expect(largestDifference(read, levels)).toBeLessThan(0.5);
    const middle = (at) => tabulate(200, 200, (column, row) => at(column + 50, row + 50));
    const at = (column, row) => read[300 * row + column];
    expect(largestDifference(middle(at), middle(ramp))).toBeLessThan(0.05);
    expect(
      largestDifference(
        middle(at),
        middle((column, row) => at(column + 1, row)),
      ),
    ).toBeLessThan(0.08);
  });

  test('a black and white mask stays black and white', async () => {
    const inside = (column, row) => Number(Math.hypot(column - 9, row - 7) < 5);
    const map = await readHeightmap(
      pngOf(20, 15, 1, (column, row) => 255 * inside(column, row)),
      'a.png',
    );
    expect(map.samples).toEqual(tabulate(20, 15, inside));
  });

  const grey = (column, row) => 17 * ((column + 2 * row) % 16);
  const palette = Array.from({ length: 16 }, (_, index) => Array(3).fill(17 * (15 - index)));
  test.each([
    ['grey and alpha', pngOf(7, 5, 2, (...at) => [grey(...at), 255])],
    ['RGB', pngOf(7, 5, 3, (...at) => Array(3).fill(grey(...at)))],
    ['RGBA', pngOf(7, 5, 4, (...at) => [...Array(3).fill(grey(...at)), 255])],
    ['16-bit RGB', pngOf(7, 5, 3, (...at) => Array(3).fill(257 * grey(...at)), Uint16Array)],
    ['a palette', pngOf(7, 5, 1, (...at) => 15 - grey(...at) / 17, Uint8Array, { palette })],
  ])('%s gives the levels of plain grey', async (_, bytes) => {
    const map = await readHeightmap(bytes, 'a.png');
    expect(map).toMatchObject({ plain: true, min: 0, notes: [] });
    expect(
      largestDifference(
        map.samples,
        tabulate(7, 5, (...at) => grey(...at) / 255),
      ),
    ).toBeLessThan(1e-7);
  });

  test('what is transparent is black in a drawing, and a void in 16 bits', async () => {
    const drawing = await readHeightmap(
      pngOf(4, 4, 2, (column) => [255, column < 2 ? 0 : 255]),
      'a.png',
    );
    expect([...drawing.samples.subarray(0, 4)]).toEqual([0, 0, 1, 1]);
    const survey = await readHeightmap(
      pngOf(4, 4, 2, (column) => (column < 2 ? [0, 0] : [65535, 65535]), Uint16Array),
      'a.png',
    );
    expect(survey).toMatchObject({ voids: 8, min: 1, samples: new Float32Array(16).fill(1) });
  });

  const digits = (number) => [number >> 16, (number >> 8) & 255, number & 255];
  test.each([
    ['terrain-rgb', 0.1, (height) => Math.round(10 * (height + 10000))],
    ['terrarium', 1 / 256, (height) => Math.round(256 * (height + 32768))],
  ])('%s gives metres, named or not', async (encoding, step, code) => {
    const bytes = pngOf(40, 30, 3, (...at) => digits(code(hillAt(...at))));
    const [named, unnamed] = [await readHeightmap(bytes, 'a.png', { encoding }), await readHeightmap(bytes, 'a.png')];
    expect(largestDifference(named.samples, tabulate(40, 30, hillAt))).toBeLessThan(0.51 * step);
    expect(unnamed).toEqual({ ...named, notes: [expect.stringContaining(encoding)] });
  });

  test('a tinted picture is not mistaken for an encoding, and grey cannot have one', async () => {
    const map = await readHeightmap(
      pngOf(40, 30, 3, (column, row) => [100 + column, 80 + column + row, 30]),
      'a.png',
    );
    expect(map).toMatchObject({ plain: true, notes: [expect.stringContaining('brightness')] });
    expect(await refusalOf(pngOf(4, 4, 1, grey), 'a.png', { encoding: 'terrarium' })).toContain('Leave the encoding');
  });
});

describe('measured ground', () => {
  test('voids in a plane are filled with that plane', async () => {
    const plane = (column, row) => 500 + 2 * column - 3 * row;
    const isVoid = (column, row) => Math.hypot(column - 60, row - 50) < 35 || (column === 5 && row === 9);
    const bytes = ascOf(121, 101, (...at) => (isVoid(...at) ? -1 : plane(...at)), { NODATA_value: -1 });
    const map = await readHeightmap(bytes, 'a.asc');
    expect(map.voids).toBe(tabulate(121, 101, isVoid).reduce((sum, each) => sum + each));
    expect(map.notes).toContain(`Filled ${map.voids} voids from the ground around.`);
    expect(largestDifference(map.samples, tabulate(121, 101, plane))).toBeLessThan(0.2);
  });

  test('an SRTM tile takes its place from its name, zipped or not', async () => {
    const bytes = hgtOf(121, (column, row) => (column === 3 && row === 4 ? -32768 : column - 258 + 2 * row));
    const map = await readHeightmap(bytes, 'tiles/s61w071.hgt');
    expect(map).toMatchObject({ min: -258, voids: 1, place: { first: [-71, -60] } });
    // At 60.5°, a degree of WGS 84 is 54.96 km east and 111.42 km north.
    expect(map.spacing.map((each) => 0.12 * each)).toEqual([expect.closeTo(54.96, 1), expect.closeTo(111.42, 1)]);
    const archive = zipSync({ 'S61W071.hgt': bytes, '__MACOSX/._S61W071.hgt': bytes.slice(0, 9) });
    expect(await readHeightmap(archive, 'download.zip')).toEqual(map);
  });

  test('an ASCII grid takes feet from its .prj', async () => {
    const prj = Buffer.from('PROJCS["x",GEOGCS["y",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]]');
    const map = await readHeightmap(
      ascOf(3, 2, () => 1000),
      'a.asc',
      { prj },
    );
    expect(map).toMatchObject({ spacing: [9.144, 9.144], max: Math.fround(304.8) });
    expect(map.notes).toEqual([expect.stringContaining('taken as feet')]);
  });

  const clean = ascOf(3, 2, (column, row) => 10.25 + column + 3 * row).toString();
  test.each([
    ['CRLF, capitals and tabs', clean.toUpperCase().replaceAll('\n', '\r\n').replaceAll(' ', '\t')],
    ['decimal commas', clean.replaceAll('.', ',')],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    [
      'centres',
      clean.replace('xllcorner 282000', 'xllcenter 282015').replace('yllcorner 4866000', 'yllcenter 4866015'),
    ],
  ])("an ASCII grid with %s gives the clean file's result", async (_, text) => {
    expect(await readHeightmap(Buffer.from(text), 'a.asc')).toEqual(await readHeightmap(Buffer.from(clean), 'a.asc'));
  });

  test.each([
    [clean.replace('11.25', '1,125'), 'line 6: "1,125" is not a number'],
    [clean.replace('ncols 3', 'ncols 2'), 'line 7: "14.25" follows the last of its 2×2 heights'],
    [clean.replace('cellsize', 'celsize'), 'Did you mean "cellsize"?'],
    [clean.replace('cellsize 30\n', ''), 'has no cellsize'],
    [ascOf(2, 2, () => -9999), 'every sample is a void'],
  ])('a faulty ASCII grid is refused: %#', async (text, message) => {
    expect(await refusalOf(Buffer.from(text), 'a.asc')).toContain(message);
  });

  test('an array is read in either order of bytes and of axes', async () => {
    const edited = (from, to) => {
      const bytes = Buffer.from(dump(Int16Array.of(1, 2, 3, 4, 5, 6), [2, 3]));
      bytes.write(to, bytes.indexOf(from), 'latin1');
      return readHeightmap(bytes, 'a.npy').then(({ samples }) => [...samples]);
    };
    expect(await edited('<i2', '>i2')).toEqual([256, 512, 768, 1024, 1280, 1536]);
    expect(await edited('False', 'True ')).toEqual([1, 3, 5, 2, 4, 6]);
    expect(await refusalOf(dump(new Float32Array(12), [2, 2, 3]), 'a.npy')).toContain('its shape is (2,2,3)');
  });
});

describe('damaged and oversized files', () => {
  const baked = async (name) => (await bake(alpine, name, { size: 17 })).files[0].bytes;

  test.each(['a.png', 'a.tif', 'a.npy', 'a.exr', 'a.zip'])('%s is refused wherever it is cut', async (name) => {
    const bytes = name === 'a.zip' ? zipSync({ 'N00E000.hgt': hgtOf(17, hillAt) }) : await baked(name);
    for (let length = 0; length < bytes.length; length += 7)
      expect(await refusalOf(bytes.subarray(0, length), name)).toMatch(/^a\.\w+: it is (cut short|not a)/);
  });

  test('formats with no header are refused by their length', async () => {
    expect(await refusalOf(new Uint8Array(2000), 'N00E000.hgt')).toContain('cut short');
    expect(await refusalOf(new Uint8Array(2000), 'a.r16')).toContain('"size": [COLUMNS, ROWS]');
    expect(await refusalOf(ascOf(9, 9).subarray(0, 300), 'a.asc')).toContain('9×9 need 81');
  });

  function pngWith(side, pixels) {
    const chunk = (type, data) => {
      const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
      bytes.writeUInt32BE(data.length);
      bytes.writeInt32BE(crc32.buf(bytes.subarray(4, -4)), bytes.length - 4);
      return bytes;
    };
    const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0]);
    for (const at of [0, 4]) header.writeUInt32BE(side, at);
    const chunks = [chunk('IHDR', header), chunk('IDAT', zlibSync(pixels)), chunk('IEND', Buffer.alloc(0))];
    return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
  }

  test('a header that lies is refused', async () => {
    expect((await readHeightmap(pngWith(4, new Uint8Array(20)), 'a.png')).max).toBe(0);
    expect(await refusalOf(pngWith(100000, new Uint8Array(20)), 'a.png')).toContain('over the limit of 16385²');
    expect(await refusalOf(pngWith(16000, new Uint8Array(20)), 'a.png')).toContain('16000×16000 need');
    expect(await refusalOf(pngWith(4, new Uint8Array(1e6)), 'a.png')).toContain('unpacks to more than the 20 bytes');
    const exr = Buffer.from(await baked('a.exr'));
    exr[exr.indexOf('box2i') + 6] = 50;
    expect(await refusalOf(exr, 'a.exr')).toContain('dataWindow has the wrong length');
    const tiff = Buffer.from(await baked('a.tif'));
    tiff.writeUInt32LE(2e9, 18);
    expect(await refusalOf(tiff, 'a.tif')).toContain('over the limit');
    tiff.writeUInt32LE(2e6, 18);
    expect(await refusalOf(tiff, 'a.tif')).toContain('do not unpack');
  });

  test('a zip is held to its stated size and checksum, and that size to reason', async () => {
    const changed = (offset, value) => {
      const bytes = Buffer.from(zipSync({ 'N00E000.hgt': hgtOf(201, (column, row) => 9999 * Math.sin(column * row)) }));
      bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02') + offset);
      return refusalOf(bytes, 'a.zip');
    };
    expect(await changed(24, 8)).toContain('unpacks to more than the 8 bytes');
    expect(await changed(24, 4e7)).toContain('would unpack to 40000000 bytes');
    expect(await changed(16, 1)).toContain('fails its checksum');
    expect(await refusalOf(zipSync({ 'a.txt': new Uint8Array(3) }), 'a.zip')).toContain('holds 0 height maps');
  });

  test('a file that is not what its name says is told so', async () => {
    expect(await refusalOf(Buffer.from('<!doctype html><title>Log in'), 'a.tif')).toContain('a web page');
    expect(await refusalOf(await baked('a.tif'), 'a.png')).toContain('not a PNG');
    expect(await refusalOf(new Uint8Array(9), 'a.jpg')).toContain('Give a .tif');
  });
});
