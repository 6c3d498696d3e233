// How much of each wave and octave of a field a mesh can carry. It is measured after welding.
import type { Field } from '../field/field.js';
import { layersOf } from '../field/formula.js';
import { bandGate } from '../field/gate.js';
import { rounded } from '../format.js';
import { meanEdges } from './edge-lengths.js';
import type { Mesh } from './mesh.js';
import { atUsedVertices, surfaceOf } from './weld.js';

export interface Shares {
  /**
   * Each wave and octave, with the mean over the vertices of the share that is applied, and of the share that is
   * withheld because the source mesh could hold it already.
   */
  octaves: { wavelength: number; amplitude: number; carried: number; inSource: number }[];
  /** The target edge that would keep all that the mesh is too coarse for, if there is any. */
  targetEdge?: number;
  /** With it: the length that a target edge must be under to keep any of that. */
  usefulEdge?: number;
}

/** After subdivision to a target, nearly every vertex's mean edge is within this factor of it. */
const EDGE_SPREAD = 1.25;

const ALL_CARRIED = 0.99;

/** Whether a mesh holds as good as all of a wave or an octave. */
export function isCarried({ amplitude, carried, inSource }: Shares['octaves'][number]): boolean {
  return amplitude === 0 || carried + inSource >= ALL_CARRIED;
}

/** The mean edge at each distinct vertex that a triangle uses, and what it was before subdivision. */
export interface VertexEdges {
  readonly now: Float64Array;
  readonly before?: Float64Array;
}

/** `sourceEdge` is the displacement's option of that name. */
export function vertexEdges(mesh: Mesh, sourceEdge?: ArrayLike<number>): VertexEdges {
  const surface = surfaceOf(mesh, true);
  return {
    now: atUsedVertices(surface, meanEdges(surface)),
    before: sourceEdge && atUsedVertices(surface, sourceEdge),
  };
}

export function carriedShares(mesh: Mesh, field: Field, sourceEdge?: ArrayLike<number>): Shares {
  return sharesOf(vertexEdges(mesh, sourceEdge), field);
}

export function sharesOf({ now: edges, before }: VertexEdges, field: Field): Shares {
  const { gate } = field.recipe;
  const terms = layersOf(field).flatMap((layer) => layer.terms);
  const octaves = terms.map(({ source: { wavelength }, amplitude, band }) => {
    let [carried, inSource] = [0, 0];
    for (let vertex = 0; vertex < edges.length; vertex++) {
      const held = before ? bandGate(band, before[vertex], gate) : 0;
      carried += (1 - held) * bandGate(band, edges[vertex], gate);
      inSource += held;
    }
    return { wavelength, amplitude, carried: carried / edges.length, inSource: inSource / edges.length };
  });
  const dropped = terms.filter((_, index) => !isCarried(octaves[index]));
  if (!gate || dropped.length === 0) return { octaves };
  const bands = dropped.map(({ band }) => band);
  return {
    octaves,
    targetEdge: rounded(Math.min(...bands) / (gate.nyquist + gate.fade) / EDGE_SPREAD, 2),
    usefulEdge: Math.max(...bands) / gate.nyquist,
  };
}
