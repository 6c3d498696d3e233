// More of numpy's draws, from its generator.
import type { NumpyRandom } from './numpy-random.js';

/** ln k!. Stirling's series is good to 1e-12 from 20 on. */
function logFactorial(k: number): number {
  if (k < 20) return k < 2 ? 0 : Math.log(k) + logFactorial(k - 1);
  const series = 1 / (12 * k) - 1 / (360 * k ** 3) + 1 / (1260 * k ** 5);
  return k * Math.log(k) - k + Math.log(2 * Math.PI * k) / 2 + series;
}

/** Wolfgang Hörmann, "The transformed rejection method for generating Poisson random variables", 1993. */
function largePoisson(random: NumpyRandom, mean: number): number {
  const b = 0.931 + 2.53 * Math.sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  const alpha = 1.1239 + 1.1328 / (b - 3.4);
  const sure = 0.9277 - 3.6224 / (b - 2);
  for (;;) {
    const u = random.uniform() - 0.5;
    const v = random.uniform();
    const s = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / s + b) * u + mean + 0.43);
    if (s >= 0.07 && v <= sure) return k;
    if (k < 0 || (s < 0.013 && v > s)) continue;
    const drawn = Math.log(v) + Math.log(alpha) - Math.log(a / (s * s) + b);
    if (drawn <= -mean + k * Math.log(mean) - logFactorial(k)) return k;
  }
}

export function poisson(random: NumpyRandom, mean: number): number {
  if (mean === 0) return 0;
  if (mean >= 10) return largePoisson(random, mean);
  let count = 0;
  for (let product = random.uniform(); product > Math.exp(-mean); product *= random.uniform()) count++;
  return count;
}

/** The first place in an ascending list whose value is above `value`, or else its length. */
export function firstAbove(ascending: ArrayLike<number>, value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** `count` indices, each with a chance in proportion to its weight. */
export function choices(random: NumpyRandom, weights: ArrayLike<number>, count: number): Uint32Array {
  let total = 0;
  const sums = Float64Array.from(weights).map((weight) => (total += weight));
  const shares = sums.map((sum) => sum / total);
  return new Uint32Array(count).map(() => firstAbove(shares, random.uniform()));
}

/** A standard normal deviate, by Box and Muller. numpy's own come from tables, so a seed gives others there. */
export function normalDeviate(random: NumpyRandom): number {
  return Math.sqrt(-2 * Math.log(1 - random.uniform())) * Math.cos(2 * Math.PI * random.uniform());
}
