import * as z from 'zod';
import { blame, InputError, messageOf } from '../../errors.js';
import { show, validate } from '../../recipe/validate.js';
import { asBytes, type Bytes } from '../bytes.js';
import { withoutFolder } from '../paths.js';
import { readerFor } from './formats.js';
import { encodingNames, type Context, type Decoded, type Encoding, type Heightmap } from './heightmap.js';
import { damaged, heightmapLimits, requireHeightmapSize, TooManySamples } from './limits.js';
import { flipRows, rescale } from './numbers.js';
import { readSidecar, requireSidecarFits } from './sidecar.js';
import { smoothTerraces } from './terraces.js';
import { fillVoids } from './voids.js';

export interface ReadHeightmapOptions {
  /** How a colour image holds heights. Default: as its colours show, and otherwise by brightness. */
  encoding?: Encoding;
  /** The content of `NAME.png.json` or the like, which gives an image's spacing, range and row order. */
  sidecar?: Bytes;
  /** The content of the `.prj` beside an `.asc`, which gives its coordinate system. */
  prj?: Bytes;
}

const optionsSchema = z.strictObject({
  encoding: z.enum(encodingNames).optional(),
  sidecar: z.unknown().optional(),
  prj: z.unknown().optional(),
});

async function decode(bytes: Uint8Array, context: Context): Promise<Decoded> {
  const read = await readerFor(context.name);
  requireHeightmapSize(bytes.length, context.name);
  if (bytes.length === 0) throw damaged('it is empty');
  try {
    return await read(bytes, context);
  } catch (error) {
    // The libraries throw whatever they stumble on.
    throw error instanceof InputError ? error : damaged(`reading it gave "${messageOf(error)}"`);
  }
}

/** Refuses a map whose first bytes state too many samples, so that the rest need not be read. Any other fault passes. */
export async function checkHeader(start: Uint8Array, name: string): Promise<void> {
  await decode(start, { name, notes: [] }).catch((error: unknown) => {
    if (error instanceof TooManySamples) throw blame(name, error);
  });
}

/** Also turns what cannot be a height into a void. */
function measure(samples: Float32Array): Pick<Heightmap, 'min' | 'max' | 'voids'> {
  let [min, max, voids] = [Infinity, -Infinity, 0];
  for (let at = 0; at < samples.length; at++) {
    const sample = samples[at];
    if (Math.abs(sample) <= heightmapLimits.height) {
      if (sample < min) min = sample;
      if (sample > max) max = sample;
    } else {
      samples[at] = NaN;
      voids++;
    }
  }
  if (voids === samples.length) throw new InputError('every sample is a void. Give a map that holds some ground.');
  return { min, max, voids };
}

function finish(map: Decoded, { encoding, sidecar, notes }: Context): Heightmap {
  const { columns, rows, samples, place, top } = map;
  if (encoding && !map.encoded)
    throw new InputError(`${encoding} is an encoding of 8-bit colour, and this file is not. Leave the encoding out.`);
  if (sidecar) requireSidecarFits(sidecar, map);
  if (sidecar?.firstRow === 'south') flipRows(samples, columns);
  const { min, max, voids } = measure(samples);
  if (top === 255) smoothTerraces(samples, columns);
  if (voids > 0) {
    fillVoids(samples, columns, [min, max]);
    notes.push(`Filled ${voids} void${voids > 1 ? 's' : ''} from the ground around.`);
  }
  const spacing = map.spacing ?? (sidecar?.spacing ? ([sidecar.spacing, sidecar.spacing] as const) : undefined);
  const heightmap = {
    columns,
    rows,
    samples,
    min,
    max,
    voids,
    notes,
    ...(spacing && { spacing }),
    ...(place && { place }),
  };
  if (!top) {
    if (!spacing && min >= 0 && max <= 1)
      notes.push('Its heights lie within 0 to 1. If they are not metres, give its range.');
    return heightmap;
  }
  const range = sidecar?.range ?? [0, 1];
  const [scale, offset] = [(range[1] - range[0]) / top, range[0]];
  rescale(samples, scale, offset);
  const [low, high] = [min, max].map((level) => Math.fround(level * scale + offset));
  return { ...heightmap, min: low, max: high, levels: { top, range }, ...(!sidecar?.range && { plain: true }) };
}

/**
 * Reads a height map or a grey image, in the format that its name's extension gives, and fills its voids.
 *
 * @example
 * const map = await readHeightmap(await readFile('alps.tif'), 'alps.tif');
 * const recipe = { version: 1, layers: [{ kind: 'heightmap', source: 'alps.tif' }] };
 * const field = createField(recipe, { rasters: { 'alps.tif': map } });
 * @throws InputError that starts with the name.
 */
export async function readHeightmap(
  bytes: Bytes,
  name: string,
  options: ReadHeightmapOptions = {},
): Promise<Heightmap> {
  if (typeof name !== 'string') throw new InputError(`name is ${show(name)}. Give the file's name, such as alps.tif.`);
  const { encoding } = validate(optionsSchema, options, 'the options');
  const notes: string[] = [];
  try {
    const context = {
      name: withoutFolder(name),
      encoding,
      sidecar: options.sidecar && readSidecar(asBytes(options.sidecar), notes),
      prj: options.prj && asBytes(options.prj),
      notes,
    };
    return finish(await decode(asBytes(bytes), context), context);
  } catch (error) {
    throw blame(name, error);
  }
}
