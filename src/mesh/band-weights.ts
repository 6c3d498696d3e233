import * as z from 'zod';
import { bandGate } from '../field/gate.js';
import { validate } from '../recipe/validate.js';
import { meanEdges } from './edge-lengths.js';
import { inPrecisionOf, type FloatsFor, type Mesh } from './mesh.js';
import {
  gateKeys,
  LENGTH_RULE,
  longList,
  octaveList,
  positive,
  requireEach,
  weldKey,
  type GateOptions,
} from './options.js';
import { DEFAULT_SPECTRUM } from './spectrum.js';
import { surfaceOf, type WeldOptions } from './weld.js';

export interface BandWeightsOptions extends GateOptions, WeldOptions {
  wavelengths?: ArrayLike<number>;
}

const optionsSchema = z.strictObject({
  wavelengths: octaveList(positive, DEFAULT_SPECTRUM.wavelengths),
  ...gateKeys,
  localEdge: longList,
  ...weldKey,
});

/** The share of each wavelength that each vertex can carry, from 0 to 1. All vertices of the first wavelength come first. */
export function bandWeights<Positions extends ArrayLike<number>>(
  mesh: Mesh<Positions>,
  options: BandWeightsOptions = {},
): FloatsFor<Positions> {
  const { wavelengths, localEdge, weld, ...gate } = validate(optionsSchema, options, 'the options');
  const surface = surfaceOf(mesh, weld);
  const count = surface.positions.length / 3;
  requireEach('localEdge', localEdge, [count], LENGTH_RULE);
  const edges = localEdge ?? meanEdges(surface);
  const weights = new Float64Array(wavelengths.length * count).map((_, at) =>
    bandGate(wavelengths[Math.floor(at / count)], edges[at % count], gate),
  );
  return inPrecisionOf(mesh.positions, weights);
}
