// What the user is told of a part after its relief, by the command line and the viewer.
import { checkMesh, type Mesh } from '../mesh.js';
import type { Relieved } from '../prepare.js';
import { atUsedVertices, type Surface } from '../weld.js';
import { surfaceMoved } from './copies.js';
import { countCrossings } from './crossings.js';
import { meshFaults } from './faults.js';
import { describeCrossings, describeFaults, describeMended, describeUnmended } from './words.js';

export interface PrintReport {
  /** What was done, and what is still wrong. */
  readonly done: string[];
  readonly warnings: string[];
  /** The same in counts. Those of the result leave out its boulders. */
  readonly counts: object;
}

/** The ground with one vertex at each place, however often its file repeats them. */
function weldedGround({ ground }: Relieved<Mesh>): Surface {
  const geometry = checkMesh(ground);
  return surfaceMoved(geometry, geometry.positions);
}

function describeEasing(relieved: Relieved<Mesh>): string[] {
  if (!relieved.easing) return [];
  const weights = atUsedVertices(weldedGround(relieved), relieved.easing.weights);
  const percent = (holds: (weight: number) => boolean): string =>
    `${((100 * weights.reduce((count, weight) => count + Number(holds(weight)), 0)) / weights.length).toFixed(1)}%`;
  return [
    `The relief is at full strength on ${percent((weight) => weight === 1)} of the vertices, and ${percent((weight) => weight === 0)} have none.`,
  ];
}

/** `source` is the mesh as it was read, and `cure` what the user calls the repair. */
export function reportOn(source: Mesh, relieved: Relieved<Mesh>, cure: string): PrintReport {
  const { plan, easing, boulders } = relieved;
  const bare = (plan?.bareEnds ?? []).map(
    (end) =>
      `No face lies flat at ${end}, so the mesh only touches that plane. Nothing is pushed past it. Check which axis is up.`,
  );
  if (plan?.repairs && easing?.left) {
    const { openEdges, nonManifoldEdges, tJunctions, reversedFacets, doubledFacets, sharedEdges } = plan.repairs;
    const left = { openEdges, nonManifoldEdges, ...easing.left };
    const unmended = describeUnmended(left);
    const sunk = boulders?.faces.length
      ? ['Boulders cross the ground, since they are sunk in it. A slicer joins them to it.']
      : [];
    const verdict = `${sunk.length > 0 ? 'The ground' : 'It'} is closed, and no triangle of it crosses another.`;
    return {
      done: [...describeMended(plan.repairs), ...describeEasing(relieved), ...(unmended.length > 0 ? [] : [verdict])],
      warnings: [...unmended, ...sunk, ...bare],
      counts: { mended: { tJunctions, reversedFacets, doubledFacets, sharedEdges }, unmended: left },
    };
  }
  const faults = meshFaults(source);
  const crossingTriangles = countCrossings(weldedGround(relieved));
  return {
    done: describeEasing(relieved),
    warnings: [
      ...describeFaults(faults, cure),
      ...describeCrossings(faults.crossingTriangles > 0 ? 0 : crossingTriangles, cure),
      ...bare,
    ],
    counts: { sourceFaults: faults, crossingTriangles },
  };
}
