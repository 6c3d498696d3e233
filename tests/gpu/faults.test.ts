import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { fbm, recipeOf } from '../support/recipes.js';

const run = useGpu();
const RECIPE = recipeOf([fbm('value')]);

test.each(['grid', 'mesh', 'clipmap'])(
  'whichever buffer or texture of a %s runs out of memory, the error says so and nothing is left behind',
  async (kind) => {
    const { total, outcomes } = await run(
      async ({ device, calls, createField, createGpuGrid, createGpuMesh, createGpuClipmap }, recipe, kind) => {
        const field = createField(recipe);
        const create = {
          grid: () => createGpuGrid(device, field),
          mesh: () => createGpuMesh(device, { positions: [0, 0, 0, 0, 0, 9, 9, 0, 0], indices: [0, 1, 2] }, field),
          // Its spacing is wide, so that it has few levels.
          clipmap: () => createGpuClipmap(device, field, { size: 2, spacing: 2000, format: 'rgba8unorm' }),
        }[kind];
        const before = { live: calls.live.size, ...calls.made };
        (await create()).destroy();
        const totals = Object.entries(calls.made).map(([method, count]) => [method, count - before[method]]);
        const outcomes = new Set();
        for (const [method, total] of totals) {
          for (let nth = 1; nth <= total; nth++) {
            calls.exhaustAt(method, nth);
            const message = await create().catch((error) => error.message.replace(/while .*\. /, '… '));
            outcomes.add(`${message} ${calls.live.size - before.live} left.`);
          }
        }
        return { total: totals[0][1], outcomes: [...outcomes] };
      },
      RECIPE,
      kind,
    );
    expect(total).toBeGreaterThan(5);
    expect(outcomes).toEqual(['The GPU ran out of memory … Use a smaller size. 0 left.']);
  },
);

test('a device lost during an export gives an error, and no file of zeros', async () => {
  const message = await run(async ({ open, bake, createField }, recipe) => {
    const { device } = await open();
    let submits = 0;
    device.queue.submit = (work) => {
      GPUQueue.prototype.submit.call(device.queue, work);
      // The first tile has been computed and read by now.
      if (++submits === 3) device.destroy();
    };
    return bake(createField(recipe), 'a.npy', { device, tiles: [2, 1] }).catch((error) => error.message);
  }, RECIPE);
  expect(message).toContain('may have been lost');
});
