import * as z from 'zod';
import { fbm, fbmSchema } from './fbm.js';
import type { LayerKind } from './kind.js';
import { spectrum, spectrumSchema } from './spectrum.js';
import { waves, wavesSchema } from './waves.js';

export const layerSchema = z.discriminatedUnion('kind', [wavesSchema, fbmSchema, spectrumSchema]);

export type Layer = z.output<typeof layerSchema>;

export const layerKinds: Record<Layer['kind'], LayerKind<Layer>> = { waves, fbm, spectrum };
