import { addTerm } from '../cpu/scattered.js';
import type { FieldLayer } from '../field/field.js';
import { bandGate, type Gate } from '../field/gate.js';
import { meanEdges } from './edge-lengths.js';
import { inPrecisionOf, type Floats, type Mesh, type Reshaped } from './mesh.js';
import { LENGTH_RULE, requireEach } from './options.js';
import { normalsOf } from './vertex-normals.js';
import { shareWithCopies, surfaceOf } from './weld.js';

type List = ArrayLike<number> | null;

/** What every displacement comes down to. */
export interface Relief {
  readonly layers: readonly FieldLayer[];
  /** The scaled time. */
  readonly t: number;
  readonly gate: Gate | false;
  readonly weld: boolean;
  readonly localEdge?: List;
  readonly sourceEdge?: List;
  readonly weights?: List;
}

function heightsOf(points: Floats, edges: ArrayLike<number>, { layers, t, gate, sourceEdge, weights }: Relief): Float64Array {
  const count = points.length / 3;
  const heights = new Float64Array(count);
  const scales = new Float64Array(count);
  let first = 0;
  for (const { terms, mask } of layers) {
    const sums = mask ? new Float64Array(count) : heights;
    for (const term of terms) {
      const { amplitude, wavelength } = term;
      for (let vertex = 0; vertex < count; vertex++) scales[vertex] = amplitude * bandGate(wavelength, edges[vertex], gate);
      for (let vertex = 0; weights && vertex < count; vertex++) scales[vertex] *= weights[(first + vertex) % weights.length];
      for (let vertex = 0; sourceEdge && vertex < count; vertex++) scales[vertex] *= 1 - bandGate(wavelength, sourceEdge[vertex], gate);
      addTerm(term, points, t, scales, sums);
      first += count;
    }
    if (!mask) continue;
    const swings = new Float64Array(count);
    addTerm(mask.term, points, 0, scales.fill(1), swings);
    for (let vertex = 0; vertex < count; vertex++) {
      const swing = Math.min(1, Math.max(-1, swings[vertex])) * bandGate(mask.term.wavelength, edges[vertex], gate);
      heights[vertex] += sums[vertex] * (mask.middle + mask.term.amplitude * swing);
    }
  }
  return heights;
}

/** Moves each vertex along its normal by the field there. Normals, gates and noise all use the mesh as it came. */
export function applyRelief<Input extends Mesh>(mesh: Input, relief: Relief): Reshaped<Input> {
  const surface = surfaceOf(mesh, relief.weld);
  const { positions } = surface;
  const count = positions.length / 3;
  const terms = relief.layers.reduce((sum, layer) => sum + layer.terms.length, 0);
  requireEach('localEdge', relief.localEdge, [count], LENGTH_RULE);
  requireEach('sourceEdge', relief.sourceEdge, [count], { holds: (edge) => edge >= 0, mend: 'Give lengths.' });
  requireEach('weights', relief.weights, [count, terms * count], { holds: (weight) => weight >= 0 && weight <= 1, mend: 'Give weights from 0 to 1.' });

  const edges = relief.localEdge ?? (relief.gate ? meanEdges(surface) : new Float64Array(count));
  const heights = heightsOf(positions, edges, relief);
  const moved = normalsOf(surface);
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
    moved[at] = positions[at] + moved[at] * heights[vertex];
    moved[at + 1] = positions[at + 1] + moved[at + 1] * heights[vertex];
    moved[at + 2] = positions[at + 2] + moved[at + 2] * heights[vertex];
  }
  return { ...mesh, positions: inPrecisionOf<Input['positions']>(mesh.positions, shareWithCopies(surface, moved, 3)), indices: surface.given.slice() };
}
