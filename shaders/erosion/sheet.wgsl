// What all the passes bind.
#include "erosion/integers"

// See src/erosion/law.ts. What is true or false there is 1 or 0.
struct ErosionLaw {
  key: i32,
  period: i32,
  isTop: i32,
  readsInput: i32,
  isKept: i32,
  isDetail: i32,
  isDry: i32,
  tapStep: i32,
  fills: i32,
  cuts: i32,
  apron: i32,
  lockedCuts: i32,
  sea: i32,
  ceiling: i32,
  leastDrop: i32,
  deepestFill: i32,
  lakeFill: i32,
  levelsLakes: i32,
  deepestCut: i32,
  headroom: i32,
  bedrockShift: i32,
  freshness: i32,
  gullyDrop: i32,
  hillDrop: i32,
  inputDrop: i32,
  talusDrop: i32,
  gentlest: i32,
  river: i32,
  riverSpan: i32,
  trunk: i32,
  leastCarried: i32,
  stray: i32,
  lift: i32,
  roughness: i32,
  pull: i32,
  creep: i32,
  rockNoise: i32,
  strata: i32,
  bedShift: i32,
  bedKey: i32,
  leastWidened: i32,
  floorWidth: i32,
  riverWidth: i32,
  gentleDrop: i32,
  floorDepth: i32,
  floorBed: i32,
  footShift: i32,
  fanDrop: i32,
  hasFans: i32,
  plain: i32,
  spring: i32,
  waterDepth: i32,
}

// A window, the word at which each of its planes starts, and what one round of cutting goes by.
struct ErosionSheet {
  left: i32,
  top: i32,
  columns: i32,
  rows: i32,
  flow: i32,
  height: i32,
  water: i32,
  cover: i32,
  surface: i32,
  input: i32,
  steepness: i32,
  rock: i32,
  floor: i32,
  lake: i32,
  goal: i32,
  slopes: i32,
  hash: i32,
  nextSurface: i32,
  nextFlow: i32,
  upsampled: i32,
  locked: i32,
  slack: i32,
  hardening: i32,
}

@group(0) @binding(0) var<uniform> law: ErosionLaw;
@group(0) @binding(1) var<uniform> parent: ErosionSheet;
@group(0) @binding(2) var<storage, read> coarse: array<i32>;
#if scatters
@group(0) @binding(3) var<storage, read_write> words: array<atomic<i32>>;
#else
@group(0) @binding(3) var<storage, read_write> words: array<i32>;
#endif
@group(1) @binding(0) var<uniform> sheet: ErosionSheet;

const NOWHERE = 8i;
const MOST_AREA = 0xffffffi;
const FLOOR_RANGE = 16 * ONE;
const UNREACHED = 0x8000000i;
const PARENT_MARGIN = 2i;

fn isInside(node: vec2i, margin: i32) -> bool {
  return all(node >= vec2i(margin)) && all(node < vec2i(sheet.columns, sheet.rows) - margin);
}

fn indexOf(node: vec2i) -> i32 {
  return node.y * sheet.columns + node.x;
}

fn parentIndexOf(node: vec2i) -> i32 {
  return node.y * parent.columns + node.x;
}

// The parent's node at or just before a node.
fn sourceOf(node: vec2i) -> i32 {
  return parentIndexOf(node / 2 + PARENT_MARGIN);
}

// Each constant holds the nine steps along one axis, plus 1, in two bits each.
fn stepOf(way: i32) -> vec2i {
  return ((vec2i(0x1901a, 0x101a9) >> vec2u(2u * u32(way))) & vec2i(3)) - 1;
}

fn packSlopes(hill: i32, gully: i32) -> i32 {
  return (clamp(hill, 0, 28 * ONE) << 16u) | clamp(gully, 0, 64 * ONE);
}
