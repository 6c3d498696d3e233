import { countOnes, type Mesh } from '../mesh.js';
import { surfaceOf } from '../weld.js';
import { countCrossings } from './crossings.js';
import { shellOf } from './shell.js';
import { closeJunctions, countJunctions, findJunctions } from './t-junctions.js';
import { findReversed } from './winding.js';

/** A sound solid has 0 of each. */
export interface MeshFaults {
  /** Edges with one triangle. Those along T-junctions are among them. */
  openEdges: number;
  /** Vertices that lie on another triangle's edge, and are none of its corners. */
  tJunctions: number;
  /** Triangles that face into the solid, or against the rest of an open sheet. */
  reversedFacets: number;
  /** Edges with three triangles or more. */
  nonManifoldEdges: number;
  /** Triangles that pass through another, by over a millionth of the diagonal. */
  crossingTriangles: number;
}

/** Counts what would keep a mesh from printing, or be made worse by displacement. It welds the mesh first. */
export function meshFaults(mesh: Mesh): MeshFaults {
  const surface = surfaceOf(mesh, true);
  const shell = shellOf(mesh, surface);
  const junctions = findJunctions(shell);
  return {
    openEdges: shell.open.length,
    tJunctions: countJunctions(junctions),
    reversedFacets: countOnes(findReversed(closeJunctions(shell, junctions))),
    nonManifoldEdges: shell.crowded.length,
    crossingTriangles: countCrossings(surface),
  };
}
