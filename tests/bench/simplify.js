// Simplified meshes beside Mapbox's martini, on the same heights and on one thread.
import { fileURLToPath } from 'node:url';
import Martini from '@mapbox/martini';
import { runnerImport } from 'vite';
import { createField, generateGrid, presets } from '../../dist/index.js';
import { bake } from '../../dist/io.js';
import { meshError } from '../support/mesh-error.js';

const CASES = [
  ['islands', 257, 1],
  ['islands', 257, 5],
  ['alpine', 1025, 1],
  ['alpine', 1025, 10],
];

/** `points` are the vertices' indices in the grid. */
function describeMesh({ points, indices }, heights, size) {
  const corners = new Float32Array(3 * indices.length);
  indices.forEach((vertex, at) => {
    const point = points[vertex];
    corners.set([point % size, heights[point], Math.floor(point / size)], 3 * at);
  });
  return { triangles: indices.length / 3, error: meshError(corners, heights, size) };
}

function fromMartini({ vertices, triangles }, size) {
  const points = new Uint32Array(vertices.length / 2).map((_, at) => vertices[2 * at + 1] * size + vertices[2 * at]);
  return { points, indices: triangles };
}

/** The median milliseconds of each, taken in turn, after a round to warm up. */
async function timesOf(works, rounds) {
  const times = works.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      await work();
      if (round > 0) times[index].push(performance.now() - start);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[rounds >> 1]);
}

async function measureCase(simplify, [preset, size, maxError], rounds) {
  const field = createField(presets[preset]);
  const { heights } = generateGrid(field, { size });
  const ourMesh = (error) =>
    simplify(
      { columns: size, rows: size, heights },
      { maxError: error, maxTriangles: Infinity, rimCost: 0, meets: true, pace: async () => {} },
    );
  const martini = new Martini(size);
  const tile = martini.createTile(heights);
  const theirs = (error) => describeMesh(fromMartini(tile.getMesh(error), size), heights, size);

  // Martini measures only the middles of long edges, so it must be asked for less to keep within an error.
  let [within, beyond] = [0, maxError];
  for (let step = 0; step < 7; step++) {
    const middle = (within + beyond) / 2;
    if (theirs(middle).error <= maxError) within = middle;
    else beyond = middle;
  }
  const [oursMs, martiniMs, martiniSetupMs] = await timesOf(
    [() => ourMesh(maxError), () => martini.createTile(heights).getMesh(maxError), () => new Martini(size)],
    rounds,
  );
  const bytesOf = async (options) => (await bake(field, 'a.glb', { size, ...options })).files[0].bytes.length;
  return {
    ...{ preset, size, maxError, oursMs, martiniMs, martiniSetupMs },
    ours: describeMesh(await ourMesh(maxError), heights, size),
    martini: theirs(maxError),
    martiniWithin: { asked: within, ...theirs(within) },
    glbBytes: {
      full: await bytesOf({}),
      simplified: await bytesOf({ maxError }),
      compressed: await bytesOf({ maxError, meshopt: true }),
    },
  };
}

export async function measureSimplify({ rounds = 3, onStep }) {
  // The package exports only the whole bake, whose time includes the heights and the file.
  const { module } = await runnerImport(fileURLToPath(new URL('../../src/mesh/simplify/simplify.ts', import.meta.url)));
  const results = [];
  for (const each of CASES) {
    onStep(`Simplifying ${each[0]} at ${each[1]}² to within ${each[2]}`);
    results.push(await measureCase(module.simplify, each, rounds));
  }
  return results;
}

export function describeSimplify({ preset, size, maxError, ours, martini, martiniWithin, glbBytes, ...times }) {
  const count = (value) => Math.round(value).toLocaleString('en');
  const mesh = ({ triangles, error }) => `${count(triangles)} triangles, ${error.toFixed(2)} out at worst`;
  const ratio = ({ triangles }) => `${(triangles / ours.triangles).toFixed(2)}× as many`;
  return [
    `${preset} at ${size}², from ${count(2 * (size - 1) ** 2)} triangles to an error of ${maxError}:`,
    `  terrawave: ${mesh(ours)}, in ${count(times.oursMs)} ms.`,
    `  martini: ${mesh(martini)} (${ratio(martini)}), in ${count(times.martiniMs)} ms, and ${count(times.martiniSetupMs)} ms once for the size.`,
    `  martini, asked for ${martiniWithin.asked.toFixed(2)}: ${mesh(martiniWithin)} (${ratio(martiniWithin)}).`,
    `  As a GLB: ${count(glbBytes.full / 1000)} kB in full, ${count(glbBytes.simplified / 1000)} kB simplified, ${count(glbBytes.compressed / 1000)} kB with meshopt too.`,
  ].join('\n');
}
