// `node scripts/check-release.js COMMIT` builds that release, and runs its programs, commands, recipes, links and sidecars
// against this checkout. Run `npm run build` first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { importBuilt, ROOT, withCheckout, withFolder, withSources } from '../tests/bench/checkout.js';

const COMMANDS = [
  'bake alpine --size 65 --time 3 --seed 5 -o a.npy',
  'bake canyons --for unity --size 65 --center 900,-40 -o b.raw',
  'bake islands --size 65 --tiles 2x2 -o c.r16',
  'bake ocean --size 33 --map slope --detail 2 -o d.npy',
  'displace asteroid --target-edge 0.05 -o e.stl',
  'displace asteroid --wavelengths 0.5,0.2 --amplitudes 0.05,0.02 --levels 1 --only-missing -o f.ply',
];

const node = (cwd, ...words) => execFileSync(process.execPath, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
const arrayOf = (Kind, bytes, start = 0) => new Kind(new Uint8Array(bytes.subarray(start)).buffer);

function assertNear(what, ours, theirs, tolerance) {
  assert.equal(ours.length, theirs.length, what);
  ours.forEach((value, at) =>
    assert(Math.abs(value - theirs[at]) <= tolerance, `${what}: ${value}, and was ${theirs[at]}`),
  );
}

/** Every member of a result that the release had is still there. */
const keysOf = (value) =>
  value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, inner]) => [key, ...keysOf(inner).map((each) => `${key}.${each}`)])
    : [];

function checkPrograms(release) {
  const pages = ['README.md', ...readdirSync(join(release, 'docs')).map((name) => `docs/${name}`)];
  const programs = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => [...readFileSync(join(release, page), 'utf8').matchAll(/^```js\n([^]*?)^```/gm)])
    .map(([, code]) => code)
    .filter((code) => !code.includes('navigator.gpu'))
    .concat(readFileSync(join(release, 'examples/place-objects.js'), 'utf8'));
  for (const code of programs) {
    const [ours, theirs] = [ROOT, release].map((root) =>
      node(root, '--input-type=module', '--eval', code)
        .match(/-?\d+(\.\d+)?/g)
        .map(Number),
    );
    // A file may say more of itself than it did, so a count of its bytes may grow a little.
    assertNear(code, ours, theirs, code.includes('bytes.length') ? 200 : 0.01);
  }
  console.log(`${programs.length} programs print the same numbers.`);
}

async function checkCommands(release, folder) {
  const { readMesh } = await import('../dist/io.js');
  const [ours, theirs] = ['ours', 'theirs'].map((name) => join(folder, name));
  const run = (root, cwd, line) => JSON.parse(node(cwd, join(root, 'dist/cli.js'), ...line.split(' '), '--json'));
  for (const each of [ours, theirs]) mkdirSync(each);
  for (const line of COMMANDS) {
    const kept = keysOf(run(ROOT, ours, line));
    assert.deepEqual(
      keysOf(run(release, theirs, line)).filter((key) => !kept.includes(key)),
      [],
      line,
    );
  }
  const names = readdirSync(theirs);
  for (const name of names) {
    const both = [ours, theirs].map((each) => readFileSync(join(each, name)));
    if (name.endsWith('.npy')) assertNear(name, ...both.map((bytes) => arrayOf(Float32Array, bytes, 128)), 0.01);
    else if (/\.(raw|r16)$/.test(name)) assertNear(name, ...both.map((bytes) => arrayOf(Uint16Array, bytes)), 1);
    else if (!name.endsWith('.json'))
      assertNear(
        name,
        ...(await Promise.all(both.map(async (bytes) => (await readMesh(bytes, name)).positions))),
        1e-6,
      );
    else {
      writeFileSync(join(ours, 'saved.json'), both[1]);
      run(ROOT, ours, 'bake saved.json -o again.npy');
      run(release, theirs, `bake ${name} -o again.npy`);
      assertNear(
        name,
        ...[ours, theirs].map((each) => arrayOf(Float32Array, readFileSync(join(each, 'again.npy')), 128)),
        0.01,
      );
    }
  }
  console.log(`${COMMANDS.length} commands give the same ${names.length} files, and their sidecars the same land.`);
}

async function checkLinks(release) {
  const [ours, theirs] = await Promise.all([ROOT, release].map(importBuilt));
  const scenes = JSON.parse(readFileSync(join(release, 'tests/package/saved/scenes.json')));
  const links = [
    ...scenes.map(({ link }) => link),
    ...Object.keys(theirs.presets).map((name) => `?preset=${name}&size=40x30&center=7e5,9`),
  ];
  const recipesIn = (root) =>
    withSources(root, async (load) => {
      const { readAddress } = await load('src/viewer/address.ts');
      return links.map((link) => readAddress(new URL(link, 'http://localhost/')).recipe);
    });
  const [now, then] = [await recipesIn(ROOT), await recipesIn(release)];
  const heightsOf = ({ createField, generateGrid }, recipe) =>
    generateGrid(createField(recipe), { size: 48, time: 2 }).heights;
  links.forEach((link, index) => {
    const tolerance = 2e-5 * theirs.amplitudeBound(theirs.createField(then[index]));
    for (const recipe of [now[index], then[index]])
      assertNear(link, heightsOf(ours, recipe), heightsOf(theirs, then[index]), tolerance);
  });
  console.log(`${links.length} links, and the recipes that the release read from them, give the same heights.`);
}

await withCheckout(process.argv[2] ?? 'd5bb2ae', console.error, async (release) => {
  checkPrograms(release);
  await withFolder((folder) => checkCommands(release, folder));
  await checkLinks(release);
});
