// Grounds to erode, and the comparison of the GPU's tiles with the CPU's, which runs in Chrome, Node and Deno.
import { Erosion } from '../../src/erosion/erosion.js';
import { prefetch } from '../../src/gpu/erosion/prefetch.js';

function corner(seed, x, z) {
  let word = Math.imul(x | 0, 0x9e3779b1) ^ Math.imul(z | 0, 0x85ebca77) ^ Math.imul(seed, 0xc2b2ae3d);
  word = Math.imul(word ^ (word >>> 15), 0x2c1b3c6d);
  return Math.imul(word ^ (word >>> 13), 0x297a2d39) / 2 ** 31;
}

/** Value noise from arithmetic alone, so that every engine gives the same numbers. It stays within 2 × amplitude of `mean`. */
export function hills({ seed = 1, wavelength = 1500, amplitude = 300, mean = 150, octaves = 5 } = {}) {
  const ease = (t) => t * t * (3 - 2 * t);
  const at = (x, z) => {
    let height = mean;
    for (let octave = 0; octave < octaves; octave++) {
      const [u, v] = [(x / wavelength) * (1 << octave) + 0.3, (z / wavelength) * (1 << octave) + 0.7];
      const [i, j] = [Math.floor(u), Math.floor(v)];
      const row = (j) =>
        corner(seed + octave, i, j) * (1 - ease(u - i)) + corner(seed + octave, i + 1, j) * ease(u - i);
      height += (amplitude / (1 << octave)) * (row(j) * (1 - ease(v - j)) + row(j + 1) * ease(v - j));
    }
    return height;
  };
  return (xs, zs) => xs.map((x, index) => at(x, zs[index]));
}

export const SMALL = { cell: 30, levels: 4, bound: 750, relief: 600, seaLevel: 0, seed: 7 };

let made = 0;

/** An erosion that shares no tile with another. */
export function freshErosion(settings = {}, ground = hills()) {
  return Erosion.of(`test ${made++}`, { ...SMALL, ...settings }, ground);
}

/** Of every integer in the tiles of a window, at a level and at all above it. */
export function hashOf(erosion, { left, top, columns, rows }) {
  let hash = 0;
  for (let level = 0; level < erosion.settings.levels; level++) {
    const area = { left: left >> level, top: top >> level, columns: columns >> level, rows: rows >> level };
    for (const { words } of erosion.exportTiles(level, area))
      for (const word of words) hash = Math.imul((hash << 5) ^ (hash >>> 27) ^ word, 0x9e3779b1);
  }
  return hash >>> 0;
}

const HERE = { left: 0, top: 64, columns: 128, rows: 64 };

/** Settings, a window, and its hash. The land is frozen: a change to the method that alters a hash needs a new model. */
export const FROZEN = {
  'with the defaults': [{}, HERE, 214229773],
  '2×10⁷ units out, with no sea and other controls': [
    { seaLevel: -Infinity, strength: 0.9, sediment: 1, talus: 55, hardness: 1, rivers: 1 },
    { ...HERE, left: 666_688, top: -666_688 },
    2084017849,
  ],
  'on a height map that repeats': [{ keptLevel: 2, wrap: 13 }, { ...HERE, left: -128 }, 4187576402],
};

/** For each of FROZEN: whether the GPU left the CPU nothing to compute, and the hash of its tiles. */
export async function erodeOnGpu(device) {
  const results = {};
  for (const [name, [settings, area]] of Object.entries(FROZEN)) {
    const erosion = freshErosion(settings);
    await prefetch(device, erosion, 0, area);
    const isWhole = erosion.laws.every((_, level) =>
      erosion.has(level, area.left >> level, area.top >> level, area.columns >> level, area.rows >> level),
    );
    results[name] = { isWhole, hash: hashOf(erosion, area) };
  }
  return results;
}

export const ON_THE_CPU = Object.fromEntries(
  Object.entries(FROZEN).map(([name, [, , hash]]) => [name, { isWhole: true, hash }]),
);

/** Stops a prefetch as its input is first sampled, and then runs another. */
export async function stopAndResume(device) {
  const [settings, area] = FROZEN['with the defaults'];
  const [ground, stop] = [hills(), new AbortController()];
  const erosion = freshErosion(settings, (xs, zs) => (stop.abort(), ground(xs, zs)));
  const stopped = await prefetch(device, erosion, 0, area, stop).catch(({ name }) => name);
  const wasWhole = erosion.has(0, area.left, area.top, area.columns, area.rows);
  await Promise.all([prefetch(device, erosion, 0, area), prefetch(device, erosion, 1, area)]);
  return { stopped, wasWhole, hash: hashOf(erosion, area) };
}
