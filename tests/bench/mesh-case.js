// Times `displaceSpectrum`, with its checks and adjacency, in turns with three.js's normals on the same mesh.
import { bandWeights, displaceSpectrum, gridIndices } from 'terrawave';
import { BufferAttribute, BufferGeometry } from 'three';

const [SIDE, ROUNDS] = [1000, 9];

// A bent sheet of unit edges, fine enough to carry every octave, so that none is skipped.
const positions = new Float32Array(3 * SIDE * SIDE);
for (let vertex = 0; vertex < SIDE * SIDE; vertex++) {
  const angle = (vertex % SIDE) / 200;
  positions.set([200 * Math.sin(angle), 200 * Math.cos(angle), Math.floor(vertex / SIDE)], 3 * vertex);
}
const mesh = { positions, indices: gridIndices(SIDE, SIDE) };
const spectrum = { wavelengths: [64, 32, 16, 8, 4], amplitudes: [3, 1.76, 1.03, 0.6, 0.35] };
if (bandWeights(mesh, { wavelengths: [4] }).some((share) => share < 1)) throw new Error('The finest octave is gated.');

const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
geometry.setIndex(new BufferAttribute(mesh.indices, 1));

const works = {
  ours: (seed) => displaceSpectrum(mesh, { ...spectrum, seed }),
  three: () => geometry.computeVertexNormals(),
};
const samples = { ours: [], three: [] };
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, work] of Object.entries(works)) {
    const start = performance.now();
    work(round);
    samples[name].push(performance.now() - start);
  }
}
const median = (times) => times.sort((a, b) => a - b)[ROUNDS >> 1];
console.log(JSON.stringify({ vertices: SIDE * SIDE, ours: median(samples.ours), three: median(samples.three) }));
