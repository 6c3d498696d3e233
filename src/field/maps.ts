// What erosion knows of the land, as fields of their own, so that every evaluator can compute them.
import { erodedBound } from '../erosion/settings.js';
import { InputError } from '../errors.js';
import { eroded } from '../sources/eroded.js';
import type { Field } from './field.js';
import type { Overlay } from './formula.js';

export type ErosionMap = 'flow' | 'sediment' | 'water';

/** The field with its water's stage after the others. Its heights are then the water's depth. */
export function withWater(field: Field): Field {
  return field.water ? { ...field, stages: [...field.stages, field.water] } : field;
}

/** Leaves nothing below 0, where a cubic undershoots or the ground is dry. */
const NOT_BELOW_ZERO: Overlay = { terms: [], masks: [], blend: 'max' };

/** No area's logarithm is larger than this. */
const LOG_BOUND = 64;

function makeMap(field: Field, map: ErosionMap): Field {
  const last = field.finished.eroded;
  if (map !== 'flow' && !last) {
    throw new InputError(
      `the ${map} map comes from erosion, and the recipe has none. Add { "kind": "erosion" } to its layers.`,
    );
  }
  const common = { ...field, water: undefined, materials: [], unchecked: true };
  if (map === 'water')
    return { ...common, stages: [...withWater(field).stages, { layers: [], overlays: [NOT_BELOW_ZERO] }] };
  const erosion = last?.erosion ?? field.finished.routing();
  const [channel, amplitude] =
    map === 'flow' ? (['logFlow', LOG_BOUND] as const) : ([map, 2 * erodedBound(erosion.settings)] as const);
  const source = eroded({ erosion, channel, scale: 1 / amplitude, shift: 0, finestLevel: 0, wavelength: Infinity });
  const masks = map === 'sediment' ? (last?.masks.filter(({ ofGround }) => !ofGround) ?? []) : [];
  const read: Overlay = { terms: [{ source, amplitude, band: Infinity }], masks, blend: 'add' };
  return {
    ...common,
    stages: [{ layers: [], overlays: map === 'flow' ? [read] : [read, NOT_BELOW_ZERO] }],
    bound: amplitude,
  };
}

const made = new WeakMap<Field, Partial<Record<ErosionMap, Field>>>();

/**
 * A field whose heights are a map: the logarithm, to base 10, of the area that drains through each point; the thickness
 * of sediment; or the depth of rivers and lakes. The first needs no erosion layer.
 */
export function mapField(field: Field, map: ErosionMap): Field {
  const known = made.get(field) ?? {};
  made.set(field, known);
  return (known[map] ??= makeMap(field, map));
}
