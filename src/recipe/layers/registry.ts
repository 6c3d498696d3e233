import * as z from 'zod';
import { craters } from './craters.js';
import { curve } from './curve.js';
import { erosion } from './erosion.js';
import { fbm } from './fbm.js';
import { heightmap } from './heightmap.js';
import type { LayerKind } from './kind.js';
import { level } from './level.js';
import { path } from './path.js';
import { spectrum } from './spectrum.js';
import { stamp } from './stamp.js';
import { waves } from './waves.js';

/** Every kind of layer, by its `kind`. */
const kinds = { waves, fbm, spectrum, heightmap, level, stamp, path, curve, erosion, craters };

type Schema = (typeof kinds)[keyof typeof kinds]['schema'];

export const layerSchema = z.discriminatedUnion(
  'kind',
  Object.values(kinds).map(({ schema }) => schema) as [Schema, ...Schema[]],
);

export type Layer = z.output<Schema>;

export const layerKinds: Record<Layer['kind'], LayerKind<Schema>> = kinds;
