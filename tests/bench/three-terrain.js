// The standard work in three.js's TSL, with MaterialX's gradient noise. It writes the same two buffers as ours.
import {
  attributeArray,
  Fn,
  float,
  instanceIndex,
  max,
  min,
  mx_noise_float,
  packSnorm2x16,
  uniform,
  vec2,
  vec3,
} from 'three/tsl';
import { checkPeerGrid, latticeNoise } from '../../src/bench/peer-check.js';
import { STANDARD_OCTAVES, STANDARD_SIZE as SIZE, STANDARD_WAVES } from '../../src/bench/standard-work.js';
import { readBuffer } from '../../src/gpu/readback.js';
import { quinticEase } from '../../src/noise/lattice.js';

/** The column and row of a vertex. The size is a power of two, so no division is needed. */
export function placeOf(vertex) {
  return [vertex.bitAnd(SIZE - 1), vertex.shiftRight(Math.log2(SIZE))];
}

/** Waves and octaves are unrolled with their numbers as constants, which ours cannot be. */
function heightAt(place, time) {
  const sum = float(0).toVar();
  for (const { amplitude, frequency, phase, speed } of STANDARD_WAVES) {
    const rates = vec3(...[...frequency, speed].map((each) => 2 * Math.PI * each));
    sum.addAssign(vec3(place, time).dot(rates).add(phase).sin().mul(amplitude));
  }
  const { wavelength, amplitude, octaves, speed } = STANDARD_OCTAVES;
  const point = vec3(place.x, time.mul(speed), place.y).toVar();
  for (let octave = 0; octave < octaves; octave++)
    sum.addAssign(mx_noise_float(point.mul(2 ** octave / wavelength), amplitude / 2 ** octave));
  return sum;
}

/** Bob Jenkins' lookup3, as MaterialX hashes three integers. */
function hash(cell) {
  const words = cell.map((each) => (0xdeadbeef + 25 + each) | 0);
  [14, 11, 25, 16, 4, 14, 24].forEach((turn, step) => {
    const [to, from] = [(step + 2) % 3, words[(step + 1) % 3]];
    words[to] = ((words[to] ^ from) - ((from << turn) | (from >>> (32 - turn)))) | 0;
  });
  return words[2];
}

/** The float64 twin of `mx_noise_float`. */
export function materialXNoise(...point) {
  const slope = (cell, [x, y, z]) => {
    const pick = hash(cell) & 15;
    const [u, v] = [pick < 8 ? x : y, pick < 4 ? y : pick === 12 || pick === 14 ? x : z];
    return (pick & 1 ? -u : u) + (pick & 2 ? -v : v);
  };
  return 0.982 * latticeNoise(point.slice(0, 3), quinticEase, slope);
}

/** The two buffers of a grid of the standard size, and the pass that writes its normals. */
export function createThreeGrid(renderer, spacing) {
  const [heights, normals] = ['float', 'uint'].map((type) => attributeArray(SIZE * SIZE, type));
  // From the stored heights, so that the noise is evaluated once a vertex. The border is clamped, and needs no halo.
  const computeNormals = Fn(() => {
    const [column, row] = placeOf(instanceIndex).map((each) => each.toInt().toVar());
    const at = (i, j) => heights.element(j.mul(SIZE).add(i));
    const fall = vec2(
      at(max(column.sub(1), 0).toInt(), row).sub(at(min(column.add(1), SIZE - 1).toInt(), row)),
      at(column, max(row.sub(1), 0).toInt()).sub(at(column, min(row.add(1), SIZE - 1).toInt())),
    ).toVar();
    normals.element(instanceIndex).assign(
      packSnorm2x16(
        fall.div(
          fall.x
            .abs()
            .add(fall.y.abs())
            .add(2 * spacing),
        ),
      ),
    );
  })().compute(SIZE * SIZE);
  const buffers = () => [heights, normals].map(({ value }) => renderer.backend.get(value).buffer);
  const read = async () => {
    const [heights, normals] = await Promise.all(buffers().map((each) => readBuffer(renderer.backend.device, each)));
    return { heights, normals };
  };
  return { heights, normals, spacing, computeNormals, buffers, read };
}

export function createThreeTerrain(renderer) {
  const time = uniform(0);
  const { computeNormals, read, ...grid } = createThreeGrid(renderer, 1);
  const computeHeights = Fn(() => {
    grid.heights.element(instanceIndex).assign(heightAt(vec2(...placeOf(instanceIndex)).toVar(), time));
  })().compute(SIZE * SIZE);
  const passes = [computeHeights, computeNormals];
  return {
    ...grid,
    work(now) {
      time.value = now;
      renderer.compute(passes);
    },
    check: async () => checkPeerGrid('three.js', await read(), materialXNoise, time.value),
  };
}
