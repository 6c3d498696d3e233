import * as z from 'zod';
import { InputError } from '../errors.js';
import { requireField, type Field } from '../field/field.js';
import type { Gate } from '../field/gate.js';
import { validate } from '../recipe/validate.js';
import { gate, seed } from '../recipe/values.js';
import { boxOf, checkMesh, type Mesh, type Reshaped } from './mesh.js';
import { gateKeys, longList, octaveList, positive, requirePairs, weldKey, type GateOptions } from './options.js';
import { requireMeshable } from './refusals.js';
import { applyRelief } from './relief.js';
import { DEFAULT_SPECTRUM, spectrumLayer } from './spectrum.js';
import type { WeldOptions } from './weld.js';

interface WeightOptions extends WeldOptions, Pick<GateOptions, 'localEdge'> {
  /** From 0 to 1: one for each vertex, or one for each octave and vertex, with all of the first octave first. */
  weights?: ArrayLike<number> | null;
  /**
   * Each vertex's edge length before subdivision, as `subdivide` gives it. An octave is then added only as far as the
   * source was too coarse to hold it, so measured relief is not doubled.
   */
  sourceEdge?: ArrayLike<number> | null;
}

export interface DisplaceSpectrumOptions extends WeightOptions, GateOptions {
  /** 1 to 32, in any order. */
  wavelengths?: ArrayLike<number>;
  amplitudes?: ArrayLike<number>;
  seed?: number;
}

export interface DisplaceFieldOptions extends WeightOptions {
  /** In seconds. Default 0. */
  time?: number;
  /** Default: the recipe's. */
  gate?: Partial<Gate> | false;
}

export interface DisplaceFbmOptions extends WeldOptions {
  /** The furthest that a vertex may move. */
  amplitude: number;
  /** The first octave's wavelength. Default: 1/12 of the bounding box's diagonal. */
  scale?: number | null;
  /** Default 4. */
  octaves?: number;
  /** Default 2. */
  lacunarity?: number;
  /** Default 0.5. */
  gain?: number;
  seed?: number;
}

const weightKeys = { ...weldKey, localEdge: longList, sourceEdge: longList, weights: longList };

const spectrumSchema = z.strictObject({
  wavelengths: octaveList(positive, DEFAULT_SPECTRUM.wavelengths),
  amplitudes: octaveList(z.number().min(0), DEFAULT_SPECTRUM.amplitudes),
  seed: seed.default(0),
  ...gateKeys,
  ...weightKeys,
});

const fieldSchema = z.strictObject({ time: z.number().default(0), gate: gate.optional(), ...weightKeys });

const fbmSchema = z.strictObject({
  amplitude: z.number().min(0),
  scale: positive.nullish(),
  octaves: z.int().min(1).max(16).default(4),
  lacunarity: positive.default(2),
  gain: positive.max(1).default(0.5),
  seed: seed.default(0),
  ...weldKey,
});

/**
 * Adds relief of stated sizes along a mesh's normals. Each vertex takes only the wavelengths that its edges can carry.
 * A seed gives what it gives in fullseye's `mesh_displace_spectrum`.
 *
 * @example
 * const rough = displaceSpectrum(mesh, { wavelengths: [0.2, 0.1], amplitudes: [0.01, 0.006], weld: true });
 */
export function displaceSpectrum<Input extends Mesh>(
  mesh: Input,
  options: DisplaceSpectrumOptions = {},
): Reshaped<Input> {
  const { nyquist, fade, seed, ...rest } = validate(spectrumSchema, options, 'the options');
  requirePairs(rest);
  return applyRelief(mesh, {
    ...rest,
    stages: [{ layers: [spectrumLayer(rest, seed)], overlays: [] }],
    t: 0,
    gate: { nyquist, fade },
  });
}

/** Displaces a mesh by any recipe's field, sampled in space and gated at each vertex. The recipe's grid plays no part. */
export function displaceField<Input extends Mesh>(
  mesh: Input,
  field: Field,
  options: DisplaceFieldOptions = {},
): Reshaped<Input> {
  requireField(field);
  requireMeshable(field.recipe);
  const { time, gate = field.recipe.gate, ...rest } = validate(fieldSchema, options, 'the options');
  return applyRelief(mesh, {
    ...rest,
    stages: field.stages,
    t: field.recipe.timeScale * time,
    gate,
  });
}

/** Displaces by normalised fBm with no gate, as fullseye's `mesh_displace_fbm` does. Octaves too fine for the mesh alias. */
export function displaceFbm<Input extends Mesh>(mesh: Input, options: DisplaceFbmOptions): Reshaped<Input> {
  const { amplitude, octaves, lacunarity, gain, seed, weld, ...given } = validate(fbmSchema, options, 'the options');
  const scale = given.scale ?? boxOf(checkMesh(mesh).positions).diagonal / 12;
  if (scale === 0) throw new InputError('scale cannot follow the size of a mesh that has none. Give a scale above 0.');
  const gains = Array.from({ length: octaves }, (_, octave) => gain ** octave);
  const total = gains.reduce((sum, each) => sum + each);
  const spectrum = {
    wavelengths: gains.map((_, octave) => scale / lacunarity ** octave),
    amplitudes: gains.map((each) => (amplitude * each) / total),
  };
  return applyRelief(mesh, {
    stages: [{ layers: [spectrumLayer(spectrum, seed)], overlays: [] }],
    t: 0,
    gate: false,
    weld,
  });
}
