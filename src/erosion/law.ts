// Turns settings into the integers that one level's passes go by. Only + - × ÷ and rounding are used, since the last bit
// of Math.pow or Math.tan differs between engines.
import { seedKey } from '../noise/hash.js';
import { SINK_REACH } from './begin.js';
import { CARRY_REACH } from './carry.js';
import { exp, log, ONE } from './integers.js';
import { erodedBound, erosionDefaults, type ErosionSettings } from './settings.js';
import { MOST_AREA } from './sheet.js';
import { WIDEN_REACH } from './widen.js';

/**
 * Heights are in units and areas in this level's cells. Shares and logarithms count 256ths. A name that ends in `Drop`,
 * but for the least, is the logarithm of a drop from one node to the next.
 */
export type Law = {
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
  readonly isDry: boolean;
  /** Nodes between the taps of the filter that keeps detail finer than the map. */
  readonly tapStep: number;
  /** Rounds of each, and how far a window's edge spoils it. All are even. */
  readonly fills: number;
  readonly cuts: number;
  readonly apron: number;
  /** Of the cuts, the last so many change no course. */
  readonly lockedCuts: number;

  readonly sea: number;
  readonly ceiling: number;
  readonly leastDrop: number;
  /** Basins deeper than this stay closed. */
  readonly deepestFill: number;
  /** A basin that is filled deeper than this holds a lake. */
  readonly lakeFill: number;
  /** Whether lakes are cut level here. Finer levels could not reach across a large one, so they keep its height. */
  readonly levelsLakes: boolean;
  /** Nothing is cut further below the input than this, or raised further above it than `headroom`. */
  readonly deepestCut: number;
  readonly headroom: number;
  /** A gully's slope doubles for each 256 << this that it lies below the input. */
  readonly bedrockShift: number;

  /** The share of its steepness that a node takes from the relief around it, and not from its parent. */
  readonly freshness: number;
  /** These three are at a steepness of 1 and an area of one cell. */
  readonly gullyDrop: number;
  readonly hillDrop: number;
  readonly inputDrop: number;
  readonly talusDrop: number;
  /** Even a plain is not cut flatter than the logarithm of this steepness allows, so that its rivers keep a course. */
  readonly gentlest: number;
  /** The logarithm of the area at which a gully becomes a river, and of how many times that its slope goes on easing. */
  readonly river: number;
  readonly riverSpan: number;
  /** Rivers that drain more than this keep the course and the area that their parent gave them. */
  readonly trunk: number;
  /** A parent's link is carried if it drains this many cells. At 3, no node is more than two links from one. */
  readonly leastCarried: number;
  readonly stray: number;

  /** Shares of a hillside's drop by which it is raised before it is cut: evenly, and by chance. */
  readonly lift: number;
  readonly roughness: number;
  /** The share of its way back to the input that a hillside goes. */
  readonly pull: number;
  /** The most that soil moves a height. */
  readonly creep: number;
  /** How much hardness varies from node to node, and from bed to bed. A bed is 1 << `bedShift` thick. */
  readonly rockNoise: number;
  readonly strata: number;
  readonly bedShift: number;
  readonly bedKey: number;

  /** A smaller area has neither floor nor water. */
  readonly leastWidened: number;
  /** The logarithm of half the width of a valley floor, and of a river, at an area of one cell. */
  readonly floorWidth: number;
  readonly riverWidth: number;
  /** A river steeper than this has a narrower floor. */
  readonly gentleDrop: number;
  /** Floors do not spread under input that stands higher above them than this. */
  readonly floorDepth: number;
  /** The thickness of a floor's sediment, a cell from its edge. */
  readonly floorBed: number;
  /** A hillside eases into a floor over 1 << this cells. */
  readonly footShift: number;
  /** Beside a hillside's. */
  readonly fanDrop: number;
  readonly hasFans: boolean;
  /** Cells of floor around a basin that is filled by `lakeFill`. */
  readonly plain: number;
  /** The logarithm of the least area that shows water. */
  readonly spring: number;
  readonly waterDepth: number;
};

/** Finer levels interpolate the input, so that it is sampled at about a tenth of the nodes. */
const INPUT_LEVEL = 2;

/** The height of one unit: the power of two that puts the bound between 2²⁴ and 2²⁵. */
export function unitOf({ bound }: ErosionSettings): number {
  let unit = 1;
  while (bound / unit > 1 << 25) unit *= 2;
  while (bound > 0 && bound / unit <= 1 << 24) unit /= 2;
  return unit;
}

function logOf(value: number): number {
  let [scaled, doublings] = [Math.min(Math.max(value, 1e-30), 1e30), 0];
  for (; scaled < 1 << 16; scaled *= 2) doublings--;
  for (; scaled >= 1 << 17; scaled /= 2) doublings++;
  return log(Math.floor(scaled)) + doublings * ONE;
}

/** From Lambert's continued fraction. */
function tangent(degrees: number): number {
  const angle = (degrees * Math.PI) / 180;
  return angle / [7, 5, 3, 1].reduce((rest, odd) => odd - (angle * angle) / rest, 9);
}

function share(value: number): number {
  return Math.round(value * ONE) | 0;
}

/** Rounds of filling and of cutting. Water gets one node further in each. */
function roundsOf({
  depth,
  isKept,
  isFinest,
}: {
  depth: number;
  isKept: boolean;
  isFinest: boolean;
}): [number, number] {
  if (depth === 0) return [32, 36];
  if (isKept) return [12, 24];
  // This level's extra rounds bring its lakes level.
  if (depth === 1) return [8, 60];
  return isFinest ? [6, 6] : [8, 10];
}

