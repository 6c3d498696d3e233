// `npm run bench`: the benchmark in headless Chrome. It takes --json, --size a,b and --rounds n. With --quick it
// leaves out the effects, the flights, three.js, the viewer, the large mesh and the large bakes.
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';
import { describeViewer, measureViewer } from './viewer.js';
import { describeMeshExports, measureMeshExports } from './mesh-exports.js';
import { describeScale, measureScale } from './scale.js';

const { values } = parseArgs({
  options: {
    json: { type: 'boolean' },
    quick: { type: 'boolean' },
    size: { type: 'string' },
    rounds: { type: 'string' },
  },
});
const onStep = (step) => console.error(step);
const scale = values.quick ? undefined : measureScale(onStep);
const meshExports = values.quick ? undefined : await measureMeshExports(onStep);
const options = {
  effects: !values.quick,
  flight: !values.quick,
  sizes: values.size?.split(',').map(Number),
  rounds: values.rounds && Number(values.rounds),
};

const { chooseFlags, launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;
const { serveProject } = (await runnerImport('./tests/support/serve.ts')).module;
const server = await serveProject();
const flags = await chooseFlags(`${server.url}tests/support/blank.html`);

/** Runs in the page. */
async function measureOnGpu(kit, options, withPeers) {
  const { onStep } = globalThis;
  const result = await kit.runBenchmark(kit.gpu, { ...options, onStep });
  if (!withPeers) return { result, texts: [kit.describeBenchmark(result)] };
  const { describePeers, measurePeers } = await import('/tests/bench/gpu-peers.js');
  const three = await measurePeers(kit.gpu, { rounds: options.rounds, onStep });
  return { result: { ...result, three }, texts: [kit.describeBenchmark(result), describePeers(three)] };
}

const browser = await launchChrome(flags);
let gpu;
try {
  const page = await browser.newPage();
  await page.exposeFunction('onStep', onStep);
  await page.goto(`${server.url}tests/support/kit.html`);
  gpu = await page.evaluate(`runWithKit(${measureOnGpu}, ${JSON.stringify([options, !values.quick])})`);
} finally {
  await browser.close();
  await server.close();
}

if (!values.quick) onStep('Loading the viewer');
const viewer = values.quick ? undefined : await measureViewer(() => launchChrome(flags));
console.log(
  values.json
    ? JSON.stringify({ ...gpu.result, viewer, ...scale, meshExports }, null, 2)
    : [
        ...gpu.texts,
        ...(values.quick ? [] : [describeViewer(viewer), describeScale(scale), describeMeshExports(meshExports)]),
      ].join('\n\n'),
);
