// The peer is displacement as the command line does it: five octaves, with welding. Ours is all that `--repair` adds:
// `repairMesh` on the source, and `easeRelief`, which searches the whole result for crossings.
import { displaceSpectrum, easeRelief, meshFaults, repairMesh, subdivide } from 'terrawave';
import { requireNear } from './contest.js';

const SPECTRUM = { wavelengths: [4, 2, 1, 0.5, 0.25], amplitudes: [0.4, 0.2, 0.1, 0.05, 0.025], weld: true };

/** Turned so that no side lies along an axis, where boxes would fit its triangles unusually well. */
function tiltedBlock(size) {
  const corners = Array.from({ length: 8 }, (_, corner) => size.map((side, axis) => side * ((corner >> axis) & 1)));
  return {
    positions: corners.flatMap(([x, y, z]) =>
      [2 * x - y + 2 * z, 2 * x + 2 * y - z, 2 * y + 2 * z - x].map((each) => each / 3),
    ),
    indices: Array.from('023031457476015054267273046062137175', Number),
  };
}

function contest(source, targetEdge, isSourceFine) {
  const fine = subdivide(source, { targetEdge });
  requireNear('The number of triangles', fine.indices.length / 3, 1e6, 2e4);
  let rough = displaceSpectrum(fine, SPECTRUM);
  if (meshFaults(rough).crossingTriangles === 0) throw new Error('There is nothing to mend.');
  return {
    ours() {
      repairMesh(isSourceFine ? fine : source);
      return easeRelief(fine, rough);
    },
    peer: (seed) => (rough = displaceSpectrum(fine, { ...SPECTRUM, seed })),
    check(eased) {
      for (const [name, count] of Object.entries(meshFaults(eased))) requireNear(name, count, 0, 0);
    },
  };
}

export const repairPart = () => contest(tiltedBlock([20, 20, 20]), 0.0745, false);
export const repairFine = () => contest(tiltedBlock([20, 20, 20]), 0.0745, true);
export const repairThin = () => contest(tiltedBlock([35, 35, 1]), 0.077, false);
