// From a recipe's masks to those of a formula.
import { InputError } from '../errors.js';
import type { LayerContext } from '../recipe/layers/kind.js';
import { placementOf } from '../recipe/layers/heightmap.js';
import { kindOfMask, type MaskKeys, type MaskKind } from '../recipe/masks.js';
import { constant } from '../sources/constant.js';
import { disc } from '../sources/disc.js';
import { frameOf } from '../sources/frame.js';
import { erodedLattice, type Lattice } from '../sources/lattice.js';
import { weightOf, type Mask } from '../sources/mask.js';
import { MeasuredLattice } from '../sources/measured/lattice.js';
import { measured, type Measuring } from '../sources/measured/measured.js';
import { measures } from '../sources/measured/measures.js';
import { octaveTerm } from '../sources/octave/octave.js';
import { polygonMask } from '../sources/outline/outline.js';
import { boxOfLaid, halfSides, laid, requireFit } from '../sources/raster/laid.js';
import { figuresOf } from '../sources/raster/pyramid.js';
import type { Raster } from '../sources/raster/raster.js';
import { WHOLE_CELLS } from '../sources/raster/sampling.js';
import { boxOfTurned, roundedRectangle } from '../sources/rounded.js';
import type { Beneath } from './beneath.js';

export interface MaskContext extends Pick<LayerContext, 'period' | 'rasterOf'> {
  /** For a mask that states none. */
  readonly seed: number;
  readonly beneath: Beneath;
}

/** The least that a recipe may state, and so the least that a feather may come to. */
const LEAST_SOFTNESS = 0.02;

function stepOf({ threshold = 0, softness = 0.25 }: MaskKeys): NonNullable<Mask['step']> {
  return { threshold, softness };
}

function noiseMask(keys: MaskKeys, { seed, period }: MaskContext): Mask {
  const { noise, wavelength = 1, threshold, softness } = keys;
  const octave = { noise, amplitude: 0.5, wavelength, speed: 0, offset: [0, 0, 0], period } as const;
  const step = (threshold ?? softness) === undefined ? undefined : stepOf(keys);
  return { middle: 0.5, term: octaveTerm(octave, keys.seed ?? seed, 0), step };
}

function discMask(keys: MaskKeys, { period }: MaskContext): Mask {
  const { radius = 1, center = [0, 0], threshold = 0, feather } = keys;
  const half = (feather ?? 0) / radius / 2;
  const step = feather ? { threshold: threshold - half, softness: Math.max(LEAST_SOFTNESS, half) } : stepOf(keys);
  const source = period ? roundedRectangle({ center, rim: radius, period }) : disc(radius, center);
  return {
    ...weightOf(source, radius + (feather ?? 0) / 2),
    step: feather ? { ...step, rate: 1 / radius } : step,
    reach(_, softness) {
      const far = radius * (1 - step.threshold + softness);
      return [boxOfTurned(center, [far, far])];
    },
  };
}

function imageMask({ source = '', extent, center = [0, 0], feather = 0 }: MaskKeys, context: MaskContext): Mask {
  const raster = context.rasterOf(source);
  const { spacing } = placementOf({ extent }, raster);
  const { low, high } = raster.plain ? { low: 0, high: 1 } : figuresOf(raster);
  // Beyond the image its samples are 0, which must be black.
  const grey = raster.plain ? raster : greyOf(raster, low, high);
  const laying = { raster: grey, center, spacing, beyond: 'zero', scale: 2, shift: -1, blur: 2 * feather } as const;
  requireFit(laying, context.period);
  const oblong = Math.max(...spacing) / Math.min(...spacing);
  return {
    ...weightOf(laid(laying), 2 * Math.min(...halfSides(laying))),
    reach: (whole) => [boxOfLaid(laying, 2 * Math.max(...spacing) + 1.5 * oblong * Math.max(whole, laying.blur))],
  };
}

const greys = new WeakMap<Float32Array, Float32Array>();

function greyOf(raster: Raster, low: number, high: number): Raster {
  const samples = greys.get(raster.samples) ?? raster.samples.map((sample) => (sample - low) / (high - low || 1));
  greys.set(raster.samples, samples);
  return { ...raster, samples };
}

function heightMask({ height: [low, high] = [0, 0], feather = 0 }: MaskKeys, { beneath }: MaskContext): Mask {
  return {
    ...weightOf(constant),
    ofGround: true,
    step: { threshold: low - feather / 2, upper: high + feather / 2, softness: feather / 2, rate: beneath.usualSlope },
  };
}

/** No ground lies beyond some ends of a band, so there is no edge to soften there. */
function bandOf(
  keys: MaskKeys,
  kind: 'slope' | 'curvature' | 'flow' | 'sediment' | 'water',
): Pick<Measuring, 'band' | 'feather'> {
  const { [kind]: [low, high] = [0, 0], feather = 0 } = keys;
  const open = kind !== 'curvature' && kind !== 'water' && low <= 0;
  return { band: [open ? -Infinity : low, kind === 'slope' && high >= 90 ? Infinity : high], feather };
}

function measuredMask(kind: keyof typeof measures): (keys: MaskKeys, context: MaskContext) => Mask {
  return (keys, { beneath, period }) => {
    const { length = beneath.measuredOver } = keys;
    const latticeAt = (level: number): Lattice =>
      new MeasuredLattice(measures[kind], beneath.ground, frameOf([0, 0], length * 2 ** level, period).cell);
    return weightOf(measured({ ...bandOf(keys, kind), latticeAt, moving: beneath.moving, length }));
  };
}

function erodedMask(channel: 'flow' | 'sediment' | 'water'): (keys: MaskKeys, context: MaskContext) => Mask {
  return (keys, { beneath }) => {
    const last = keys.length === undefined ? beneath.eroded?.erosion : undefined;
    if (!last && channel !== 'flow')
      throw new InputError(
        `"${channel}" comes from erosion, and none lies beneath. Put an erosion layer before this one.`,
      );
    const erosion = last ?? beneath.routing(keys.length);
    const { cell, levels } = erosion.settings;
    const latticeAt = (level: number): Lattice =>
      erodedLattice(erosion, Math.min(levels - 1, Math.max(beneath.finestLevel, level)), channel);
    const source = measured({ ...bandOf(keys, channel), latticeAt, moving: false, length: cell });
    return weightOf(source, WHOLE_CELLS * cell * 2 ** levels);
  };
}

/** Each gives a mask from 0 to 1. */
const KINDS: Record<MaskKind, (keys: MaskKeys, context: MaskContext) => Mask> = {
  wavelength: noiseMask,
  radius: discMask,
  polygon: ({ polygon = [], feather = 0 }, { period }) => polygonMask(polygon, feather, period),
  source: imageMask,
  height: heightMask,
  slope: measuredMask('slope'),
  curvature: measuredMask('curvature'),
  flow: erodedMask('flow'),
  sediment: erodedMask('sediment'),
  water: erodedMask('water'),
};

export function toMask(keys: MaskKeys, context: MaskContext): Mask {
  const mask = KINDS[kindOfMask(keys)](keys, context);
  const [low, high] = keys.invert ? keys.range.toReversed() : keys.range;
  return { ...mask, middle: (low + high) / 2, term: { ...mask.term, amplitude: (high - low) / 2 } };
}
