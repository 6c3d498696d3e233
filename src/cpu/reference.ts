// The definition of the field: plain float64 at absolute coordinates. Every other evaluator is tested against it,
// so it shares no tables, anchors or gating shortcuts with them.
import { InputError } from '../errors.js';
import { applyCurve } from '../field/curve.js';
import { requireField, type Field } from '../field/field.js';
import { bandGate, EDGE_PER_SPACING, gatedSoftness, type Gate } from '../field/gate.js';
import type { ConeTerm, Mask, OctaveTerm, Term } from '../field/terms.js';
import { meanMagnitudeAt } from '../noise/lattice.js';
import { noises } from '../noise/registry.js';
import { warnOfMistakes } from '../recipe/mistaken-options.js';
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

/** An octave at unit amplitude. Its slope per cell along the lattice's x and z is added to `slope`, if that is given. */
function octaveAt(term: OctaveTerm, x: number, y: number, z: number, slope?: Float64Array): number {
  const { lattice, wavelength, offset, frame, fold } = term;
  const noise = noises[term.noise];
  const px = (frame ? frame[0] * x + frame[1] * z : x) / wavelength + offset[0];
  const py = y / wavelength + offset[1];
  const pz = (frame ? frame[2] * x + frame[3] * z : z) / wavelength + offset[2];
  // Not as arrays, which V8 would allocate for every octave and corner.
  const cellX = Math.floor(px);
  const cellY = Math.floor(py);
  const cellZ = Math.floor(pz);
  const fx = px - cellX;
  const fy = py - cellY;
  const fz = pz - cellZ;
  const ex = noise.ease(fx);
  const ey = noise.ease(fy);
  const ez = noise.ease(fz);
  let sum = 0;
  let alongX = 0;
  let alongZ = 0;
  for (let index = 0; index < 8; index++) {
    const i = index & 1;
    const j = (index >> 1) & 1;
    const k = index >> 2;
    lattice.corner((cellX + i) | 0, (cellY + j) | 0, (cellZ + k) | 0, corner, 0);
    const wx = i ? ex : 1 - ex;
    const wy = j ? ey : 1 - ey;
    const wz = k ? ez : 1 - ez;
    const plane = corner[0] + corner[1] * (fx - i) + corner[2] * (fy - j) + corner[3] * (fz - k);
    sum += wx * wy * wz * plane;
    if (!slope) continue;
    alongX += wy * wz * (wx * corner[1] + (2 * i - 1) * noise.easeSlope(fx) * plane);
    alongZ += wx * wy * (wz * corner[3] + (2 * k - 1) * noise.easeSlope(fz) * plane);
  }
  if (slope) {
    // The slope of |n| jumps at a crest, which would tear the ground. That of n² does not, and is 0 there.
    slope[0] += (fold ? 2 * sum : 1) * alongX;
    slope[1] += (fold ? 2 * sum : 1) * alongZ;
  }
  return fold ? fold * (Math.abs(sum) - meanMagnitudeAt(noise, fy)) : sum;
}

/** A term at unit amplitude. */
export function termAt(
  term: Term | ConeTerm,
  x: number,
  y: number,
  z: number,
  t: number,
  slope?: Float64Array,
): number {
  if (term.kind === 'octave') return octaveAt(term, x, y + term.speed * t, z, slope);
  if (term.kind === 'cone') return 1 - Math.hypot(x - term.center[0], z - term.center[1]) / term.wavelength;
  const turns = term.frequency[0] * x + term.frequency[1] * z + term.speed * t;
  return Math.sin(2 * Math.PI * (turns % 1) + term.phase);
}

function clampToUnit(value: number): number {
  return Math.min(1, Math.max(-1, value));
}

function maskAt(mask: Mask, x: number, y: number, z: number, edge: number, gate: Gate | false): number {
  const { middle, term, step } = mask;
  const signal = termAt(term, x, y, z, 0);
  const across = clampToUnit(step ? (signal - step.threshold) / gatedSoftness(mask, edge, gate) : signal);
  return middle + bandGate(term.band, edge, gate) * term.amplitude * (step ? (across * (3 - across ** 2)) / 2 : across);
}

const slopeSoFar = new Float64Array(2);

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
  const { layers, curve, recipe } = field;
  const t = recipe.timeScale * time;
  let height = 0;
  for (const { terms, mask, warp, damping = 0 } of layers) {
    const place = [x, z];
    warp?.forEach(
      (term, index) =>
        (place[index % 2] += bandGate(term.band, edge, gate) * term.amplitude * termAt(term, x, y, z, t)),
    );
    let sum = 0;
    slopeSoFar[0] = slopeSoFar[1] = 0;
    for (const term of terms) {
      const weight = bandGate(term.band, edge, gate) / (1 + damping * (slopeSoFar[0] ** 2 + slopeSoFar[1] ** 2));
      if (weight > 0)
        sum += weight * term.amplitude * termAt(term, place[0], y, place[1], t, damping ? slopeSoFar : undefined);
    }
    height += mask ? sum * maskAt(mask, x, y, z, edge, gate) : sum;
  }
  return curve ? applyCurve(curve, height, bandGate(curve.terraces?.band ?? Infinity, edge, gate)) : height;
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
  warnOfMistakes('sampleHeight', options);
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
  warnOfMistakes('sampleNormal', options);
  requireField(field);
  const { step = recipeSpacing(field), time, edge, gate } = options;
  const sampling = { time, edge, gate };
  requireFinite('step', step);
  if (step <= 0) throw new InputError(`step is ${step}. Give a length above 0.`);
  const fallX = sampleHeight(field, x - step, z, sampling) - sampleHeight(field, x + step, z, sampling);
  const fallZ = sampleHeight(field, x, z - step, sampling) - sampleHeight(field, x, z + step, sampling);
  const length = Math.hypot(fallX, 2 * step, fallZ);
  return [fallX / length, (2 * step) / length, fallZ / length];
}
