import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createField, scatter } from '../../src/index.js';
import { writeScatter } from '../../src/io.js';
import { resultOf, useFolder, useInProcess } from '../support/cli.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);

const RECIPE = {
  version: 1,
  layers: [{ kind: 'fbm', wavelength: 300, amplitude: 60, octaves: 4, speed: 20 }],
  scatter: [
    { name: 'pine', spacing: 30, mask: { slope: [0, 20] } },
    { name: 'rock', spacing: 60 },
  ],
};

const save = (recipe) => writeFileSync(inFolder('land.json'), JSON.stringify(recipe));

test.each(['json', 'csv', 'glb'])("scatter writes the library's objects for its flags, as %s", async (format) => {
  save(RECIPE);
  const file = inFolder(`out.${format}`);
  const flags = '--size 65x33 --extent 800 --center 5000,-70 --seed 4 --time 2'.split(' ');
  const result = await resultOf('scatter', inFolder('land.json'), '-o', file, ...flags);
  const all = scatter(createField({ ...RECIPE, seed: 4 }), {
    size: [65, 33],
    extent: 800,
    center: [5000, -70],
    time: 2,
  });
  const rules = all.map(({ name, count }) => ({ name, count }));
  expect(result).toEqual({ files: [{ file }], count: rules[0].count + rules[1].count, rules });
  expect(readFileSync(file).equals((await writeScatter(all, file)).bytes)).toBe(true);
});

test('--recenter measures from the middle, and a rule that places nothing is named', async () => {
  save({ ...RECIPE, scatter: [RECIPE.scatter[1], { name: 'palm', spacing: 50, mask: { height: [900, 999] } }] });
  const { stderr } = await run('scatter land.json -o a.json --size 33 --center 9000,400');
  await run('scatter land.json -o b.json --size 33 --center 9000,400 --recenter');
  const [plain, centred] = ['a.json', 'b.json'].map((name) => JSON.parse(readFileSync(inFolder(name), 'utf8')));
  expect(stderr).toContain('No "palm" stands on this grid');
  expect(plain.length).toBeGreaterThan(200);
  expect(centred).toEqual(
    plain.map((each) => ({ ...each, x: expect.closeTo(each.x - 9000), z: expect.closeTo(each.z - 400) })),
  );
});

test.each([
  ['alpine -o out.csv', 'alpine has nothing to scatter'],
  ['land.json -o out.txt', 'End its name in .json, .csv, .glb'],
  ['land.json -o out.csv --extent 1e7', 'scatter a smaller extent'],
  ['land.json -o land.json', 'would replace a file that this command reads'],
])('scatter %s is refused, and writes nothing', async (line, message) => {
  save(RECIPE);
  expect(await run(`scatter ${line}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect([existsSync(inFolder('out.csv')), JSON.parse(readFileSync(inFolder('land.json'), 'utf8'))]).toEqual([
    false,
    RECIPE,
  ]);
});
