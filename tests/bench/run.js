// `npm run bench`: the benchmark in headless Chrome. It takes --json, --size a,b and --rounds n. With --quick it
// leaves out the effects, the large mesh and the large bakes.
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';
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
const options = {
  effects: !values.quick,
  sizes: values.size?.split(',').map(Number),
  rounds: values.rounds && Number(values.rounds),
};

const { chooseFlags, launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;
const { serveProject } = (await runnerImport('./tests/support/serve.ts')).module;
const server = await serveProject();
const browser = await launchChrome(await chooseFlags(`${server.url}tests/support/blank.html`));
try {
  const page = await browser.newPage();
  await page.exposeFunction('onStep', onStep);
  await page.goto(`${server.url}tests/support/kit.html`);
  const { result, text } = await page.evaluate(
    (options) =>
      globalThis.runWithKit(async (kit) => {
        const result = await kit.runBenchmark(kit.gpu, { ...options, onStep: globalThis.onStep });
        return { result, text: kit.describeBenchmark(result) };
      }, []),
    options,
  );
  console.log(
    values.json
      ? JSON.stringify({ ...result, ...scale }, null, 2)
      : [text, ...(scale ? [describeScale(scale)] : [])].join('\n\n'),
  );
} finally {
  await browser.close();
  await server.close();
}
