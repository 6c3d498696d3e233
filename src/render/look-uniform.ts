import { createColorer, paletteRange, PATTERN_CELLS } from '../cpu/colors.js';
import type { Range } from '../cpu/range.js';
import type { Rivers } from '../field/rivers.js';
import { Records, type Values } from '../gpu/records.js';
import type { Flags } from '../gpu/shaders.js';
import { limits } from '../recipe/limits.js';
import { paletteOf, waterColorOf, type Look } from '../recipe/look.js';
import { surfaceOf, type Material } from '../recipe/materials.js';
import { parseColor } from '../recipe/palettes.js';
import { SURFACES } from '../recipe/surfaces.js';
import type { Vec3 } from '../vec3.js';
import { grainOriginOf, hasSurfaces, surfacesOf } from './fine-ground.js';
import { towards } from './sun.js';

/** A look, and the scale of the scene that it is applied to. */
export interface Setting {
  readonly look: Look;
  /** The heights that the ground reaches. */
  readonly range: Range;
  /** The scene's width, by which haze and patterns are scaled. */
  readonly span: number;
  /** The distance at which endless ground stops. */
  readonly reach?: number;
  readonly time: number;
}

type Color = readonly number[];

interface Sky {
  readonly sunlight: Color;
  readonly skylight: Color;
  readonly zenith: Color;
  readonly horizon: Color;
  readonly nadir: Color;
}

const PATTERN_PERIOD = 256;

/** The coarsest pattern on a river repeats after this many cells, and its ripples start again after these seconds. */
const [RIVER_PERIOD, RIVER_SECONDS] = [8 * PATTERN_PERIOD, 1.7];

/** A wall gets this much more or less of the sky's light, by whether it faces this many degrees round from the sun. */
export const [BRIGHT_SHARE, BRIGHT_ANGLE] = [0.5, 65];

/** The share of the sun's light that land throws into its own shadows. */
const FILL = 0.08;

function mix(a: Color, b: Color, share: number): Color {
  return a.map((value, channel) => value + (b[channel] - value) * share);
}

/** A low sun shines through more air, which takes its blue and warms the horizon. */
function daySky(elevation: number): Sky {
  const air = 1 / (Math.sin((elevation * Math.PI) / 180) + 0.06);
  const dusk = Math.min(1, Math.max(0, (air - 2.2) / 6));
  const horizon = mix([0.36, 0.5, 0.72], [0.95, 0.7, 0.3], dusk);
  return {
    sunlight: [0.02, 0.075, 0.17].map((loss) => 2.5 * Math.exp(-loss * air)),
    skylight: mix([0.33, 0.47, 0.74], [0.28, 0.32, 0.5], dusk),
    zenith: mix([0.025, 0.11, 0.38], [0.03, 0.13, 0.3], dusk),
    horizon,
    nadir: mix(horizon, [0.06, 0.1, 0.17], 0.8),
  };
}

const SKIES: Record<Look['sky'], (elevation: number) => Sky> = {
  day: daySky,
  studio: () => ({
    sunlight: [1.6, 1.45, 1.25],
    skylight: [0.24, 0.32, 0.5],
    zenith: [0.04, 0.07, 0.14],
    horizon: [0.035, 0.06, 0.12],
    nadir: [0.009, 0.013, 0.025],
  }),
  space: () => ({
    sunlight: [2.6, 2.5, 2.35],
    skylight: [0.1, 0.11, 0.15],
    zenith: [0.004, 0.005, 0.009],
    horizon: [0.004, 0.005, 0.009],
    nadir: [0.004, 0.005, 0.009],
  }),
  black: () => ({
    sunlight: [2.6, 2.57, 2.5],
    skylight: [0.015, 0.015, 0.015],
    zenith: [0, 0, 0],
    horizon: [0, 0, 0],
    nadir: [0, 0, 0],
  }),
};

