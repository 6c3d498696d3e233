import * as z from 'zod';
import { rounded } from '../../format.js';
import { constant } from '../../sources/constant.js';
import { weightOf, type Mask } from '../../sources/mask.js';
import { boxOfLaid, halfSides, laid, requireFit, type Laying } from '../../sources/raster/laid.js';
import { figuresOf } from '../../sources/raster/pyramid.js';
import type { Raster } from '../../sources/raster/raster.js';
import { steepnessOf } from '../../sources/raster/steepness.js';
import { roundedRectangle } from '../../sources/rounded.js';
import { hinted, reliefOf } from '../hints.js';
import { layerKeys } from '../layer-keys.js';
import type { RecipeInput } from '../schema.js';
import { length, pair, place, ranged, real, source } from '../values.js';
import type { LayerKind } from './kind.js';
import { roughnessUnder } from './roughness.js';

/** Where a file has real heights and no size. It is the cell of the commonest maps of the Earth. */
const USUAL_CELL = 30;

/** Where a file has only grey levels: its relief, as a share of its width. */
const USUAL_RELIEF = 1 / 8;

/** As shares of a map's longer side. */
const [USUAL_FALLOFF, LEAST_FALLOFF] = [0.1, 0.005];

const { name, blend, offset, rotation, muted, variant, seed, mask } = layerKeys;

const keys = z
  .strictObject({
    kind: z.literal('heightmap'),
    name,
    source: hinted(source, "The file, as a path from the recipe's folder."),
    encoding: hinted(z.enum(['terrain-rgb', 'terrarium']).optional(), "How a colour PNG's pixels hold heights.", {
      applies: (layer: { source: string }) => /\.png$/i.test(layer.source),
    }),
    extent: hinted(length.optional(), "Its width on the ground, in place of the file's own.", {
      start: (_, { width }) => width,
    }),
    range: hinted(pair.optional(), "The heights of black and white, or of the file's lowest and highest ground.", {
      parts: ['low', 'high'],
      reach: (_, around) => reliefOf(around),
      start: (_, around) => around.heights().map((height) => rounded(height)),
    }),
    center: hinted(place.optional(), 'Its middle: x runs east, and z south.', { neutral: [0, 0] }),
    beyond: hinted(
      z.enum(['fade', 'extend', 'mirror', 'repeat']).optional(),
      'What lies beyond it: the ground beneath, its border drawn out, its mirror image, or itself again.',
      { neutral: 'fade' },
    ),
    falloff: hinted(real.min(0).optional(), 'How far beyond its border it fades to the ground beneath.', {
      applies: ({ beyond = 'fade' }: { beyond?: string }) => beyond === 'fade',
      start: (_, { width }) => rounded(USUAL_FALLOFF * width),
    }),
    amplify: hinted(ranged(0, 4).optional(), 'Adds detail finer than its cells, most on steep ground. 1 is usual.', {
      neutral: 0,
      slider: [0, 3],
    }),
    blend,
    offset,
    rotation,
    muted,
    variant,
    seed,
    mask,
  })
  .refine(({ amplify, blend = 'add' }) => !amplify || blend === 'add' || blend === 'replace', {
    path: ['amplify'],
    error: 'needs a "blend" of add or replace. Change the blend, or add a layer of noise instead.',
  });

const schema = hinted(keys, 'Real or painted ground, from a file.');

type HeightmapKeys = z.output<typeof schema>;

export interface Placement {
  /** Between samples, along x and along z. */
  readonly spacing: [number, number];
  /** The heights of the levels 0 and 1 of a plain raster, and of the lowest and highest sample of any other. */
  readonly range: [number, number];
  /** What neither the file nor the layer says. */
  readonly assumed: ('extent' | 'range')[];
}

export function placementOf({ extent, range }: Pick<HeightmapKeys, 'extent' | 'range'>, raster: Raster): Placement {
  const usual = raster.plain ? 1 : USUAL_CELL;
  const [x, z] = raster.spacing ?? [usual, usual];
  const cell = extent === undefined ? x : extent / (raster.columns - 1);
  const { low, high } = figuresOf(raster);
  return {
    spacing: [cell, cell === x ? z : cell * (z / x)],
    range: range ?? (raster.plain ? [0, USUAL_RELIEF * cell * (raster.columns - 1)] : [low, high]),
    assumed: [
      ...(extent === undefined && !raster.spacing ? (['extent'] as const) : []),
      ...(!range && raster.plain ? (['range'] as const) : []),
    ],
  };
}

