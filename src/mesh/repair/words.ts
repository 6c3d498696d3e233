// Faults and repairs in sentences, for the command line and the viewer.
import type { MeshFaults } from './faults.js';
import type { Repairs } from './repair.js';

const NOUNS = {
  openEdges: 'open edge',
  tJunctions: 'T-junction',
  reversedFacets: 'reversed facet',
  doubledFacets: 'doubled facet',
  sharedEdges: 'edge',
  nonManifoldEdges: 'non-manifold edge',
  touchingTriangles: 'triangle',
  crossingTriangles: 'crossing triangle',
};

type Counts = Partial<Record<keyof typeof NOUNS, number>>;

/** A sentence for each count that is above 0. */
function sentences(counts: Counts, forms: Partial<Record<keyof Counts, (things: string) => string>>): string[] {
  return Object.entries(forms).flatMap(([key, form]) => {
    const count = counts[key as keyof Counts];
    return count ? form(`${count.toLocaleString('en')} ${NOUNS[key as keyof Counts]}${count === 1 ? '' : 's'}`) : [];
  });
}

/** What displacement will make of a mesh's faults. `repair` is what the user calls the cure. */
export function describeFaults(faults: MeshFaults, repair: string): string[] {
  return sentences(faults, {
    tJunctions: (things) => `It has ${things}, where relief tears the seam open. ${repair} closes such seams.`,
    reversedFacets: (things) => `It has ${things}, where relief is inverted. ${repair} winds all alike and outward.`,
    nonManifoldEdges: (things) =>
      `It has ${things}, where solids touch or facets are doubled. ${repair} keeps them from passing through each other.`,
    crossingTriangles: (things) => `It has ${things} already. ${repair} adds no crossings, but cannot part these.`,
  });
}

export function describeCrossings(crossingTriangles: number, repair: string): string[] {
  return sentences(
    { crossingTriangles },
    {
      crossingTriangles: (things) =>
        `With the relief it has ${things}. ${repair} eases the relief off where surfaces would meet.`,
    },
  );
}

export function describeMended(repairs: Repairs): string[] {
  return sentences(repairs, {
    tJunctions: (things) => `Closed ${things}.`,
    reversedFacets: (things) => `Turned ${things} over.`,
    doubledFacets: (things) => `Removed ${things}, which joins any solids that shared a wall.`,
    sharedEdges: (things) => `Drew solids a hair apart along ${things} that they shared.`,
  });
}

export function describeUnmended(left: Counts): string[] {
  return sentences(left, {
    openEdges: (things) =>
      `Not mended: the source's ${things}. Holes are not filled, so it is no solid. Close it in a modelling program.`,
    nonManifoldEdges: (things) =>
      `Not mended: ${things}, where a surface branches or touches itself. Join or part them in a modelling program.`,
    crossingTriangles: (things) =>
      `Not mended: ${things}, where the surface crossed itself before it had any relief. Unite its solids in a modelling program.`,
    touchingTriangles: (things) =>
      `Not mended: ${things} where the source's surfaces touch. They have no relief, and overlap only by the rounding of their coordinates.`,
  });
}