/** The parts of the shaders that a look needs. They follow its switches, and what its palette names. */
export function lookFlags(look: Look): Flags {
  const { palette, shadows, occlusion, water, sky } = look;
  const { mottle, strata, gloss } = paletteOf(look);
  const custom = typeof palette !== 'string';
  return {
    shadows,
    occlusion,
    water: water !== undefined,
    endless: water?.endless ?? false,
    clouds: sky === 'day',
    stars: sky === 'space',
    painted: custom || mottle > 0 || strata > 0,
    glossy: custom || gloss > 0,
  };
}

/** The linear colour of the block under a grid: that of the cliffs, or else of low ground. */
function rockColor(look: Look, materials: readonly Material[]): Color {
  const own = materials.find((each) => surfaceOf(each) === 'rock') ?? materials.at(0);
  if (own) return parseColor(own.color).map((value) => value ** 2.2);
  const { cliff, cliffSlope } = paletteOf(look);
  const color = Float32Array.from(parseColor(cliff));
  if (cliffSlope >= 90) createColorer({ ...look, water: undefined }, [0, 1])(0.2, [0, 1, 0], color);
  return Array.from(color, (value) => value ** 2.2);
}

/** The part of Look in shaders/render/view.wgsl that is the same in every frame. */
export function packLook(look: Look, materials: readonly Material[] = []): Records {
  const palette = paletteOf(look);
  const sky = SKIES[look.sky](look.sunElevation);
  const stops = Array.from(
    { length: limits.paletteStops },
    (_, index) => palette.stops[Math.min(index, palette.stops.length - 1)],
  );
  const { cliff, cliffSlope, darkening, gloss, strata, mottle } = palette;
  const surfaces = surfacesOf(look, materials);
  return new Records('Look').set({
    stops: stops.flatMap(({ color, at }) => [...parseColor(color), at]),
    cliff: parseColor(cliff),
    ...{ cliffSlope, darkening, strata, mottle },
    gloss: materials.length > 0 ? 0 : gloss,
    materials: surfaces.flatMap((surface, index) => [
      ...parseColor(materials.at(index)?.color ?? cliff),
      SURFACES.indexOf(surface),
    ]),
    fill: hasSurfaces(look, materials) && look.sky === 'day' ? FILL : 0,
    brightSide: towards(look.sunAzimuth + BRIGHT_ANGLE, 0)
      .filter((_, axis) => axis !== 1)
      .map((part) => BRIGHT_SHARE * part),
    materialCount: materials.length,
    ...sky,
    sun: towards(look.sunAzimuth, look.sunElevation),
    glow: look.sky === 'day',
    clouds: look.clouds,
    rock: rockColor(look, materials),
    waterColor: parseColor(waterColorOf(look)).map((value) => value ** 2.2),
  });
}

/** The rest, which follows the scene and the eye. */
export function placedLook({ look, range, span, reach = Infinity, time }: Setting, eye: Vec3): Values {
  const [low, high] = paletteRange(look, range);
  const cell = span / PATTERN_CELLS;
  return {
    eyeHeight: eye[1],
    grainOrigin: grainOriginOf(eye),
    waterHeight: (look.water?.level ?? 0) - eye[1],
    patternOrigin: [(eye[0] / cell) % PATTERN_PERIOD, (eye[2] / cell) % PATTERN_PERIOD],
    patternSize: cell,
    ripplePhase: (0.4 * time) % PATTERN_PERIOD,
    low: low - eye[1],
    span: high - low,
    hazeRate: look.haze / span,
    perReach: 1 / reach,
  };
}

/** The part for rivers and lakes. */
export function placedRivers({ cell, depth, pace }: Rivers, time: number, eye: Vec3): Values {
  return {
    riverOrigin: [(eye[0] / cell) % RIVER_PERIOD, (eye[2] / cell) % RIVER_PERIOD],
    riverCell: cell,
    riverDepth: depth,
    riverPhase: ((pace * time) / RIVER_SECONDS) % 1,
  };
}
