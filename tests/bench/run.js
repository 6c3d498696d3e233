// `npm run bench`: the benchmark in headless Chrome. It takes --json, --size a,b and --rounds n.
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';

const { values } = parseArgs({
  options: { json: { type: 'boolean' }, size: { type: 'string' }, rounds: { type: 'string' } },
});
const options = { sizes: values.size?.split(',').map(Number), rounds: values.rounds && Number(values.rounds) };

const { launchChrome } = (await runnerImport('./tests/support/chrome.ts')).module;
const { serveProject } = (await runnerImport('./tests/support/serve.ts')).module;
const server = await serveProject();
const browser = await launchChrome(`${server.url}tests/support/blank.html`);
try {
  const page = await browser.newPage();
  await page.exposeFunction('onStep', (step) => console.error(step));
  await page.goto(`${server.url}tests/support/kit.html`);
  const { result, text } = await page.evaluate(
    (options) =>
      globalThis.runWithKit(async (kit) => {
        const result = await kit.runBenchmark(kit.gpu, { ...options, onStep: globalThis.onStep });
        return { result, text: kit.describeBenchmark(result) };
      }, []),
    options,
  );
  console.log(values.json ? JSON.stringify(result, null, 2) : text);
} finally {
  await browser.close();
  await server.close();
}
