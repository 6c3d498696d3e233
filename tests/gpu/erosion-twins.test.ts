import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { ON_THE_CPU } from '../support/eroding.js';

const run = useGpu();

test("the GPU's tiles hold the CPU's integers", async () => {
  expect(await run((kit) => kit.erodeOnGpu(kit.device))).toEqual(ON_THE_CPU);
});

test('a prefetch can be stopped, and the next ones finish its work', async () => {
  const { hash } = ON_THE_CPU['with the defaults'];
  expect(await run((kit) => kit.stopAndResume(kit.device))).toEqual({ stopped: 'AbortError', wasWhole: false, hash });
});
