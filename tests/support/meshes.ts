import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { referenceFile } from './data.js';

export function referenceMesh(name) {
  const { vertices, faces } = referenceFile('meshes').cases.find((each) => each.name === name);
  return { positions: Float64Array.from(vertices), indices: Uint32Array.from(faces) };
}

/** A mesh as plain lists, which can be sent into a page. */
export function asLists({ positions, indices }) {
  return { positions: [...positions], indices: [...indices] };
}

/** Every triangle with vertices of its own, as an STL has. */
export function unwelded({ positions, indices }) {
  return {
    positions: Float64Array.from([...indices].flatMap((vertex) => [...positions.slice(3 * vertex, 3 * vertex + 3)])),
    indices: Uint32Array.from(indices, (_, corner) => corner),
  };
}

/** The signed volume, which is positive for a closed mesh wound outwards. */
export function volumeOf({ positions, indices }) {
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) =>
      positions.slice(3 * indices[at + corner], 3 * indices[at + corner] + 3),
    );
    volume +=
      a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  }
  return volume / 6;
}

const SAMPLES = process.env.TERRAWAVE_MESHES ?? fileURLToPath(new URL('../../../shared/meshes', import.meta.url));

/** The path of a public sample mesh. They are not part of the project, so a test that needs one skips without them. */
export function samplePath(name, { skip }) {
  if (!existsSync(SAMPLES)) skip('The public sample meshes are absent. Name their folder in TERRAWAVE_MESHES.');
  return `${SAMPLES}/${name}`;
}

export function sampleBytes(name, context) {
  return readFileSync(samplePath(name, context));
}
