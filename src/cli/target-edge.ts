// What the command line says about --target-edge. Any length that it offers is one that the same command accepts.
import { InputError } from '../errors.js';
import { formatCount } from '../format.js';
import { areaOf } from '../mesh/info.js';
import type { Mesh } from '../mesh/mesh.js';
import { MOST_GPU_TRIANGLES } from '../mesh/rings.js';
import type { Shares } from '../mesh/shares.js';
import { DEFAULT_MAX_FACES } from '../mesh/subdivide.js';
import { edgeForFaces, facesForEdge, facesWithin, finestEdge, weldedGeometry, type Cap } from '../mesh/target-edge.js';

export interface SubdivisionFlags {
  targetEdge?: number;
  levels?: number;
  maxFaces?: number;
}

function capOf({ maxFaces = DEFAULT_MAX_FACES }: SubdivisionFlags, onGpu: boolean): Cap {
  const most = onGpu ? MOST_GPU_TRIANGLES : Infinity;
  return { faces: Math.min(maxFaces, most), vertices: most };
}

/** A mesh may be in any unit, so an edge that is refused as too short is answered with one that would do. */
export function requireRoom(source: Mesh, flags: SubdivisionFlags, onGpu: boolean): void {
  const { targetEdge, maxFaces = DEFAULT_MAX_FACES } = flags;
  if (targetEdge === undefined || targetEdge <= 0) return;
  const geometry = weldedGeometry(source);
  if (facesWithin(geometry, targetEdge, capOf(flags, false))) return;
  const estimate = facesForEdge(areaOf(geometry), targetEdge);
  const finest = finestEdge(geometry, capOf(flags, onGpu));
  throw new InputError(
    `--target-edge ${targetEdge} would make ${estimate > maxFaces ? `about ${formatCount(estimate)}` : 'too many'} faces, over --max-faces of ${formatCount(maxFaces)}. ` +
      (finest
        ? `Give a longer --target-edge, such as ${finest}, or raise the cap.`
        : `The mesh has ${formatCount(geometry.indices.length / 3)} already. Leave --target-edge out, or raise the cap.`),
  );
}

/** Enough that no facet shows in a picture of the whole. */
const ROUNDED_FACES = 600_000;

/** The target edge for a mesh that is to be rounded, where no flag gives one. It has none if it is fine enough already. */
export function edgeForRounding(source: Mesh, flags: SubdivisionFlags): number | undefined {
  const [geometry, cap] = [weldedGeometry(source), capOf(flags, true)];
  const usual = edgeForFaces(areaOf(geometry), ROUNDED_FACES);
  if (usual === 0 || geometry.indices.length / 3 >= ROUNDED_FACES) return undefined;
  return facesWithin(geometry, usual, cap) ? usual : finestEdge(geometry, cap);
}

/** Tells how to keep the octaves that a mesh is too coarse for, if there are any. `faces` is the count that the flags gave. */
export function adviseEdge(
  source: Mesh,
  faces: number,
  { targetEdge: wanted, usefulEdge = 0 }: Shares,
  flags: SubdivisionFlags,
  onGpu: boolean,
): { text: string; targetEdge?: number } | undefined {
  if (!wanted) return undefined;
  const [geometry, cap] = [weldedGeometry(source), capOf(flags, onGpu)];
  const flag = (edge: number): string =>
    `--target-edge ${edge}${flags.levels === undefined ? '' : ' in place of --levels'}`;
  const opening = 'The mesh is too coarse for some octaves.';
  const needed = facesWithin(geometry, wanted, cap);
  if (needed)
    return {
      text: `${opening} ${flag(wanted)} would keep them all, with ${formatCount(needed)} triangles.`,
      targetEdge: wanted,
    };

  const estimate = facesForEdge(areaOf(geometry), wanted);
  const limit =
    cap.faces < MOST_GPU_TRIANGLES || !onGpu
      ? `--max-faces of ${formatCount(cap.faces)} allows${onGpu ? ' on the GPU' : ''}`
      : 'the GPU takes';
  const text = `${opening} To keep them all would take ${estimate > cap.faces ? `about ${formatCount(estimate)} triangles, ` : ''}more than ${limit}.`;
  const finest = finestEdge(geometry, cap);
  const finestFaces = finest && finest < usefulEdge && facesWithin(geometry, finest, cap);
  if (!finest || !finestFaces || finestFaces <= faces) return { text };
  return {
    text: `${text} ${flag(finest)} is about the finest within that, with ${formatCount(finestFaces)} triangles.`,
    targetEdge: finest,
  };
}
