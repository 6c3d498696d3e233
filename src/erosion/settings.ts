/** What an artist chooses. */
export interface ErosionControls {
  /** 0 to 1: how deep valleys are cut. */
  readonly strength: number;
  /** 0 to 1: how wide valley floors and fans are. */
  readonly sediment: number;
  /** In degrees: the steepest slope that rock of middling hardness holds. */
  readonly talus: number;
  /** 0 to 1: how much the rock varies, from place to place and from bed to bed. */
  readonly hardness: number;
  /** 0 to 1: how far upstream water shows, and how wide. 0 leaves rivers and lakes dry. */
  readonly rivers: number;
}

export const erosionDefaults: ErosionControls = { strength: 0.5, sediment: 0.5, talus: 38, hardness: 0.5, rivers: 0.5 };

/** Plain data. With the ground, it decides every integer. */
export interface ErosionSettings extends Partial<ErosionControls> {
  /** The finest spacing. Node (i, j) of level l lies at (i, j) · cell · 2^l. */
  readonly cell: number;
  /** See `levelsFor`. */
  readonly levels: number;
  /** The largest size of an input height. */
  readonly bound: number;
  /** The usual distance from low to high ground: about four standard deviations of the input. */
  readonly relief: number;
  /** Land without a sea gives -Infinity, or anything under -bound. */
  readonly seaLevel: number;
  readonly seed: number;
  /** Nodes of the top level to a period, if the land repeats. */
  readonly wrap?: number;
  /**
   * On a height map, this level and the coarser ones are the input itself, and finer ones add only what is finer. At 0
   * water is routed and nothing moves.
   */
  readonly keptLevel?: number;
}

/** The input in float64, gated for a spacing. It may keep neither array. */
export type InputHeights = (xs: Float64Array, zs: Float64Array, spacing: number) => Float64Array;

const MOST_EROSION_LEVELS = 12;

/** So many that the top level has five to ten nodes to the land's longest wavelength. */
export function levelsFor(cell: number, longestWavelength: number): number {
  let levels = 2;
  for (let top = 2 * cell; levels < MOST_EROSION_LEVELS && 10 * top <= longestWavelength; top *= 2) levels++;
  return levels;
}

/** No eroded height lies outside ± this. It exceeds the bound by half the relief, or by a half if that is less. */
export function erodedBound({ bound, relief }: Pick<ErosionSettings, 'bound' | 'relief'>): number {
  return bound + Math.min(bound, relief) / 2;
}
