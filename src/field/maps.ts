// What erosion knows of the land, as fields of their own, so that every evaluator can compute them.
import { InputError } from '../errors.js';
import { erodedBound } from '../erosion/erosion.js';
import { eroded } from '../sources/eroded.js';
import type { Field } from './field.js';
import type { Overlay, Stage } from './formula.js';

export const EROSION_MAPS = ['flow', 'sediment', 'water'] as const;

export type ErosionMap = (typeof EROSION_MAPS)[number];

/** The field with its water's stage after the others. Its heights are then the water's depth. */
export function withWater(field: Field): Field {
  return field.water ? { ...field, stages: [...field.stages, field.water] } : field;
}

/** Leaves nothing below 0, where a cubic undershoots or the ground is dry. */
const NOT_BELOW_ZERO: Overlay = { terms: [], masks: [], blend: 'max' };

/**
 * A field whose heights are a map: the area that drains through each point, the thickness of sediment, or the depth of
 * rivers and lakes. The first needs no erosion layer.
 */
export function mapField(field: Field, map: ErosionMap): Field {
  const { finished: beneath } = field;
  const last = beneath.eroded;
  if (map !== 'flow' && !last)
    throw new InputError(
      `the ${map} map comes from erosion, and the recipe has none. Add { "kind": "erosion" } to its layers.`,
    );
  const erosion = last?.erosion ?? beneath.routing();
  const { cell, levels } = erosion.settings;
  const ending = (overlays: Overlay[]): Stage => ({ layers: [], overlays: [...overlays, NOT_BELOW_ZERO] });
  const common = { ...field, water: undefined, unchecked: true };
  if (map === 'water') return { ...common, stages: [...withWater(field).stages, ending([])] };
  // No basin is larger than the reach of the top level's passes.
  const amplitude = map === 'flow' ? (cell * 2 ** (levels + 8)) ** 2 : 2 * erodedBound(erosion.settings);
  const source = eroded({
    erosion,
    channel: map,
    scale: 1 / amplitude,
    shift: 0,
    finestLevel: 0,
    wavelength: Infinity,
  });
  const masks = map === 'sediment' ? (last?.masks.filter(({ ofGround }) => !ofGround) ?? []) : [];
  const stages = [ending([{ terms: [{ source, amplitude, band: Infinity }], masks, blend: 'add' }])];
  return { ...common, stages, bound: amplitude };
}
