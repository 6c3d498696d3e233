// Bad usage and bad input. These run in this process, since starting Node takes far longer than any of them.
import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { useFolder, useInProcess } from '../support/cli.js';
import { fbm, recipeOf } from '../support/recipes.js';

const inFolder = useFolder();
const terrawave = useInProcess(inFolder);
const OBJ = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n';
const FILES = {
  'bad.json': JSON.stringify(recipeOf([fbm('value', { octaves: 2.5 })])),
  'far.json': JSON.stringify(recipeOf([fbm('value')], { grid: { size: 9, extent: 8, center: [1e12, 0] } })),
  'huge.json': '',
  'huge.mtl': '',
  'huge.stl': '',
  'in.obj': OBJ,
  'named.obj': `mtllib huge.mtl\n${OBJ}`,
  'out.npy': 'old',
  'out.obj': 'old',
  'out.png': 'old',
  'out.r16': 'old',
};

beforeEach(() => {
  for (const [name, content] of Object.entries(FILES)) writeFileSync(inFolder(name), content);
});

test.each([
  ['bake octavs -o out.npy', 'octavs is neither a file nor a preset. Did you mean "octaves"?'],
  ['bake bad.json -o out.npy', 'bad.json: layers[0].octaves is 2.5. Give a whole number.'],
  ['bake far.json -o out.npy', 'too far out for float64'],
  ['bake huge.json -o out.npy', 'a recipe at most 1048576'],
  ['bake in.obj -o out.npy', 'in.obj is a mesh, and this needs a recipe.'],
  ['bake octaves --size 1 -o out.npy', 'grid.size is 1. Give a number of at least 2.'],
  ['bake octaves --size 2000000 -o out.npy', 'Give a number of at most 1048577.'],
  ['bake octaves --size 20000 -o out.png', 'Cut the grid into more tiles'],
  ['bake octaves --extent 1,5 -o out.npy', '--extent is "1,5". It has a decimal comma.'],
  ['bake octaves --time noon -o out.npy', '--time is "noon"'],
  ['bake octaves --size 9 --time 1e999 -o out.npy', '--time is "1e999"'],
  ['bake octaves --backend tpu -o out.npy', 'cpu, gpu'],
  ['bake octaves --sise 9 -o out.npy', '--size'],
  ['bake octaves -o absent/out.npy', 'does not exist. Make it first.'],
  ['bake octaves --for unity -o out.r16', '1025'],
  ['bake octaves --tiles 2x2 -o out.r16', '1023 or 1025'],
  ['bake octaves --true-range --range 0,1 -o out.r16', 'Keep one.'],
  ['bake octaves --true-range -o out.npy', 'applies to 16-bit heights alone'],
  ['bake octaves --shard 0/2 -o out.r16', 'i from 1 to n'],
  ['bake octaves --seeds 9..2 -o out.r16', 'rising ranges'],
  ['bake octaves --seeds 0..9007199254740991 -o out.r16', 'over 100000 seeds'],
  ['bake octaves --size 1025 --tiles 32 --seeds 0..9999 -o out.r16', 'over 1048576 files'],
  ['render octaves -o out.npy', 'End its name in .png.'],
  ['render octaves --target-edge 1 -o out.png', '--target-edge applies to a mesh'],
  ['render in.obj --size 9 -o out.png', '--size applies to a recipe'],
  ['render octaves --view gate -o out.png', 'Use one of: lit, wireframe, normal, slope, color.'],
  ['render octaves --camera 1,2,3,4 -o out.png', 'at most azimuth,elevation,zoom'],
  ['view asteroid --size 9', 'asteroid is a mesh, with no grid.'],
  ['view in.obj', 'drop it on the viewer'],
  ['view --mode walk', 'orbit, fly'],
  ['info out.npy', 'out.npy: it is not a NumPy array'],
  ['info huge.mtl', 'is not named as a height map or a mesh. Give a height map (.tif,'],
  [
    'render huge.mtl -o out.png',
    '.mtl is not a supported format. The supported ones are .json for a recipe, and .glb,',
  ],
  ['bake huge.mtl -o out.png', '.mtl is not a supported format.'],
  ['info absent.stl', 'there is no such file'],
  ['info huge.stl', 'over the limit of 524288000'],
  ['displace named.obj -o out.obj', 'huge.mtl: it holds 629145600 bytes'],
  ['displace in.obj --wavelengths 1,2 --amplitudes 1 -o out.obj', '--amplitudes has 1 values but wavelengths has 2'],
  ['displace in.obj --wavelengths 0 -o out.obj', '--wavelengths[0] is 0'],
  ['displace in.obj --target-edge 1e-6 -o out.obj', 'Give a longer --target-edge, such as 0.0012,'],
  ['displace in.obj --target-edge 9 --max-faces 3 -o out.obj', 'The mesh has 4 already. Leave --target-edge out'],
  ['displace in.obj --target-edge 0.06 --max-faces 999 -o out.obj', 'Give a longer --target-edge,'],
  ['displace in.obj --target-edge 0 -o out.obj', '--target-edge is 0'],
  ['displace in.obj --levels 12 -o out.obj', 'over --max-faces of 4,000,000'],
  ['displace in.obj --nyquist 0 -o out.obj', '--nyquist is 0'],
])('%s exits 2 with no stack trace, and touches no output', async (line, message) => {
  // These are all hole, so they take no room.
  if (/huge|named/.test(line))
    for (const end of ['json', 'mtl', 'stl']) truncateSync(inFolder(`huge.${end}`), 600 * 2 ** 20);
  const result = await terrawave(line);
  expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
  expect(readdirSync(inFolder('')).sort()).toEqual(Object.keys(FILES));
  for (const end of ['npy', 'obj', 'png', 'r16']) expect(readFileSync(inFolder(`out.${end}`), 'utf8')).toBe('old');
});

test.skipIf(process.platform === 'win32')('a link in the folder of a mesh does not lead out of it', async () => {
  mkdirSync(inFolder('model'));
  writeFileSync(inFolder('model/in.obj'), `mtllib looks.mtl\nusemtl secret\n${OBJ}`);
  writeFileSync(inFolder('outside.mtl'), 'newmtl secret\nNs 12345\n');
  symlinkSync(inFolder('outside.mtl'), inFolder('model/looks.mtl'));
  const { code, stderr } = await terrawave('displace model/in.obj -o out.obj');
  expect([code, stderr]).toEqual([0, expect.stringContaining('"looks.mtl" was not found')]);
  expect(readFileSync(inFolder('out.mtl'), 'utf8')).not.toContain('12345');
});

test('a file cannot send control characters to the terminal', async () => {
  writeFileSync(inFolder('bad.gltf'), '\x1b[2J');
  const { code, stderr } = await terrawave('info bad.gltf');
  expect([code, stderr.includes('\x1b'), stderr]).toEqual([2, false, expect.stringContaining('\uFFFD[2J')]);
});
