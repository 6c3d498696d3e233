// The definition of the field: plain float64 at absolute coordinates. Every other evaluator is tested against it,
// so it shares no tables, anchors or gating shortcuts with them.
import { InputError } from '../errors.js';
import { requireField, type Field, type OctaveTerm, type Term } from '../field/field.js';
import { bandGate, EDGE_PER_SPACING, type Gate } from '../field/gate.js';
import { noises } from '../noise/registry.js';
import { sidesOf } from '../recipe/overrides.js';
import { requireFinite, validate } from '../recipe/validate.js';
import { gate as gateSchema } from '../recipe/values.js';

export interface SampleOptions {
  /** In seconds. Default 0. */
  time?: number;
  /** The edge length to gate for. Default: that of the recipe's grid. 0 keeps every term. */
  edge?: number;
  /** Default: the recipe's. */
  gate?: Partial<Gate> | false;
}

export interface SampleNormalOptions extends SampleOptions {
  /** Distance to the four neighbours whose heights give the normal. Default: the spacing of the recipe's grid. */
  step?: number;
}

const corner = new Float64Array(4);

/** An octave at unit amplitude. */
function octaveAt({ noise, lattice, wavelength, offset }: OctaveTerm, x: number, y: number, z: number): number {
  const { ease } = noises[noise];
  const px = x / wavelength + offset[0];
  const py = y / wavelength + offset[1];
  const pz = z / wavelength + offset[2];
  const [cellX, cellY, cellZ] = [Math.floor(px), Math.floor(py), Math.floor(pz)];
  const [fx, fy, fz] = [px - cellX, py - cellY, pz - cellZ];
  const [wx, wy, wz] = [ease(fx), ease(fy), ease(fz)];
  let sum = 0;
  for (let index = 0; index < 8; index++) {
    const i = index & 1;
    const j = (index >> 1) & 1;
    const k = index >> 2;
    lattice.corner((cellX + i) | 0, (cellY + j) | 0, (cellZ + k) | 0, corner);
    const weight = (i ? wx : 1 - wx) * (j ? wy : 1 - wy) * (k ? wz : 1 - wz);
    sum += weight * (corner[0] + corner[1] * (fx - i) + corner[2] * (fy - j) + corner[3] * (fz - k));
  }
  return sum;
}

/** A term at unit amplitude. */
export function termAt(term: Term, x: number, y: number, z: number, t: number): number {
  if (term.kind === 'octave') return octaveAt(term, x, y + term.speed * t, z);
  const turns = term.frequency[0] * x + term.frequency[1] * z + term.speed * t;
  return Math.sin(2 * Math.PI * (turns % 1) + term.phase);
}

/** The field at a point in space, with no checks. A height field is its plane y = 0. */
export function fieldAt(
  field: Field,
  x: number,
  y: number,
  z: number,
  time: number,
  edge: number,
  gate: Gate | false,
): number {
  const t = field.recipe.timeScale * time;
  let height = 0;
  for (const { terms, mask } of field.layers) {
    let sum = 0;
    for (const term of terms) {
      const weight = bandGate(term.wavelength, edge, gate);
      if (weight > 0) sum += weight * term.amplitude * termAt(term, x, y, z, t);
    }
    if (mask) {
      const swing = Math.min(1, Math.max(-1, octaveAt(mask.term, x, y, z)));
      sum *= mask.middle + bandGate(mask.term.wavelength, edge, gate) * mask.term.amplitude * swing;
    }
    height += sum;
  }
  return height;
}

function recipeSpacing({ recipe: { grid } }: Field): number {
  return grid.extent / (sidesOf(grid.size)[0] - 1);
}

/**
 * The height at (x, z), in float64.
 *
 * @example
 * const y = sampleHeight(field, 120, -45, { time: 2 });
 */
export function sampleHeight(field: Field, x: number, z: number, options: SampleOptions = {}): number {
  requireField(field);
  const { time = 0, edge = recipeSpacing(field) * EDGE_PER_SPACING } = options;
  requireFinite('x', x);
  requireFinite('z', z);
  requireFinite('time', time);
  requireFinite('edge', edge);
  if (edge < 0) throw new InputError(`edge is ${edge}. Give a length, or 0 to keep every term.`);
  const gate = options.gate === undefined ? field.recipe.gate : validate(gateSchema, options.gate, 'gate');
  return fieldAt(field, x, 0, z, time, Math.abs(edge), gate);
}

/**
 * The unit normal at (x, z): the cross product of the edges that join its four neighbours. At a vertex of the recipe's
 * grid it is that vertex's normal.
 */
export function sampleNormal(
  field: Field,
  x: number,
  z: number,
  options: SampleNormalOptions = {},
): [number, number, number] {
  requireField(field);
  const { step = recipeSpacing(field) } = options;
  requireFinite('step', step);
  if (step <= 0) throw new InputError(`step is ${step}. Give a length above 0.`);
  const fallX = sampleHeight(field, x - step, z, options) - sampleHeight(field, x + step, z, options);
  const fallZ = sampleHeight(field, x, z - step, options) - sampleHeight(field, x, z + step, options);
  const length = Math.hypot(fallX, 2 * step, fallZ);
  return [fallX / length, (2 * step) / length, fallZ / length];
}
