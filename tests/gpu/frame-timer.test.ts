import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { EVERYTHING } from '../support/recipes.js';

const run = useGpu();

test.each([true, false])('work in flight is timed part by part, with gpuClock %s', async (gpuClock) => {
  const { times, spans, elapsed } = await run(
    async ({ device, FrameTimer, createGpuGrid, createField }, recipe, gpuClock) => {
      const grid = await createGpuGrid(device, createField(recipe), { size: 128 });
      const timer = new FrameTimer(device, { gpuClock });
      const spans = [];
      const time = () =>
        timer.time((encoder, timestampWrites) => {
          spans.push(timestampWrites !== undefined);
          grid.encode(encoder, { timestampWrites });
        });
      const start = performance.now();
      // One more than it has query sets for, and then one for which they are free again.
      const times = [...(await Promise.all([time(), time(), time(), time(), time()])), await time()];
      const elapsed = performance.now() - start;
      grid.destroy();
      return { times, spans, elapsed };
    },
    EVERYTHING,
    gpuClock,
  );
  expect(spans).toEqual([gpuClock, gpuClock, gpuClock, gpuClock, false, gpuClock]);
  expect(Math.min(times[0], times[5])).toBeGreaterThan(0);
  expect(Math.max(...times)).toBeLessThan(elapsed);
});

test('it hears of finished work in a browser that tells of that only at a submission, as Firefox does', async () => {
  const time = await run(({ device: { queue }, device, FrameTimer }) => {
    const finished = [];
    queue.onSubmittedWorkDone = () =>
      new Promise((resolve) => GPUQueue.prototype.onSubmittedWorkDone.call(queue).then(() => finished.push(resolve)));
    queue.submit = (work) => {
      GPUQueue.prototype.submit.call(queue, work);
      for (const resolve of finished.splice(0)) resolve();
    };
    return new FrameTimer(device, { gpuClock: false })
      .time(() => undefined)
      .finally(() => delete queue.submit && delete queue.onSubmittedWorkDone);
  });
  expect(time).toBeGreaterThan(0);
});
