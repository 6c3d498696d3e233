// `npm run bench`, whose method is in docs/performance.md. It takes --json, --size a,b, --rounds n, and:
//   --only a,b       runs just these of the sections below
//   --quick          runs just the grids, without the effects and the flights
//   --against NAME   compares with a commit, which it builds, or with the folder of a built checkout
import { parseArgs } from 'node:util';
import { inChrome, onDawn, onEachAdapter, withChrome } from './adapters.js';
import { withCheckout } from './checkout.js';
import {
  describeBakeAgainst,
  describeErosionAgainst,
  describeGridAgainst,
  measureBakesAgainst,
  measureErosionAgainst,
  measureGridsAgainst,
} from './cpu-against.js';
import { describeErodedBakes, measureErodedBakes } from './erosion.js';
import { describeGame, measureGame } from './game.js';
import { describeLoad, measureLoads } from './heightmaps.js';
import { describeMeshExports, measureMeshExports } from './mesh-exports.js';
import {
  describeBake,
  describeContest,
  describeRepair,
  describeScatter,
  describeStamps,
  measureBakes,
  measureContests,
} from './scale.js';
import { describeSimplify, measureSimplify } from './simplify.js';
import { describeFirstPicture, describeViewer, measureFirstPictures, measureViewer } from './viewer.js';

const { values } = parseArgs({
  options: {
    json: { type: 'boolean' },
    quick: { type: 'boolean' },
    only: { type: 'string' },
    against: { type: 'string' },
    size: { type: 'string' },
    rounds: { type: 'string' },
  },
});
const onStep = (step) => console.error(step);
const rounds = values.rounds && Number(values.rounds);
const gridOptions = {
  effects: !values.quick,
  flight: !values.quick,
  sizes: values.size?.split(',').map(Number),
  rounds,
};

const report = (result, describe) => ({ result, text: [result].flat().map(describe).join('\n') });

/** Each gives its `result` and its `text`. */
const SECTIONS = {
  'alpine-gpu': () => onEachAdapter(inChrome, 'gpu-alpine.js', { rounds }),
  'alpine-cpu': () => report(measureContests(['alpineHeights', 'alpine'], { rounds, onStep }), describeContest),
  'plain-gpu': () => onEachAdapter(inChrome, 'gpu-plain.js', { rounds }),
  'plain-cpu': () => report(measureContests(['value', 'perlin2002', 'mesh'], { rounds, onStep }), describeContest),
  'stamps-gpu': () => onEachAdapter(inChrome, 'gpu-stamps.js', { rounds }),
  'stamps-cpu': () => report(measureContests(['stamps'], { rounds, onStep }), describeStamps),
  'scatter-cpu': () => report(measureContests(['scatterAlpine', 'scatterEroded'], { rounds, onStep }), describeScatter),
  'scatter-gpu': () => onEachAdapter(inChrome, 'gpu-forest.js', { rounds }),
  points: () =>
    report(measureContests(['pointsAlpine', 'pointsEroded', 'pointsPlain'], { rounds, onStep }), describeContest),
  repair: () =>
    report(
      measureContests(['repairPart', 'repairFine', 'repairThin'], { rounds: rounds ?? 5, onStep }),
      describeRepair,
    ),
  erosion: () => report(measureContests(['erosion'], { rounds: rounds ?? 3, onStep }), describeContest),
  'eroded-bakes': async () => report(await measureErodedBakes(onStep), describeErodedBakes),
  grids: () => onEachAdapter(inChrome, 'gpu-grids.js', gridOptions),
  viewer: async () => report(await withChrome(measureViewer), describeViewer),
  'first-pictures': async () => report(await withChrome(measureFirstPictures), describeFirstPicture),
  game: async () => report(await withChrome(measureGame), describeGame),
  simplify: async () => report(await measureSimplify({ rounds, onStep }), describeSimplify),
  bakes: () => report(measureBakes(onStep), describeBake),
  heightmaps: () => report(measureLoads(onStep), describeLoad),
  'mesh-exports': async () => report(await measureMeshExports(onStep), describeMeshExports),
};

/** Those that take the folder of the earlier checkout. */
const COMPARISONS = {
  'against-gpu': (earlier) => onEachAdapter(onDawn, 'gpu-against.js', { earlier, rounds }),
  'against-cpu': async (earlier) => report(await measureGridsAgainst(earlier, { rounds, onStep }), describeGridAgainst),
  'against-erosion': async (earlier) =>
    report(await measureErosionAgainst(earlier, { rounds, onStep }), describeErosionAgainst),
  'against-bakes': async (earlier) =>
    report(await measureBakesAgainst(earlier, { rounds, onStep }), describeBakeAgainst),
};

const offered = values.against ? { ...COMPARISONS, ...SECTIONS } : SECTIONS;
const usual = values.against ? Object.keys(COMPARISONS) : values.quick ? ['grids'] : Object.keys(SECTIONS);
const chosen = values.only?.split(',') ?? usual;
const unknown = chosen.find((name) => !Object.hasOwn(offered, name));
if (unknown !== undefined) {
  console.error(
    `--only names "${unknown}". Use some of: ${Object.keys(SECTIONS).join(', ')}; ` +
      `or with --against, of: ${Object.keys(COMPARISONS).join(', ')}.`,
  );
  process.exit(2);
}

/** Text is printed as it comes, so that a section that fails loses none before it. */
async function runSections(earlier) {
  const results = {};
  for (const name of chosen) {
    const { result, text } = await offered[name](earlier);
    results[name] = result;
    if (!values.json) console.log(`${text}\n`);
  }
  if (values.json) console.log(JSON.stringify(results, null, 2));
}

await (values.against ? withCheckout(values.against, onStep, runSections) : runSections());
