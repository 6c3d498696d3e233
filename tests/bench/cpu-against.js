// Times this checkout and an earlier one in turns on the CPU: grids on one thread, and large bakes on all.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parse as parseNpy } from 'npyjs';
import { importBuilt, requireSameHeights, ROOT, withFolder } from './checkout.js';
import { median, runContest } from './cpu/contest.js';
import { erodedLand } from './eroded-land.js';
import { measure } from './measure.js';

const LANDSCAPES = ['alpine', 'islands', 'dunes', 'canyons'];
const BAKES = { alpine: 8193, octaves: 8193 };
const BAKE_ROUNDS = 3;

async function timeGrid(roots, name, rounds) {
  const [ours, peer] = (await Promise.all(roots.map(importBuilt))).map(({ createField, generateGrid, presets }) => {
    const field = createField(presets[name]);
    return (round) =>
      generateGrid(field, { size: 1024, time: 0.37 * round, center: [3.7 * round, 1.3 * round] }).heights;
  });
  const outputs = [];
  const times = runContest({ ours, peer, check: (...both) => outputs.push(both) }, rounds);
  for (const [mine, theirs] of outputs) await requireSameHeights(name, mine, theirs);
  return { name, ours: times.ours, earlier: times.peer };
}

function timeBake([root, earlierRoot], name, size, rounds) {
  const sides = { ours: [root], oneThread: [root, '--threads', '1'], earlier: [earlierRoot] };
  return withFolder(async (folder) => {
    const fileOf = (side) => join(folder, `${side}.npy`);
    const samples = { ours: [], oneThread: [], earlier: [] };
    for (let round = 0; round < rounds; round++) {
      for (const [side, [checkout, ...flags]] of Object.entries(sides)) {
        const args = ['bake', name, '--size', String(size), '-o', fileOf(side), ...flags];
        samples[side].push(measure(join(checkout, 'dist/cli.js'), ...args).seconds);
      }
    }
    if (!readFileSync(fileOf('ours')).equals(readFileSync(fileOf('oneThread'))))
      throw new Error(`A bake of ${name} has other bits on one thread.`);
    const heightsOf = (side) => parseNpy(new Uint8Array(readFileSync(fileOf(side))).buffer).data;
    await requireSameHeights(name, heightsOf('ours'), heightsOf('earlier'));
    return { name, size, ...Object.fromEntries(Object.entries(samples).map(([side, each]) => [side, median(each)])) };
  });
}

export async function measureGridsAgainst(earlier, { rounds = 9, onStep }) {
  const grids = [];
  for (const name of LANDSCAPES) {
    onStep(`Timing generateGrid of ${name} against the earlier checkout`);
    grids.push(await timeGrid([ROOT, earlier], name, rounds));
  }
  return grids;
}

/** The earlier checkout may have no erosion, so its `alpine` is the yardstick. */
export async function measureErosionAgainst(earlier, { rounds = 3, onStep }) {
  onStep("Timing erosion against the earlier checkout's alpine");
  const [now, then] = await Promise.all([ROOT, earlier].map(importBuilt));
  const ours = (seed) => now.generateGrid(now.createField(erodedLand(seed))).heights;
  const peer = (time) => then.generateGrid(then.createField(then.presets.alpine), { time }).heights;
  const check = (eroded, alpine) => {
    if (![eroded, alpine].every((heights) => heights.length === 1024 ** 2 && heights.every(Number.isFinite)))
      throw new Error('A side gave no whole grid.');
  };
  return runContest({ ours, peer, check }, rounds);
}

export function describeErosionAgainst({ ours, peer }) {
  return `1024² cells of erosion, on one thread: ${ours.toFixed(0)} ms, or ${(ours / peer).toFixed(2)}× the time of the earlier checkout's alpine (${peer.toFixed(0)} ms).`;
}

export async function measureBakesAgainst(earlier, { rounds = BAKE_ROUNDS, onStep }) {
  const bakes = [];
  for (const [name, size] of Object.entries(BAKES)) {
    onStep(`Timing a bake of ${name} against the earlier checkout`);
    bakes.push({ cores: availableParallelism(), ...(await timeBake([ROOT, earlier], name, size, rounds)) });
  }
  return bakes;
}

export function describeGridAgainst({ name, ours, earlier }) {
  return (
    `generateGrid of ${name} at 1024², on one thread: ${ours.toFixed(1)} ms, or ${(earlier / ours).toFixed(2)}× ` +
    `the speed of the earlier checkout (${earlier.toFixed(0)} ms).`
  );
}

export function describeBakeAgainst({ name, size, cores, ours, oneThread, earlier }) {
  const beside = (what, seconds) => `${(seconds / ours).toFixed(2)}× the speed of ${what} (${seconds.toFixed(1)} s)`;
  return (
    `Bake of ${name} at ${size}² to .npy, on ${cores} cores: ${ours.toFixed(1)} s, or ` +
    `${beside('the earlier checkout', earlier)}, and ${beside('one thread', oneThread)} with the same bits.`
  );
}
