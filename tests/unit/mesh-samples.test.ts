// Public files from real exporters, with the counts and areas that other readers agree on.
import { expect, test } from 'vitest';
import { displaceSpectrum, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { spectrumFor } from '../../src/mesh/spectrum.js';
import { meshInfo } from '../../src/mesh/info.js';
import { largestDifference } from '../support/data.js';
import { sampleBytes } from '../support/meshes.js';
import { expectValidGlb } from '../support/readers.js';

// The file, and after welding its triangles, vertices, open edges and any stated area.
const SAMPLES = [
  ['ryugu_test.obj', 5932, 2968, 0],
  ['fractal_v2572_f5000.obj', 5000, 2572, 142],
  ['angle_block.STL', 704, 352, 0],
  ['torus.STL', 8700, 4350, 0],
  ['unit_sphere.STL', 1280, 642, 0],
  ['two_objects_mixed_case_names.stl', 24, 16, 0],
  ['sphereWithHole.stl', 285, 146, 9],
  ['triangle_with_empty_solid.stl', 1, 3, 3],
  ['negative_indices.obj', 12, 8, 0],
  ['ico4uv.obj', 1280, 642, 0],
  ['wallhole.obj', 66, 35, 0, 721.421],
  ['concave_polygon.obj', 64, 64, 64, 0.245497],
  ['cube_with_vertexcolors.obj', 12, 8, 0],
  ['suzanne.ply', 968, 505, 42],
  ['octagonal_pocket.ply', 3262, 1631, 0],
  ['cube.ply', 12, 8, 0],
  ['cube_binary_header_with_RN_newline.ply', 12, 8, 0, 6],
  ['BoxInterleaved.glb', 12, 8, 0],
  ['Box_Draco.glb', 12, 8, 0, 6],
  ['BoxMeshopt.glb', 12, 8, 0, 6],
  ['ShapeCollection.glb', 3542, 1781, 0],
  ['nested.glb', 36, 24, 0, 8.6772],
];

/** Of all corners, in rising order, since a file groups its triangles by material. */
const uvsOf = ({ indices, attributes: { uv } }) =>
  new Float64Array(2 * indices.length).map((_, at) => uv.values[2 * indices[at >> 1] + (at % 2)]).sort();

test.for(SAMPLES)(
  '%s reads rightly, and stays as closed through displacement and each format',
  async ([name, triangles, vertices, openEdges, area], context) => {
    const model = await readMesh(sampleBytes(name, context), name);
    const info = meshInfo(model);
    expect(info).toMatchObject({ triangles, vertices, openEdges });
    if (area) expect(info.area / area).toBeCloseTo(1, 4);

    const fine = subdivide(model, { targetEdge: info.diagonal / 40, weld: true });
    const rough = displaceSpectrum(fine, { ...spectrumFor(info.diagonal), weld: true });
    expect(rough.attributes).toEqual(fine.attributes);
    const open = meshInfo(fine).openEdges;
    expect(open > 0).toBe(openEdges > 0);
    for (const format of ['glb', 'obj', 'stl', 'ply']) {
      const [{ bytes }] = await writeMesh(rough, `rough.${format}`);
      if (format === 'glb') await expectValidGlb(bytes);
      const back = await readMesh(bytes, `rough.${format}`);
      if (fine.attributes?.uv && format !== 'stl')
        expect(largestDifference(uvsOf(back), uvsOf(fine)), format).toBeLessThan(1e-6);
      expect(meshInfo(back), format).toMatchObject({
        triangles: fine.indices.length / 3,
        openEdges: open,
      });
    }
  },
);
