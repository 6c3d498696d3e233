import validator from 'gltf-validator';
import { Matrix4, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { mapField } from '../../src/field/maps.js';
import { createField, generateGrid, InputError, sampleHeight, sampleSurface, scatter } from '../../src/index.js';
import { writeScatter } from '../../src/io.js';
import { sourcesOf } from '../../src/recipe/sources.js';

const HILLS = [{ kind: 'fbm', noise: 'gradient', wavelength: 600, amplitude: 120, octaves: 6 }];
const PINE = { name: 'pine', spacing: 10 };

const fieldWith = (rule = {}, rest = {}, options = {}) =>
  createField(
    { version: 1, grid: { size: 201, extent: 1000 }, layers: HILLS, scatter: [{ ...PINE, ...rule }], ...rest },
    options,
  );

/** Of the first rule, in order of x. */
function listOf(field, options) {
  const [{ count, positions, rotations, scales }] = scatter(field, options);
  return Array.from({ length: count }, (_, n) => {
    const [x, y, z] = positions.subarray(3 * n, 3 * n + 3);
    return { x, y, z, rotation: rotations[n], scale: scales[n] };
  }).sort((a, b) => a.x - b.x);
}

const withoutY = (list) => list.map((each) => ({ ...each, y: 0 }));
const placesOf = (list) => new Set(list.map(({ x, z }) => `${x} ${z}`));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function nearestDistances(list, within) {
  return list.map(({ x, z }, index) => {
    let least = within;
    for (const step of [-1, 1])
      for (let at = index + step; Math.abs(list[at]?.x - x) < least; at += step)
        least = Math.min(least, Math.hypot(list[at].x - x, list[at].z - z));
    return least;
  });
}

/** Of a wave across the points. It is 1 on average for random points, and their number for a lattice's own wave. */
function powerAt(list, wavelength, angle) {
  const phases = list.map(({ x, z }) => (2 * Math.PI * (x * Math.cos(angle) + z * Math.sin(angle))) / wavelength);
  return list.length * (mean(phases.map(Math.cos)) ** 2 + mean(phases.map(Math.sin)) ** 2);
}

describe('spacing', () => {
  const all = listOf(fieldWith());

  test('there is one object to each spacing squared, and none crowds another, across the borders of tiles too', () => {
    const nearest = nearestDistances(all, 50);
    expect(all.length / 100 ** 2).toBeCloseTo(1, 1.5);
    expect(Math.min(...nearest)).toBeGreaterThan(5.5);
    // Random points would have 5, and a square grid 10.
    expect(mean(nearest)).toBeGreaterThan(7.8);
    expect(mean(nearest)).toBeLessThan(9);
  });

  test('they form no rows, and no clumps', () => {
    const angles = [0, 30, 45, 60, 90].map((degrees) => (degrees * Math.PI) / 180);
    const powers = (wavelengths) => wavelengths.flatMap((each) => angles.map((angle) => powerAt(all, each, angle)));
    expect(Math.max(...powers([5, 7.07, 8.66, 9.31, 10, 10.75]))).toBeLessThan(30);
    expect(mean(powers([40, 50, 62.5, 100]))).toBeLessThan(0.3);
  });

  test('a weight keeps that share of them, still evenly spaced', () => {
    const thin = listOf(fieldWith({ mask: { radius: 1e5, range: [0, 0.25] } }));
    const places = placesOf(all);
    expect(thin.length / all.length).toBeCloseTo(0.25, 1.5);
    expect([...placesOf(thin)].filter((place) => !places.has(place))).toEqual([]);
    // Thinning at random would leave 11.5.
    expect(mean(nearestDistances(thin, 100))).toBeGreaterThan(14);
  });

  test('rotations and scales fill their ranges', () => {
    for (const [key, least, most] of [
      ['rotation', 0, 360],
      ['scale', 0.7, 1.3],
    ]) {
      const shares = all.map((each) => (each[key] - least) / (most - least));
      expect([Math.min(...shares), mean(shares), Math.max(...shares)]).toEqual(
        [0, 0.5, 1].map((each) => expect.closeTo(each, 1.5)),
      );
    }
  });

  test('places follow the seed and the name, and not the other rules', () => {
    const after = scatter(fieldWith({}, { scatter: [{ name: 'oak', spacing: 10 }, PINE] }));
    expect(after[1]).toEqual(scatter(fieldWith())[0]);
    const places = placesOf(all);
    for (const other of [fieldWith({ name: 'oak' }), fieldWith({}, { seed: 1 }), fieldWith({ seed: 5 })])
      expect([...placesOf(listOf(other))].filter((place) => places.has(place))).toEqual([]);
  });
});

describe('a function of position', () => {
  const mask = [{ slope: [0, 14] }, { height: [-10, 30] }, { noise: 'gradient', wavelength: 200 }];

  test.each([0, -3e9])('windows that share their edges part the whole, bit for bit, %d out', (far) => {
    const field = fieldWith({ mask }, { grid: { size: 201, extent: 1000, center: [far, 123 - far] } });
    const windows = [
      { column: 0, row: 0, columns: 78, rows: 201 },
      { column: 77, row: 0, columns: 124, rows: 14 },
      { column: 77, row: 13, columns: 124, rows: 188 },
    ];
    const whole = listOf(field);
    expect(whole.length).toBeGreaterThan(500);
    expect(windows.flatMap((window) => listOf(field, { window })).sort((a, b) => a.x - b.x)).toEqual(whole);
  });

  test("a recipe's own grid and gate change only y", () => {
    const part = listOf(fieldWith({ mask }, { grid: { size: 9, extent: 500, center: [130, -70] }, gate: false }));
    const inside = listOf(fieldWith({ mask })).filter(
      ({ x, z }) => Math.max(Math.abs(x - 130), Math.abs(z + 70)) < 250,
    );
    expect(part.length).toBeGreaterThan(100);
    expect(withoutY(part)).toEqual(withoutY(inside));
  });

  test.each([1000, 130])('they repeat over a period of %d, at their spacing and with no seam', (period) => {
    const masked = fieldWith({ mask: { height: [0, 99] } }, { period });
    const [here, there] = [0, -7 * period].map((shift) => listOf(masked, { center: [40 + shift, -shift] }));
    expect(here.length).toBeGreaterThan(1000);
    expect(
      there.map(({ x, z, scale }) => [x + 7 * period, z - 7 * period, scale].map((each) => each.toFixed(6))).sort(),
    ).toEqual(here.map(({ x, z, scale }) => [x, z, scale].map((each) => each.toFixed(6))).sort());
    const all = listOf(fieldWith({}, { period }));
    expect(all.length / 100 ** 2).toBeCloseTo(1, 1.5);
    expect(Math.min(...nearestDistances(all, 50))).toBeGreaterThan(5.5);
  });
});

describe('the ground', () => {
  test.each([33, 201, 4001])('they stand on the triangles of a grid of %d, at the time that is asked for', (size) => {
    const field = fieldWith({ spacing: 40 }, { layers: [{ ...HILLS[0], speed: 50 }] });
    const options = { size, time: 3 };
    const list = listOf(field, options);
    expect(Math.max(...list.map(({ x, y, z }) => Math.abs(y - sampleSurface(field, x, z, options))))).toBeLessThan(
      1e-3,
    );
    expect(withoutY(list)).toEqual(withoutY(listOf(field)));
  });

  test('a band of height holds those in it, and no others', () => {
    const [all, kept] = [{}, { mask: { height: [10, 40] } }].map((rule) => listOf(fieldWith(rule), { size: 513 }));
    const places = placesOf(kept);
    const isKept = ({ x, z }) => places.has(`${x} ${z}`);
    expect(kept.length).toBeGreaterThan(500);
    expect(
      all.filter((each) => Math.abs(Math.abs(each.y - 25) - 15) > 0.5 && isKept(each) !== Math.abs(each.y - 25) < 15),
    ).toEqual([]);
  });

  test('level ground at the very end of a band is in it', () => {
    const layers = [{ kind: 'level', height: 20 }];
    const counts = [
      [0, 20],
      [20, 30],
      [20.01, 30],
    ].map((height) => scatter(fieldWith({ mask: { height } }, { layers }))[0].count);
    expect(counts.map((count) => Math.round(count / 1000))).toEqual([10, 10, 0]);
  });

  test('a band of slope keeps them off steep ground', () => {
    const field = fieldWith({ mask: { slope: [0, 12], length: 3 } });
    const slopeAt = ({ x, z }) => {
      const at = (east, south) => sampleHeight(field, x + east, z + south, { edge: 0 });
      return (Math.atan(Math.hypot(at(3, 0) - at(-3, 0), at(0, 3) - at(0, -3)) / 6) * 180) / Math.PI;
    };
    const [all, kept] = [fieldWith(), field].map((each) => listOf(each, { extent: 500 }).map(slopeAt));
    expect(Math.max(...all)).toBeGreaterThan(25);
    expect(Math.max(...kept)).toBeLessThan(14);
    expect(kept.length / all.filter((slope) => slope < 12).length).toBeCloseTo(1, 0.7);
  });

  test('an outline and an image keep them to their places', () => {
    const polygon = [
      [0, 0],
      [400, 0],
      [0, 400],
    ];
    const inwards = ({ x, z }) => Math.min(x, z, (400 - x - z) / Math.SQRT2);
    const outlined = listOf(fieldWith({ mask: { polygon } }));
    // No outline's edge is perfectly hard.
    expect(Math.min(...outlined.map(inwards))).toBeGreaterThan(-0.5);
    expect(outlined.filter((each) => inwards(each) > 0)).toEqual(
      listOf(fieldWith()).filter((each) => inwards(each) > 0),
    );

    const samples = new Float32Array(64 * 64).map((_, at) => Number(at % 64 >= 32));
    const rasters = { 'east.png': { columns: 64, rows: 64, samples, plain: true } };
    const field = fieldWith({ mask: { source: 'east.png', extent: 1000 } }, {}, { rasters });
    const list = listOf(field);
    expect([list[0].x > -25, Math.round(list.length / 1000)]).toEqual([true, 5]);
    expect(sourcesOf(field.recipe)).toEqual([{ source: 'east.png', path: 'scatter[0].mask.source' }]);
  });

  test.each([17, 201])('none is in the sea on a grid of %d, and they come down to the shore', (size) => {
    const heights = listOf(fieldWith({}, { look: { water: { level: 12 } } }), { size }).map(({ y }) => y);
    expect(Math.min(...heights)).toBeGreaterThan(12);
    expect(Math.min(...heights)).toBeLessThan(13);
  });

  test('none is in a river or a lake, and they return where a later layer has filled one in', () => {
    const eroded = [
      { ...HILLS[0], octaves: 3, offset: 150 },
      { kind: 'erosion', cell: 5, rivers: 1 },
    ];
    const field = fieldWith({ spacing: 4 }, { layers: eroded });
    const water = mapField(field, 'water');
    const wetShare = generateGrid(water).heights.filter((depth) => depth > 0).length / 201 ** 2;
    const list = listOf(field);
    expect(wetShare).toBeGreaterThan(0.01);
    expect(list.filter(({ x, z }) => sampleHeight(water, x, z) > 0)).toEqual([]);
    expect(list.length / 250 ** 2).toBeGreaterThan(1 - 3 * wetShare);

    const filled = [...eroded, { kind: 'level', height: 500, blend: 'replace', mask: { radius: 2000, feather: 10 } }];
    expect(listOf(fieldWith({ spacing: 4 }, { layers: filled })).length).toBe(listOf(fieldWith({ spacing: 4 })).length);
  });
});

test.each([
  [() => fieldWith({ spacing: 0 }), 'scatter[0].spacing is 0. Give a number above 0.'],
  [() => fieldWith({ name: '' }), 'scatter[0].name is "". Give the objects a name'],
  [() => fieldWith({ model: 'conifr' }), 'Did you mean "conifer"?'],
  [() => fieldWith({ scale: [2, 1] }), 'scatter[0].scale is out of order'],
  [() => fieldWith({}, { scatter: [PINE, PINE] }), 'scatter[1].name is that of scatter[0] too'],
  [() => fieldWith({ mask: [{ slope: [0, 9] }, { water: [0, 1] }] }), 'scatter[0].mask[1]: "water" comes from erosion'],
  [() => scatter(fieldWith({ spacing: 0.001 })), 'Give "pine" a spacing longer than 0.001'],
  [() => scatter(fieldWith({ spacing: 0.5 }), { center: [1e12, 0] }), 'too far out for float64'],
  [() => scatter(fieldWith(), { centre: [0, 0] }), 'Did you mean "center"?'],
  [() => scatter(fieldWith().recipe), 'Make one from a recipe with createField'],
])('bad input %# is refused with its cause', (act, message) => {
  expect(act).toThrow(InputError);
  expect(act).toThrow(message);
});

describe('files', () => {
  const rules = ['Scots pine', 'oak', 'date palm', 'rock'].map((name) => ({ name, spacing: 90 }));
  const objects = scatter(fieldWith({}, { scatter: [...rules, { ...PINE, mask: { height: [900, 999] } }] }));
  const textOf = async (all, name) => Buffer.from((await writeScatter(all, name)).bytes).toString();

  test('JSON and CSV list every object', async () => {
    const list = JSON.parse(await textOf(objects, 'a.json'));
    expect(list).toEqual(
      objects.flatMap(({ name, count, positions, rotations, scales }) =>
        Array.from({ length: count }, (_, n) => {
          const numbers = [...positions.subarray(3 * n, 3 * n + 3), rotations[n], scales[n]];
          const [x, y, z, rotation, scale] = numbers.map((each) => expect.closeTo(each, 2.9));
          return { name, x, y, z, rotation, scale };
        }),
      ),
    );
    const rows = (await textOf(objects, 'A.CSV')).replaceAll('"', '').trimEnd().split('\n');
    expect(rows).toEqual([Object.keys(list[0]).join(), ...list.map((each) => Object.values(each).join())]);
    expect(JSON.parse(await textOf([], 'none.json'))).toEqual([]);
  });

  test.each([
    ['épicéa', 'épicéa'],
    ['oak, "old"\ntall', '"oak, ""old""\ntall"'],
    ['3 oaks', '"3 oaks"'],
    ...['=1+1', '+a', '-a', '@a', ' =a', '\ta', "'a", '007', '1e5', '1/2', 'MARCH1', '5%', 'true'].map((name) => [
      name,
      `"'${name}"`,
    ]),
  ])('the name %j stays text in a CSV', async (name, cell) => {
    const text = await textOf([{ ...objects[0], name, count: 1 }], 'a.csv');
    expect(text.replace(/^.*\n/, '').replace(/(,[-\d.]+){5}\n$/, '')).toBe(cell);
  });

  test.each([0, 1e8])(
    "a GLB passes Khronos's validator, and three.js puts each object in its place, %d out",
    async (far) => {
      const all = far ? scatter(fieldWith({}, { scatter: rules }), { center: [far, -far] }) : objects;
      const { bytes } = await writeScatter(all, 'a.glb');
      const { issues } = await validator.validateBytes(bytes);
      expect(issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
      const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, '');
      scene.updateMatrixWorld();
      expect(all.slice(0, 4).map(({ model }) => model)).toEqual(['conifer', 'broadleaf', 'palm', 'boulder']);
      expect(scene.children.map(({ userData, count }) => [userData.name, count])).toEqual(
        all.slice(0, 4).map(({ name, count }) => [name, count]),
      );
      for (const [index, mesh] of scene.children.entries()) {
        const { size, positions, rotations, scales } = all[index];
        expect(Math.abs(mesh.geometry.boundingBox.max.y / size - 1)).toBeLessThan(0.15);
        for (let n = 0; n < mesh.count; n++) {
          const matrix = mesh.getMatrixAt(n, new Matrix4()).premultiply(mesh.matrixWorld);
          // Clockwise from above turns east to south, which is +z.
          const angle = (rotations[n] * Math.PI) / 180;
          const expected = new Vector3(Math.cos(angle), 1, Math.sin(angle)).multiplyScalar(scales[n]);
          expected.add(new Vector3().fromArray(positions, 3 * n));
          expect(new Vector3(1, 1, 0).applyMatrix4(matrix).distanceTo(expected)).toBeLessThan(1e-3);
        }
      }
    },
  );

  test('a GLB of nothing is valid, and another extension is refused', async () => {
    const { issues } = await validator.validateBytes((await writeScatter(objects.slice(4), 'a.glb')).bytes);
    expect(issues.numErrors).toBe(0);
    await expect(writeScatter(objects, 'a.obj')).rejects.toThrow('End its name in .json, .csv, .glb.');
    await expect(writeScatter(objects[0], 'a.csv')).rejects.toThrow('not what scatter(field) returns');
  });
});
