// The definition of the field: plain float64 at absolute coordinates. Every other evaluator is tested against it,
// so it shares no tables, anchors or gating shortcuts with them.
import { InputError } from '../errors.js';
import { requireField, type Field } from '../field/field.js';
import { bandGate, EDGE_PER_SPACING, filtered, gatedSoftness, type Gate } from '../field/gate.js';
import { allMasks, blended, isOverlay } from '../field/formula.js';
import { warnOfMistakes } from '../recipe/mistaken-options.js';
import { sidesOf } from '../recipe/overrides.js';
import { requireFinite, validate } from '../recipe/validate.js';
import { gate as gateSchema } from '../recipe/values.js';
import type { Mask } from '../sources/mask.js';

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

function clampToUnit(value: number): number {
  return Math.min(1, Math.max(-1, value));
}

function smoothStep(across: number): number {
  return (clampToUnit(across) * (3 - clampToUnit(across) ** 2)) / 2;
}

function maskOf(mask: Mask, signal: number, edge: number, gate: Gate | false): number {
  const { middle, term, step } = mask;
  const { source, amplitude, band } = term;
  const softness = gatedSoftness(mask, edge, gate);
  let swing = step ? smoothStep((signal - step.threshold) / softness) : clampToUnit(signal);
  if (step?.upper !== undefined) swing += smoothStep((step.upper - signal) / softness) - 1;
  const weight = bandGate(band, edge, gate);
  return middle + amplitude * (weight * swing + (1 - weight) * (source.rest ?? 0));
}

const slopeSoFar = new Float64Array(2);

/**
 * The field at a point in space, with no checks. A height field is its plane y = 0. `parts` receives what each term adds
 * before any operation, in the order of the layers and of their terms.
 */
export function fieldAt(
  field: Field,
  x: number,
  y: number,
  z: number,
  time: number,
  edge: number,
  gate: Gate | false,
  parts?: number[],
): number {
  const t = field.recipe.timeScale * time;
  let height = 0;
  for (const { layers, overlays, operation } of field.stages) {
    for (const layer of overlays.length > 0 ? [...layers, ...overlays] : layers) {
      const { terms, warp, damping = 0 } = layer;
      const place = [x, z];
      warp?.forEach(
        ({ source, amplitude, band }, index) =>
          (place[index % 2] += bandGate(band, edge, gate) * amplitude * source.at(x, y, z, t)),
      );
      let factor = 1;
      for (const mask of allMasks(layer)) {
        const source = filtered(mask.term.source, edge, gate);
        const [u, v] = mask.warped ? place : [x, z];
        // What has no effect is not read, since reading an erosion may compute it.
        const isRead = factor !== 0 && bandGate(mask.term.band, edge, gate) > 0;
        const signal = mask.ofGround ? height : isRead ? source.at(u, y, v, t) : 0;
        factor *= maskOf(mask, signal, edge, gate);
      }
      let sum = 0;
      slopeSoFar[0] = slopeSoFar[1] = 0;
      for (const { source, amplitude, band } of terms) {
        const weight = bandGate(band, edge, gate) / (1 + damping * (slopeSoFar[0] ** 2 + slopeSoFar[1] ** 2));
        const part =
          weight > 0 && factor !== 0
            ? weight *
              amplitude *
              filtered(source, edge, gate).at(place[0], y, place[1], t, damping ? slopeSoFar : undefined)
            : 0;
        sum += part;
        parts?.push(part * factor);
      }
      if (isOverlay(layer) && layer.operation)
        sum = layer.operation.operator.at(height, bandGate(layer.operation.band, edge, gate));
      if (!isOverlay(layer) || layer.blend === 'add') height += sum * factor;
      else height = (1 - factor) * height + factor * blended(layer.blend, height, sum);
    }
    if (operation) height = operation.operator.at(height, bandGate(operation.band, edge, gate));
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
