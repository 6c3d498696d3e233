// Both sides give a mountain range ready to draw: float32 heights, positions and normals, and an index buffer. Each
// warps its point by two octaves an axis, sums slope-damped octaves of gradient noise, and bends the result by a curve.
// The peer gets only as many octaves as our gate keeps, and no thermal erosion. It takes slopes from three samples where
// ours are analytic. Ours also folds its octaves into ridges, and adds a plain octave and a wave.
import { amplitudeBound, createField, generateGrid, gridIndices, presets, sampleHeight, sampleNormal } from 'terrawave';
import { TerrainGenerator } from 'three/addons/generators/TerrainGenerator.js';
import { EXTENT, OCTAVES, RIDGES, SIZE, SPACING } from '../alpine-land.js';
import { requireNear, spotChecks } from './contest.js';

/** Every vertex of a grid with this many cells a side is also one of the full grid. */
const COARSE_CELLS = 33;

function buildOurs(seed) {
  const field = createField({ ...presets.alpine, seed });
  const { heights, normals } = generateGrid(field, { time: seed, normals: true });
  const positions = new Float32Array(3 * heights.length);
  for (let row = 0, vertex = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++, vertex++) {
      positions[3 * vertex] = column * SPACING - EXTENT / 2;
      positions[3 * vertex + 1] = heights[vertex];
      positions[3 * vertex + 2] = row * SPACING - EXTENT / 2;
    }
  }
  return { field, positions, normals, indices: gridIndices(SIZE, SIZE) };
}

function checkOurs({ field, positions, normals }, time) {
  const tolerance = 1e-5 * amplitudeBound(field);
  for (const vertex of spotChecks(SIZE * SIZE, time)) {
    const [x, z] = [vertex % SIZE, Math.floor(vertex / SIZE)].map((index) => index * SPACING - EXTENT / 2);
    requireNear(`Our height ${vertex}`, positions[3 * vertex + 1], sampleHeight(field, x, z, { time }), tolerance);
    sampleNormal(field, x, z, { time }).forEach((expected, axis) =>
      requireNear(`Our normal ${vertex}`, normals[3 * vertex + axis], expected, tolerance / SPACING),
    );
  }
}

/** The peer has no reference, so it is checked against a coarse build of the same land. */
function checkPeer({ parameters, geometry }) {
  const coarse = new TerrainGenerator({ ...parameters, segments: COARSE_CELLS });
  coarse.build();
  const stride = (SIZE - 1) / COARSE_CELLS;
  const { position, normal } = geometry.attributes;
  coarse.heights.forEach((expected, at) => {
    const vertex = stride * (Math.floor(at / coarse.gridSize) * SIZE + (at % coarse.gridSize));
    requireNear(`The peer's height ${vertex}`, position.getY(vertex), expected, 1e-5 * parameters.heightScale);
    const length = Math.hypot(normal.getX(vertex), normal.getY(vertex), normal.getZ(vertex));
    requireNear(`The length of the peer's normal ${vertex}`, length, 1, 1e-6);
  });
}

export function alpine() {
  // It is made once, so that its material is not timed.
  const generator = new TerrainGenerator({
    size: EXTENT,
    segments: SIZE - 1,
    heightScale: RIDGES.amplitude,
    frequency: 1 / RIDGES.wavelength,
    octaves: OCTAVES.length,
    lacunarity: RIDGES.lacunarity,
    gain: RIDGES.gain,
    erosion: RIDGES.damping,
    talusPasses: 0,
  });
  return {
    octaves: generator.parameters.octaves,
    ours: buildOurs,
    peer(seed) {
      generator.parameters.seed = seed;
      generator.build();
      return generator;
    },
    check(ours, theirs, round) {
      checkOurs(ours, round);
      checkPeer(theirs);
      requireNear('The number of our indices', ours.indices.length, theirs.geometry.index.count, 0);
    },
  };
}