/** Each height is `shift` + `scale` × its sample. */
function scalingOf(layer: HeightmapKeys, raster: Raster, [bottom, top]: Placement['range']): [number, number] {
  if (raster.plain) return [bottom, top - bottom];
  if (!layer.range) return [0, 1];
  const { low, high } = figuresOf(raster);
  const scale = high > low ? (top - bottom) / (high - low) : 0;
  return [bottom - scale * low, scale];
}

/** 1 on the map, and 0 from `falloff` beyond it. It is widened outwards only, so the border's samples stay exact. */
function borderOf(laying: Laying, falloff: number | undefined): Mask {
  const half = halfSides(laying);
  const side = 2 * Math.max(...half);
  const rim = Math.max(LEAST_FALLOFF * side, falloff ?? USUAL_FALLOFF * side);
  const source = roundedRectangle({ center: laying.center, rim, half, transform: laying.transform, widens: true });
  return {
    middle: 0.5,
    // A map stays on a grid of four vertices, and goes only where it would fall between them.
    term: { source, amplitude: 0.5, band: 4 * side },
    step: { threshold: 0.5, softness: 0.5, rate: 0 },
    reach: (whole) => [boxOfLaid(laying, Math.max(rim, whole))],
  };
}

export const heightmap: LayerKind<typeof schema> = {
  schema,
  expand(layer, context) {
    const { center = [0, 0], beyond = 'fade', amplify } = layer;
    const raster = context.rasterOf(layer.source);
    const { spacing, range } = placementOf(layer, raster);
    const [shift, scale] = scalingOf(layer, raster, range);
    const { low, high } = figuresOf(raster);
    // A power of two, by which a sample is divided and multiplied again without rounding.
    const unit = 2 ** Math.ceil(Math.log2(Math.max(Math.abs(low), Math.abs(high), 1e-30)));
    const laying = {
      raster,
      center,
      spacing,
      beyond: beyond === 'fade' ? 'extend' : beyond,
      transform: context.transform,
      scale: 1 / unit,
      shift: 0,
    } as const;
    requireFit(laying, context.period);
    return {
      terms: [
        ...(shift ? [{ source: constant, amplitude: shift, band: Infinity }] : []),
        { source: laid(laying), amplitude: scale * unit, band: Infinity },
      ],
      outline: beyond === 'fade' ? borderOf(laying, layer.falloff) : undefined,
      detail: amplify
        ? {
            terms: roughnessUnder(Math.min(...spacing), amplify, context),
            mask: weightOf(laid({ ...laying, raster: steepnessOf(raster, spacing, scale), scale: 2, shift: -1 })),
          }
        : undefined,
    };
  },
};

/** Cells whose sides differ by less than this share are square. */
const SQUARE = 1e-9;

/** A recipe that shows one height map. Its grid is the map's own samples, or as fine as they are if cells are oblong. */
export function recipeForRaster(
  source: string,
  raster: Raster,
  given: Omit<z.input<typeof schema>, 'kind' | 'source'> = {},
): RecipeInput {
  const { spacing, range } = placementOf(given, raster);
  const [width, depth] = halfSides({ raster, spacing }).map((half) => 2 * half);
  const cell = Math.min(...spacing);
  const columns = Math.max(2, Math.ceil(width / cell - SQUARE * raster.columns) + 1);
  const rows = Math.max(2, Math.floor((depth / width) * (columns - 1) + SQUARE * raster.rows) + 1);
  const reachesSea = !raster.plain && range[0] <= 0 && range[1] > 0;
  const snowy = raster.plain || range[1] > 3000;
  return {
    version: 1,
    grid: { size: columns === rows ? columns : [columns, rows], extent: width, center: given.center ?? [0, 0] },
    layers: [{ kind: 'heightmap', source, ...given }],
    look: {
      palette: {
        stops: [
          { at: 0, color: '#7d7d52' },
          { at: 0.12, color: '#5a6b38' },
          { at: 0.3, color: '#35502a' },
          { at: 0.52, color: '#6a6848' },
          { at: 0.7, color: '#7c7770' },
          { at: 0.8, color: snowy ? '#eef2f8' : '#8d877d' },
        ],
        cliff: '#625e59',
        cliffSlope: 42,
        mottle: 0.6,
      },
      sky: 'day',
      sunAzimuth: 255,
      sunElevation: 24,
      haze: 0.15,
      ...(reachesSea && { water: { level: rounded(range[1] / 1e4) } }),
      camera: { azimuth: 165, elevation: 27, zoom: 1.5 },
    },
  };
}
