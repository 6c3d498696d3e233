// The mesh operations against fullseye's outputs and refusals.
import { expect, test } from 'vitest';
import * as terrawave from '../../src/index.js';
import { casesOf, largestDifference, referenceFile } from '../support/data.js';
import { referenceMesh } from '../support/meshes.js';

const revive = (value) =>
  Array.isArray(value) ? value.map(revive) : /^(NaN|-?Infinity)$/.test(value) ? Number(value) : value;
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

const FUNCTIONS = {
  vertex_normals: 'vertexNormals',
  mesh_edge_lengths: 'edgeLengths',
  displacement_band_weights: 'bandWeights',
  mesh_displace_spectrum: 'displaceSpectrum',
  mesh_displace_fbm: 'displaceFbm',
  mesh_subdivide: 'subdivide',
};

function call({ op, input }) {
  const entries = Object.entries(input).filter(([key]) => !key.endsWith('_shape'));
  const { mesh, vertices, faces, normals, positions, ...options } = Object.fromEntries(
    entries.map(([key, value]) => [camelCase(key), revive(value)]),
  );
  if (op === 'bump_normals_fbm') return terrawave.bumpNormals(normals, positions, options);
  return terrawave[FUNCTIONS[op]](mesh ? referenceMesh(mesh) : { positions: vertices, indices: faces }, options);
}

const FIELDS = ['vertex_normals', 'mesh_edge_lengths', 'displacement_band_weights'].flatMap((op) =>
  casesOf('mesh-fields', op),
);

test.each([...FIELDS, ...casesOf('mesh-ops', 'bump_normals_fbm')])('matches $name', (each) => {
  const finite = (values) => Array.from(revive(values), (value) => (Number.isFinite(value) ? value : 999));
  expect(largestDifference(finite(call(each)), finite(each.expected.values))).toBeLessThan(1e-12);
});

test.each(['mesh_displace_spectrum', 'mesh_displace_fbm'].flatMap((op) => casesOf('mesh-ops', op)))(
  'matches $name',
  (each) => {
    const { positions, indices } = call(each);
    expect(largestDifference(positions, each.expected.vertices)).toBeLessThan(1e-12);
    expect(indices).toEqual(referenceMesh(each.input.mesh).indices);
  },
);

test.each(casesOf('mesh-subdivide', 'mesh_subdivide').filter(({ input }) => !input.target_edge))(
  'matches $name',
  (each) => {
    const { positions, indices } = call(each);
    expect(largestDifference(positions, each.expected.vertices)).toBeLessThan(1e-12);
    expect([...indices]).toEqual(each.expected.faces);
  },
);

/** Leniency that is not copied, an operation that is not offered, shapes that are valid once flat, and a defect. */
const EXCEPTED = /quirk-|^fbm_noise|weights-[56]$|zero-area-face/;

/** The argument that a refusal must name, where the case's own name does not start with it. */
const BLAMED = {
  'no-vertices': 'positions',
  vertex: 'positions',
  vertices: 'positions',
  'no-faces': 'indices',
  index: 'indices',
  'faces-not': 'indices',
  'empty-spectrum': 'wavelengths',
  'too-many': 'wavelengths',
  'zero-size': 'scale',
  'adaptive-negative': 'levels',
  'over-cap': 'maxFaces',
};

test.each(referenceFile('mesh-invalid').cases.filter(({ name }) => !EXCEPTED.test(name)))('refuses $name', (each) => {
  const name = each.name.split('/')[1];
  const argument =
    Object.entries(BLAMED).find(([key]) => name.includes(key))?.[1] ?? camelCase(name.replace(/-\d+$/, ''));
  expect(() => call(each)).toThrow(terrawave.InputError);
  expect(() => call(each)).toThrow(argument);
});
