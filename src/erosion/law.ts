// Turns settings into the integers that one level's passes go by. Only + - × ÷ and rounding are used, since the last bit
// of Math.pow or Math.tan differs between engines.
import { seedKey } from '../noise/hash.js';
import { clamp, log, ONE } from './integers.js';
import { erodedBound, erosionDefaults, type ErosionSettings } from './settings.js';

export const P: Record<string, number> = (globalThis as { P?: Record<string, number> }).P ?? {};

/** Heights are in units, logarithms are to base 2, and those and all shares count 256ths. */
export interface Law {
  readonly key: number;
  /** In nodes, or 0. */
  readonly period: number;
  readonly isTop: boolean;
  /** Whether the level samples the input, or takes it from its parent. */
  readonly readsInput: boolean;
  /** Whether its heights are the input's. */
  readonly isKept: boolean;
  /** Whether it adds detail to kept heights. */
  readonly isDetail: boolean;
  readonly fills: number;
  readonly cuts: number;
  readonly sea: number;
  readonly ceiling: number;
  /** The least drop from a node to the next. */
  readonly leastDrop: number;
  /** Basins deeper than this stay closed. */
  readonly deepestFill: number;
  /** A basin that is filled deeper than this holds a lake. */
  readonly lakeFill: number;
  /** The share of its steepness that a node takes from the relief around it, and not from its parent. */
  readonly freshness: number;
  /** The logarithm of the drop at a unit of steepness and an area of one cell. */
  readonly channelDrop: number;
  /** The same on a hillside. */
  readonly hillDrop: number;
  readonly talusDrop: number;
  /** The logarithm of the usual steepness. */
  readonly usualSteepness: number;
  readonly lift: number;
  readonly roughness: number;
  /** The share of its way back to the input that a hillside goes. */
  readonly pull: number;
  readonly rockNoise: number;
  readonly strata: number;
  /** The logarithm of the height of a bed of rock, whole. */
  readonly bedShift: number;
  readonly bedKey: number;
  /** The logarithm of half the width of a valley floor, and of a river, at an area of one cell. */
  readonly floorWidth: number;
  readonly riverWidth: number;
  /** The logarithm of the least area that shows water. */
  readonly spring: number;
  readonly waterDepth: number;
  /** The logarithm of a cell's side, in units. */
  readonly side: number;
  /** Cells of sediment around a basin for each `lakeFill` of its depth. */
  readonly plain: number;
  /** Rivers that drain more cells than this keep the course and the area that their parent gave them. */
  readonly trunk: number;
}

/** Finer levels interpolate the input, so that it is sampled at a twelfth of the nodes. */
const INPUT_LEVEL = 2;

/** The height of one unit: the power of two that puts the bound between 2²⁴ and 2²⁵. */
export function unitOf({ bound }: ErosionSettings): number {
  let unit = 1;
  while (bound / unit > 2 ** 25) unit *= 2;
  while (bound > 0 && bound / unit <= 2 ** 24) unit /= 2;
  return unit;
}

function logOf(value: number): number {
  let [scaled, doublings] = [clamp(value, 1e-30, 1e30), 0];
  for (; scaled < 1 << 16; scaled *= 2) doublings--;
  for (; scaled >= 1 << 17; scaled /= 2) doublings++;
  return log(Math.floor(scaled)) + doublings * ONE;
}

/** From Lambert's continued fraction. */
function tangent(degrees: number): number {
  const angle = (degrees * Math.PI) / 180;
  return angle / [7, 5, 3, 1].reduce((rest, odd) => odd - (angle * angle) / rest, 9);
}

export function lawOf(settings: ErosionSettings, level: number): Law {
  const { cell, levels, seed, wrap = 0, keptLevel = levels + INPUT_LEVEL } = settings;
  const { strength = erosionDefaults.strength, sediment = erosionDefaults.sediment } = settings;
  const { talus = erosionDefaults.talus, hardness = erosionDefaults.hardness } = settings;
  const { rivers = erosionDefaults.rivers } = settings;
  const unit = unitOf(settings);
  const relief = Math.max(ONE, Math.min(settings.relief, 2 * settings.bound) / unit);
  const ceiling = Math.floor(erodedBound(settings) / unit);
  const depth = levels - 1 - level;
  const onMap = settings.keptLevel !== undefined;
  const isTop = depth === 0;
  const isKept = level >= keptLevel || (onMap && isTop);
  const readsInput = isKept || (!onMap && (isTop || level >= INPUT_LEVEL));
  const side = logOf((cell * (1 << level)) / unit);
  const share = (value: number): number => Math.round(value * ONE);
  // Steepness is a drop across a cell of the top level. A drop across this level's cell is `depth` halvings less.
  const channelDrop = share((P.ch ?? 0.6) + (P.st ?? 3) * (0.5 - strength) - depth * (1 - 2 * 0.4375));
  return {
    key: seedKey(seed, level) | 0,
    period: wrap * (1 << depth),
    isTop,
    readsInput,
    isKept,
    isDetail: onMap && !isKept,
    fills: isTop ? 32 : isKept ? 16 : 6,
    cuts: isTop ? 36 : (P.cuts ?? 10),
    sea: Math.round(clamp(settings.seaLevel / unit, -ceiling - 1, ceiling)),
    ceiling,
    leastDrop: 2 << level,
    deepestFill: Math.round(relief * (isTop ? 0.12 : 0.25)),
    lakeFill: Math.round(relief * (P.lake ?? 0.07)),
    freshness: isKept ? share(0.75) : readsInput ? share([1, 0.5, 0.4, 0.25][depth] ?? 0) : 0,
    channelDrop,
    hillDrop: share((P.hill ?? 1.3) - depth),
    talusDrop: side + logOf(tangent(talus)),
    usualSteepness: logOf(relief / 5),
    lift: share((P.lift ?? 0.5) * Math.min(1, 2 * strength) * (level ? 1 : (P.l0 ?? 0.5))),
    roughness: share((P.rough ?? 1.2) * Math.min(1, 2 * strength) * (level ? 1 : (P.r0 ?? 0.5))),
    pull: readsInput ? share(P.pull ?? 0.4) : 0,
    rockNoise: share(hardness * ([1.6, 1.4, 1.2, 1][depth] ?? 0.8) * (P.rock ?? 1)),
    strata: share(hardness * (P.strata ?? 0.6)),
    bedShift: logOf(relief / 16) >> 8,
    bedKey: seedKey(seed, -1) | 0,
    floorWidth: logOf((P.fw ?? 0.05) * 2 * sediment * ONE),
    riverWidth: logOf(0.012 * (0.5 + rivers) * ONE),
    spring: rivers > 0 ? share(2 * depth + 2.5 - 6 * rivers) : 32 * ONE,
    waterDepth: Math.max(2, Math.round(Math.min(relief / 2000, cell / unit / 16))),
    side,
    plain: share(2 * sediment),
    trunk: isTop ? 2 ** 24 : (P.trunk ?? 40),
  };
}
