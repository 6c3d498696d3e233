// `node on-dawn.js <file> <options as JSON>` runs one GPU section through Dawn, and prints its report as JSON. A process
// keeps the first Vulkan driver that it loads, so each adapter needs its own.
import { ROOT, withSources } from './checkout.js';

const [file, options] = process.argv.slice(2);
const report = await withSources(ROOT, async (load) => {
  const { withGpu } = await load('src/cli/dawn.ts');
  const { measure, describe } = await load(`tests/bench/${file}`);
  return withGpu(async (gpu) => {
    const result = await measure(gpu, { ...JSON.parse(options), onStep: console.error });
    return { adapter: gpu.name, result, text: describe(result) };
  });
});
console.log(JSON.stringify(report));
