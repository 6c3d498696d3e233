import * as z from 'zod';
import { InputError } from '../errors.js';
import { bandGate } from '../field/gate.js';
import { validate } from '../recipe/validate.js';
import { seed } from '../recipe/values.js';
import { inPrecisionOf, type FloatsFor } from './mesh.js';
import {
  gateKeys,
  LENGTH_RULE,
  longList,
  octaveList,
  positive,
  requireEach,
  requirePairs,
  type GateOptions,
} from './options.js';
import { spectrumLayer } from './spectrum.js';

export interface BumpNormalsOptions extends GateOptions {
  /** To continue a displacement, give its whole spectrum and its seed, with `localEdge`. */
  wavelengths?: ArrayLike<number>;
  amplitudes?: ArrayLike<number>;
  seed?: number;
  /** Row-major 3 × 3, from the positions' frame to the normals'. */
  rotation?: ArrayLike<number> | null;
  /** Half the span of the central differences. Default: 1/64 of the shortest wavelength. */
  step?: number | null;
}

const optionsSchema = z.strictObject({
  wavelengths: octaveList(positive, [0.002, 0.001]),
  amplitudes: octaveList(z.number().min(0), [0.0002, 0.00012]),
  seed: seed.default(0),
  rotation: longList,
  step: positive.nullish(),
  localEdge: longList,
  ...gateKeys,
});

const AXES = [0, 1, 2];

/**
 * Tilts normals by the share of a spectrum that geometry with `localEdge` left out, or by all of it. Both arrays are
 * flat x, y, z, of pixels or vertices. One with no normal or a non-finite position, such as background, is copied through.
 */
export function bumpNormals<Normals extends ArrayLike<number>>(
  normals: Normals,
  positions: ArrayLike<number>,
  options: BumpNormalsOptions = {},
): FloatsFor<Normals> {
  const given = validate(optionsSchema, options, 'the options');
  const { localEdge, nyquist, fade } = given;
  const rotation = given.rotation ?? [1, 0, 0, 0, 1, 0, 0, 0, 1];
  const step = given.step ?? Math.min(...given.wavelengths) / 64;
  const count = normals.length / 3;
  const isSurface = (point: number): boolean =>
    AXES.every((axis) => Number.isFinite(positions[3 * point + axis])) &&
    Math.hypot(...AXES.map((axis) => normals[3 * point + axis])) > 1e-12;
  if (!Number.isInteger(count))
    throw new InputError(`normals has ${normals.length} numbers. Give three for each point.`);
  requirePairs(given);
  requireEach('positions', positions, [normals.length]);
  requireEach('rotation', rotation, [9], { holds: Number.isFinite, mend: 'Give finite numbers.' });
  requireEach('localEdge', localEdge, [count], {
    ...LENGTH_RULE,
    holds: (edge, point) => !isSurface(point) || LENGTH_RULE.holds(edge, point),
  });

  const { terms } = spectrumLayer(given, given.seed);
  const bumped = Float64Array.from(normals);
  for (let point = 0; point < count; point++) {
    if (!isSurface(point)) continue;
    const amplitudes = terms.map(
      ({ amplitude, band }) => amplitude * (localEdge ? 1 - bandGate(band, localEdge[point], { nyquist, fade }) : 1),
    );
    const heightAlong = (axis: number, distance: number): number => {
      const [x, y, z] = AXES.map((each) => positions[3 * point + each] + (each === axis ? distance : 0));
      return terms.reduce(
        (sum, term, octave) => sum + (amplitudes[octave] && amplitudes[octave] * term.source.at(x, y, z, 0)),
        0,
      );
    };
    const sumOver = (part: (axis: number) => number): number => part(0) + part(1) + part(2);
    const gradient = AXES.map((axis) => (heightAlong(axis, step) - heightAlong(axis, -step)) / (2 * step));
    const normal = AXES.map((column) => sumOver((row) => rotation[3 * row + column] * normals[3 * point + row]));
    const outward = sumOver((axis) => gradient[axis] * normal[axis]);
    const tilted = AXES.map((axis) => normal[axis] - gradient[axis] + outward * normal[axis]);
    const length = Math.hypot(...tilted);
    for (const row of AXES)
      bumped[3 * point + row] = sumOver((column) => rotation[3 * row + column] * tilted[column]) / length;
  }
  return inPrecisionOf(normals, bumped);
}
