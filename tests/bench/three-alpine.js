// Land like `alpine` in three.js's TSL, written for speed. The still layers use a 2-D gradient noise with a short hash and
// analytic slopes, where ours are cuts through a 3-D one. Octaves are unrolled, with their numbers as constants.
import {
  attributeArray,
  float,
  Fn,
  instanceIndex,
  mix,
  mx_noise_float,
  select,
  uint,
  uniform,
  uvec4,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { Vector2 } from 'three/webgpu';
import { checkPeerHeights, latticeNoise } from '../../src/bench/peer-check.js';
import { quinticEase } from '../../src/noise/lattice.js';
import { CURVE_PIECES, curveAt, OCTAVES, RIDGES, SIZE, SPACING, SWELL, WAVE, waveAt } from './alpine-land.js';
import { createThreeGrid, materialXNoise, placeOf } from './three-terrain.js';

const [ALONG_X, ALONG_Z, STIR] = [0x1da6b343, 0x58163841, 0x7feb352d];

/** The mean of |noise|, which ridges are measured from. */
const MEAN_MAGNITUDE = 0.17;

/** Keeps the octaves' lattices from lining up, and their cells positive. */
const shiftOf = (key) => 128.37 + 0.61 * key;
const seedOf = (key) => Math.imul(key + 1, 0x9e3779b9) >>> 1;
const WARP_KEYS = [OCTAVES.length, OCTAVES.length + 1];

/** The value and its two slopes. The four corners are the lanes of a vector. */
const slopedNoise = Fn(
  ([point, seed]) => {
    const cell = point.floor().toVar();
    const [x, z] = [point.x.sub(cell.x).toVar(), point.y.sub(cell.y).toVar()];
    const first = cell.x
      .toUint()
      .mul(uint(ALONG_X))
      .add(cell.y.toUint().mul(uint(ALONG_Z)))
      .add(seed)
      .toVar();
    const sums = uvec4(0, ALONG_X, ALONG_Z, ALONG_X + ALONG_Z)
      .add(first)
      .toVar();
    const hashes = sums
      .bitXor(sums.shiftRight(uvec4(15)))
      .mul(uint(STIR))
      .toVar();
    const [gx, gz] = [hashes.shiftRight(uvec4(22)), hashes.shiftRight(uvec4(12)).bitAnd(uvec4(1023))].map((bits) =>
      vec4(bits)
        .mul(1 / 511.5)
        .sub(1)
        .toVar(),
    );
    const planes = gx
      .mul(x.sub(vec4(0, 1, 0, 1)))
      .add(gz.mul(z.sub(vec4(0, 0, 1, 1))))
      .toVar();
    const t = vec2(x, z).toVar();
    const ease = t
      .mul(t)
      .mul(t)
      .mul(t.mul(t.mul(6).sub(15)).add(10))
      .toVar();
    const bump = t.mul(t.oneMinus()).toVar();
    const [a, b, c, d] = ['x', 'y', 'z', 'w'].map((lane) => vec3(planes[lane], gx[lane], gz[lane]));
    const [near, far] = [mix(a, b, ease.x).toVar(), mix(c, d, ease.x).toVar()];
    const rises = vec2(mix(planes.y.sub(planes.x), planes.w.sub(planes.z), ease.y), far.x.sub(near.x));
    return mix(near, far, ease.y).add(vec3(0, rises.mul(bump).mul(bump).mul(30)));
  },
  { point: 'vec2', seed: 'uint', return: 'vec3' },
);

function ridgesAt(place) {
  const noiseAt = (point, frequency, key) => slopedNoise(point.mul(frequency).add(shiftOf(key)), uint(seedOf(key)));
  const { wavelength, amplitude } = RIDGES.warp;
  const moves = WARP_KEYS.map((key) => noiseAt(place, 1 / wavelength, key).x);
  const warped = place.add(vec2(...moves).mul(amplitude)).toVar();
  const [sum, slope] = [float(0).toVar(), vec2(0).toVar()];
  OCTAVES.forEach(({ frequency, amplitude }, key) => {
    const noise = noiseAt(warped, frequency, key).toVar();
    sum.addAssign(
      float(MEAN_MAGNITUDE).sub(noise.x.abs()).mul(amplitude).div(slope.dot(slope).mul(RIDGES.damping).add(1)),
    );
    slope.addAssign(noise.yz.mul(noise.x.mul(2)));
  });
  return sum;
}

function movingAt(place, time) {
  const rates = vec3(...[...WAVE.frequency, WAVE.speed].map((each) => 2 * Math.PI * each));
  const point = vec3(place.x, time.mul(SWELL.speed), place.y).mul(1 / SWELL.wavelengths[0]);
  return mx_noise_float(point, SWELL.amplitudes[0]).add(
    vec3(place, time).dot(rates).add(WAVE.phase).sin().mul(WAVE.amplitude),
  );
}

function throughCurve(height) {
  const [from, powers] = [float(CURVE_PIECES[0].from).toVar(), vec4(...CURVE_PIECES[0].powers).toVar()];
  for (const piece of CURVE_PIECES.slice(1)) {
    const above = height.greaterThan(piece.from);
    from.assign(select(above, piece.from, from));
    powers.assign(select(above, vec4(...piece.powers), powers));
  }
  const t = height.sub(from).toVar();
  return powers.w.mul(t).add(powers.z).mul(t).add(powers.y).mul(t).add(powers.x);
}

/** The float64 twin of `slopedNoise`'s value. */
function twinNoise(x, z, key) {
  return latticeNoise([x, 0, z], quinticEase, ([column, , row], [dx, , dz]) => {
    const sum = (Math.imul(column, ALONG_X) + Math.imul(row, ALONG_Z) + seedOf(key)) | 0;
    const hash = Math.imul(sum ^ (sum >>> 15), STIR);
    return ((hash >>> 22) / 511.5 - 1) * dx + (((hash >>> 12) & 1023) / 511.5 - 1) * dz;
  });
}

/** The float64 twin of the land. It takes slopes from differences, and the curve from terrawave. */
function twinHeight(x, z, time) {
  const STEP = 1e-6;
  const { wavelength, amplitude } = RIDGES.warp;
  const [warpedX, warpedZ] = [x, z].map((from, axis) => {
    const key = WARP_KEYS[axis];
    return from + amplitude * twinNoise(x / wavelength + shiftOf(key), z / wavelength + shiftOf(key), key);
  });
  let [sum, slopeX, slopeZ] = [0, 0, 0];
  OCTAVES.forEach(({ frequency, amplitude }, key) => {
    const at = (dx, dz) =>
      twinNoise(warpedX * frequency + shiftOf(key) + dx, warpedZ * frequency + shiftOf(key) + dz, key);
    sum += (amplitude * (MEAN_MAGNITUDE - Math.abs(at(0, 0)))) / (1 + RIDGES.damping * (slopeX ** 2 + slopeZ ** 2));
    slopeX += (at(STEP, 0) ** 2 - at(-STEP, 0) ** 2) / (2 * STEP);
    slopeZ += (at(0, STEP) ** 2 - at(0, -STEP) ** 2) / (2 * STEP);
  });
  const swell = materialXNoise(...[x, SWELL.speed * time, z].map((each) => each / SWELL.wavelengths[0]));
  return curveAt(sum + SWELL.amplitudes[0] * swell + waveAt(x, z, time));
}

/** `generate` computes everything. `work` is a frame's share: as ours does, it keeps the ridges of a grid that stays put. */
export function createThreeAlpine(renderer) {
  const [time, center] = [uniform(0), uniform(new Vector2())];
  const { heights, computeNormals, read, ...grid } = createThreeGrid(renderer, SPACING);
  const kept = attributeArray(SIZE * SIZE, 'float');
  const pass = (target, heightAt) =>
    Fn(() => {
      const place = vec2(...placeOf(instanceIndex))
        .sub((SIZE - 1) / 2)
        .mul(SPACING)
        .add(center)
        .toVar();
      target.element(instanceIndex).assign(heightAt(place));
    })().compute(SIZE * SIZE);
  const finished = (ridges, place) => throughCurve(ridges.add(movingAt(place, time)).toVar());
  const whole = [pass(heights, (place) => finished(ridgesAt(place), place)), computeNormals];
  const moving = [pass(heights, (place) => finished(kept.element(instanceIndex), place)), computeNormals];
  renderer.compute(pass(kept, ridgesAt));
  const run = (passes, now, place) => {
    time.value = now;
    center.value.set(...place);
    renderer.compute(passes);
  };
  return {
    ...grid,
    heights,
    generate: (now, place) => run(whole, now, place),
    work: (now) => run(moving, now, [0, 0]),
    async check() {
      const along = (index, middle) => middle + SPACING * (index - (SIZE - 1) / 2);
      checkPeerHeights('three.js', await read(), SPACING, (column, row) =>
        twinHeight(along(column, center.value.x), along(row, center.value.y), time.value),
      );
    },
  };
}
