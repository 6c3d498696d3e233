import { PointBatch, type Gating } from '../field/point-batch.js';
import { layersOf, type Formula } from '../field/formula.js';
import { bandGate, gatedSoftness, type Gate } from '../field/gate.js';
import type { Operation } from '../operators/operator.js';
import type { Points, Term } from '../sources/source.js';
import { meanEdges } from './edge-lengths.js';
import { inPrecisionOf, type Floats, type Mesh, type Reshaped } from './mesh.js';
import { LENGTH_RULE, requireEach, SOURCE_EDGE_RULE, WEIGHT_RULE } from './options.js';
import { normalsOf } from './vertex-normals.js';
import { shareWithCopies, surfaceOf } from './weld.js';

type List = ArrayLike<number> | null;

/** What every displacement comes down to. */
export interface Relief extends Formula {
  /** The scaled time. */
  readonly t: number;
  readonly gate: Gate | false;
  readonly weld: boolean;
  readonly localEdge?: List;
  readonly sourceEdge?: List;
  readonly weights?: List;
}

/** Vertices are taken a few at a time, so that every pass over them stays in the processor's cache. */
const BATCH = 1024;

function loadPoints(positions: Floats, { xs, ys, zs }: Points): void {
  for (let n = 0, at = 0; at < positions.length; n++, at += 3) {
    xs[n] = positions[at];
    ys[n] = positions[at + 1];
    zs[n] = positions[at + 2];
  }
}

function longestOf(edges: ArrayLike<number>, start: number, end: number): number {
  let longest = 0;
  for (let at = start; at < end; at++) if (edges[at] > longest) longest = edges[at];
  return longest;
}

function heightsOf(positions: Floats, edges: ArrayLike<number>, relief: Relief): Float64Array {
  const { stages, t, gate, sourceEdge, weights } = relief;
  const count = positions.length / 3;
  const heights = new Float64Array(Math.ceil(count / BATCH) * BATCH);
  const points = { xs: new Float64Array(BATCH), ys: new Float64Array(BATCH), zs: new Float64Array(BATCH) };
  const octaves = new Map<Term | Operation, number>(
    layersOf(relief)
      .flatMap(({ terms }) => terms)
      .map((term, index) => [term, index]),
  );
  let [first, size, longest] = [0, 0, 0];
  const gating: Gating = {
    weigh(term, dst) {
      const { amplitude, band } = term;
      const octave = octaves.get(term);
      // What the batch's longest edge carries whole, all of its edges do.
      if (bandGate(band, longest, gate) === 1) dst.fill(amplitude);
      else for (let n = 0; n < size; n++) dst[n] = amplitude * bandGate(band, edges[first + n], gate);
      if (octave === undefined) return;
      for (let n = 0; weights && n < size; n++) dst[n] *= weights[(octave * count + first + n) % weights.length];
      for (let n = 0; sourceEdge && n < size; n++) dst[n] *= 1 - bandGate(band, sourceEdge[first + n], gate);
    },
    soften(mask, dst) {
      for (let n = 0; n < size; n++) dst[n] = gatedSoftness(mask, edges[first + n], gate);
    },
  };
  const batch = new PointBatch(points, t, { gating });
  for (; first < count; first += BATCH) {
    size = Math.min(BATCH, count - first);
    loadPoints(positions.subarray(3 * first, 3 * (first + size)), points);
    longest = longestOf(edges, first, first + size);
    const own = heights.subarray(first, first + size);
    for (const { layers, overlays, operation } of stages) {
      for (const layer of layers) batch.addLayer(layer, own);
      for (const overlay of overlays) batch.applyOverlay(overlay, own);
      for (let n = 0; operation && n < size; n++)
        own[n] = operation.operator.at(own[n], bandGate(operation.band, edges[first + n], gate));
    }
  }
  return heights;
}

function moveAlong(normals: Float64Array, heights: Float64Array, positions: Floats): void {
  for (let vertex = 0, at = 0; at < positions.length; vertex++, at += 3) {
    const height = heights[vertex];
    positions[at] += normals[at] * height;
    positions[at + 1] += normals[at + 1] * height;
    positions[at + 2] += normals[at + 2] * height;
  }
}

/** Moves each vertex along its normal by the field there. Normals, gates and noise all use the mesh as it came. */
export function applyRelief<Input extends Mesh>(mesh: Input, relief: Relief): Reshaped<Input> {
  const surface = surfaceOf(mesh, relief.weld);
  const { positions } = surface;
  const count = positions.length / 3;
  const terms = layersOf(relief).reduce((sum, layer) => sum + layer.terms.length, 0);
  requireEach('localEdge', relief.localEdge, [count], LENGTH_RULE);
  requireEach('sourceEdge', relief.sourceEdge, [count], SOURCE_EDGE_RULE);
  requireEach('weights', relief.weights, [count, terms * count], WEIGHT_RULE);

  // Fresh memory is slow to touch, so the result's indices serve as scratch first.
  const indices = new Uint32Array(surface.given.length);
  const edges =
    relief.localEdge ?? (relief.gate ? meanEdges(surface, new Int32Array(indices.buffer)) : new Float64Array(count));
  indices.set(surface.given);
  const heights = heightsOf(positions, edges, relief);
  const moved = positions.slice();
  moveAlong(normalsOf(surface), heights, moved);
  return {
    ...mesh,
    positions: inPrecisionOf<Input['positions']>(mesh.positions, shareWithCopies(surface, moved, 3)),
    indices,
  };
}