export function lawOf(settings: ErosionSettings, level: number): Law {
  const { cell, levels, seed, wrap = 0, keptLevel } = settings;
  const { strength = erosionDefaults.strength, sediment = erosionDefaults.sediment } = settings;
  const { talus = erosionDefaults.talus, hardness = erosionDefaults.hardness } = settings;
  const { rivers = erosionDefaults.rivers } = settings;
  const unit = unitOf(settings);
  const relief = Math.max(ONE, Math.min(settings.relief, 2 * settings.bound) / unit);
  const ceiling = Math.floor(erodedBound(settings) / unit);
  const side = (cell * (1 << level)) / unit;
  const talusDrop = logOf(side * tangent(talus));

  // Halvings of the spacing since the top level. Steepness is a drop across one of that level's cells.
  const depth = levels - 1 - level;
  const isTop = depth === 0;
  const belowKept = keptLevel === undefined ? NaN : Math.min(keptLevel, levels - 1) - level;
  const [isKept, isDetail] = [belowKept <= 0, belowKept > 0];
  const readsInput = isKept || (!isDetail && (isTop || level >= INPUT_LEVEL));
  const [fills, cuts] = roundsOf({ depth, isKept, isFinest: level === 0 && !isDetail });

  // On a map, slopes are set against the map's own. Elsewhere each finer level holds smaller and steeper gullies.
  const weakness = 2 * (0.5 - strength);
  const gully = weakness + (isDetail ? 1.2 + belowKept / 2 - depth : 0.2 - depth / 2);
  const hill = isDetail ? 1.4 - depth : gully - Math.max(0, 6 - 2 * level) / 4;
  const vigour = Math.min(1, 2 * strength) * (level || isDetail ? 1 : 0.5);
  // A link is cut into about two and a half at each level, and must still fall at the finest.
  const leastDrop = Array.from({ length: level }).reduce((drop: number) => 2.5 * drop, 2);
  const floorWidth = logOf(level ? 0.1 * sediment * ONE : 0);
  // A map may have few levels, so that they route its water truly, but should not have more rivers for that.
  const catchment = isKept || isDetail ? Math.max(depth, belowKept + 6) : depth;
  // A coarse level leaves out streams that it would have to draw several times too wide.
  const spring = rivers > 0 ? share(Math.max(2 * catchment + 1.5 - 6 * rivers, level ? 7 : 0)) : 32 * ONE;
  return {
    key: seedKey(seed, level) | 0,
    period: wrap * (1 << depth),
    isTop,
    readsInput,
    isKept,
    isDetail,
    tapStep: belowKept > 1 ? 2 : 1,
    isDry: rivers <= 0,
    fills,
    cuts,
    lockedCuts: level ? 3 : 2,
    apron: (isTop ? SINK_REACH : CARRY_REACH) + fills + cuts + WIDEN_REACH,

    sea: Math.round(Math.min(Math.max(settings.seaLevel / unit, -ceiling - 1), ceiling)) | 0,
    ceiling,
    leastDrop: Math.round(isTop && !isKept ? Math.max(leastDrop, relief / 700) : leastDrop),
    deepestFill: Math.round(isTop ? 0.12 * relief : Math.min(relief / 4, isKept ? side * 0.5 : side)),
    lakeFill: Math.round(relief * 0.12),
    levelsLakes: depth === 1 && !isKept,
    deepestCut: isKept ? 0 : isTop ? Math.round((relief * strength) / 2) : 1 << 27,
    headroom: Math.round(relief * 0.02),
    bedrockShift: Math.max(0, (logOf(relief * 0.8) >> 8) - 8),

    freshness: isKept ? ONE : readsInput ? share([1, 0.7, 0.6, 0.4][depth] ?? 0) : 0,
    gullyDrop: share(gully),
    hillDrop: share(hill),
    inputDrop: share(-depth),
    talusDrop,
    gentlest: logOf(relief / 30),
    river: share(2 * depth - 3),
    riverSpan: isDetail ? 0 : share(8),
    trunk: isTop ? MOST_AREA : isKept ? 300 : 40,
    leastCarried: isKept ? 64 : 3,
    stray: isDetail ? 0 : 300,

    lift: share(vigour),
    roughness: share(vigour * (isDetail ? 0.6 : 0.8)),
    pull: readsInput ? share(0.6) : 0,
    creep: exp(talusDrop - share(3)),
    rockNoise: isKept ? 0 : share(hardness * ([1.6, 1.4, 1.2, 1][depth] ?? 0.8)),
    strata: share(hardness * 0.6),
    bedShift: logOf(relief / 16) >> 8,
    bedKey: seedKey(seed, -1) | 0,

    leastWidened: level ? 8 : Math.max(8, exp(spring)),
    floorWidth,
    riverWidth: logOf(0.012 * (0.5 + rivers) * ONE),
    gentleDrop: logOf(side / 45),
    floorDepth: Math.round(relief * 0.2),
    floorBed: Math.round(Math.min(side / 16, relief / 100)),
    footShift: Math.max(0, 2 - level),
    fanDrop: share(-3.3),
    hasFans: level > 0 && !isKept,
    plain: share(2 * sediment),
    spring,
    waterDepth: Math.max(2, Math.round(Math.min(relief / 2000, cell / unit / 16))),
  };
}
