import { expect, test } from 'vitest';
import { choices, poisson } from '../../src/noise/distributions.js';
import { NumpyRandom, seedPool } from '../../src/noise/numpy-random.js';
import { drawWaves } from '../../src/recipe/layers/waves.js';
import { casesOf } from '../support/data.js';

const repeat = (count, draw) => Array.from({ length: count }, draw).flat();

const DRAWS = {
  raw: (random, { n }) => repeat(n, () => String(random.uint64())),
  random: (random, { n }) => repeat(n, () => random.uniform()),
  uniform: (random, { n, low, high }) => repeat(n, () => random.uniform(low, high)),
  integers: (random, { n, high }) => repeat(n, () => random.integer(high)),
  permutation: (random, { n }) => random.permutation(n),
  poisson: (random, { n, lam }) => repeat(n, () => poisson(random, lam)),
  choice_p: (random, { n, p }) => [...choices(random, p, n)],
  sign_then_random: (random, { n }) => repeat(n, () => [random.sign(), random.uniform()]),
};

test.each(casesOf('numpy-rng', 'seed_state'))('seeds as numpy does: $name', ({ input, expected }) => {
  const random = new NumpyRandom(input.seed);
  expect(seedPool(input.seed)).toEqual(expected.pool);
  expect([String(random.state), String(random.increment)]).toEqual([expected.state, expected.inc]);
});

test.each(Object.keys(DRAWS).flatMap((op) => casesOf('numpy-rng', op)))(
  'draws as numpy does: $name',
  ({ op, input, expected }) => {
    const random = new NumpyRandom(input.seed);
    expect(DRAWS[op](random, input)).toEqual(expected.values);
    if ('next_random' in expected) expect(random.uniform()).toBe(expected.next_random);
  },
);

test.each(casesOf('numpy-rng', 'wave_draws'))(
  'draws waves in the order of the program: $name',
  ({ input, expected }) => {
    const values = drawWaves(input.waves, input.seed).flatMap(({ amplitude, frequency, phase, speed }) => [
      amplitude,
      ...frequency.map(Math.abs),
      ...frequency.map(Math.sign),
      phase,
      speed,
    ]);
    expect(values).toEqual(expected.values);
  },
);
