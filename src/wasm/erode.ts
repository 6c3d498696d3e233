// AssemblyScript: the repeated passes of erosion, four nodes at a time. src/erosion/rounds.ts has them in JavaScript, and
// explains them. Planes are given by their addresses.

const NOWHERE = 8;
const MOST_AREA = (1 << 24) - 1;

function all(value: i32): v128 {
  return i32x4.splat(value);
}

function least(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.min_s(i32x4.min_s(a, b), i32x4.min_s(c, d));
}

export function fill(
  columns: usize,
  rows: usize,
  surface: usize,
  nextSurface: usize,
  goal: usize,
  hash: usize,
  leastDrop: i32,
): void {
  const row: usize = 4 * columns;
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 16) {
    const here = surface + at;
    const up = here - row;
    const down = here + row;
    const straight = least(v128.load(up), v128.load(here - 4), v128.load(here + 4), v128.load(down));
    const diagonal = least(v128.load(up - 4), v128.load(up + 4), v128.load(down - 4), v128.load(down + 4));
    const drop = i32x4.mul(all(leastDrop), i32x4.add(all(1), v128.and(v128.load(hash + at), all(3))));
    const lowest = i32x4.add(drop, i32x4.min_s(straight, i32x4.add(diagonal, i32x4.shr_s(drop, 1))));
    v128.store(nextSurface + at, i32x4.min_s(v128.load(here), i32x4.max_s(v128.load(goal + at), lowest)));
  }
}

function log(value: v128): v128 {
  return i32x4.sub(i32x4.shr_s(f32x4.convert_i32x4_s(value), 15), all(127 << 8));
}

function exp(logarithm: v128): v128 {
  const held = i32x4.min_s(i32x4.max_s(logarithm, all(0)), all(28 << 8));
  return i32x4.trunc_sat_f32x4_s(i32x4.shl(i32x4.add(held, all(127 << 8)), 15));
}

function length(x: v128, z: v128): v128 {
  const long = i32x4.max_s(x, z);
  const short = i32x4.min_s(x, z);
  const shortened = i32x4.sub(long, i32x4.add(i32x4.shr_s(long, 3), i32x4.shr_s(long, 5)));
  const slanted = i32x4.add(shortened, i32x4.add(i32x4.shr_s(short, 1), i32x4.shr_s(short, 4)));
  return i32x4.max_s(i32x4.add(long, i32x4.shr_s(short, 3)), slanted);
}

/** The area that a neighbour gives, if it drains in the direction `back`. */
// @ts-expect-error: AssemblyScript allows a decorator here.
@inline function given(address: usize, back: i32): v128 {
  const flow = v128.load(address);
  return v128.and(i32x4.shr_s(flow, 4), i32x4.eq(v128.and(flow, all(15)), all(back)));
}

/** How well a drop draws the water, with its direction in the low bits. It is under 8 where there is no drop. */
// @ts-expect-error: AssemblyScript allows a decorator here.
@inline function scored(drop: v128, random: v128, kept: v128, way: i32): v128 {
  const chance = i32x4.add(all(5), v128.and(i32x4.shr_u(random, 4 * way), all(15)));
  const weight = i16x8.mul(chance, all(way & 1 ? 11 : 14));
  const pull = i32x4.mul(i32x4.min_s(i32x4.max_s(drop, all(0)), all(1 << 21)), weight);
  const held = v128.and(v128.and(i32x4.eq(kept, all(way)), i32x4.gt_s(drop, all(0))), all(0x7ffffff8));
  return v128.or(v128.or(v128.and(pull, all(~7)), held), all(way));
}

export function cut(
  columns: usize,
  rows: usize,
  surface: usize,
  nextSurface: usize,
  flow: usize,
  nextFlow: usize,
  slopes: usize, input: usize,
  hash: usize,
  leastDrop: i32, deepestCut: i32, sea: i32, trunk: i32, river: i32, riverSpan: i32, bedrockShift: i32, locked: i32, slack: i32): void {
  const row: usize = 4 * columns;
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 16) {
    const own = i32x4.shr_s(v128.load(flow + at), 4);
    const kept = v128.bitselect(v128.and(v128.load(flow + at), all(15)), all(NOWHERE), i32x4.gt_s(own, all(locked)));
    const height = v128.load(surface + at);
    const random = v128.load(hash + at);
    let best = all(7);
    let gap = all(0);
    let sum = all(0);
    let largest = all(0);
    for (let way = 0; way < 4; way++) {
      // A direction and its opposite.
      const offset: usize = way === 0 ? 4 : row + 8 - 4 * way;
      const ahead = i32x4.sub(height, v128.load(surface + at + offset));
      const behind = i32x4.sub(height, v128.load(surface + at - offset));
      const aheadScore = scored(ahead, random, kept, way);
      const behindScore = scored(behind, random, kept, way + 4);
      best = i32x4.max_s(best, i32x4.max_s(aheadScore, behindScore));
      gap = v128.bitselect(ahead, v128.bitselect(behind, gap, i32x4.eq(best, behindScore)), i32x4.eq(best, aheadScore));
      const first = given(flow + at + offset, way + 4);
      const second = given(flow + at - offset, way);
      sum = i32x4.add(sum, i32x4.add(first, second));
      largest = i32x4.max_s(largest, i32x4.max_s(first, second));
    }
    const drains = i32x4.gt_s(best, all(7));
    const way = v128.bitselect(v128.and(best, all(7)), all(NOWHERE), drains);
    const aboveSea = i32x4.sub(height, all(sea));
    gap = v128.and(i32x4.min_s(gap, aboveSea), drains);

    const gathered = i32x4.min_s(i32x4.sub(sum, i32x4.gt_s(aboveSea, all(0))), all(MOST_AREA));
    const fed = i32x4.add(i32x4.add(sum, i32x4.shr_s(sum, 3)), all(slack));
    const carried = i32x4.max_s(largest, i32x4.min_s(own, fed));
    const area = v128.bitselect(carried, gathered, i32x4.gt_s(i32x4.max_s(own, largest), all(trunk)));

    const limits = v128.load(slopes + at);
    const size = log(i32x4.max_s(area, all(1)));
    const hill = i32x4.sub(i32x4.shr_s(limits, 16), i32x4.shr_s(size, 5));
    const grown = i32x4.min_s(i32x4.max_s(i32x4.sub(size, all(river)), all(0)), all(riverSpan));
    const eased = i32x4.add(i32x4.shr_s(size, 2), i32x4.shr_s(i32x4.add(grown, i32x4.shl(grown, 1)), 4));
    const sunk = i32x4.sub(v128.load(input + at), height);
    const resistance = i32x4.min_s(i32x4.max_s(i32x4.shr_s(sunk, bedrockShift), all(0)), all(3 << 8));
    const allowed = exp(i32x4.min_s(hill, i32x4.add(i32x4.sub(v128.and(limits, all(65535)), eased), resistance)));
    const shortening = i32x4.add(i32x4.shr_s(gap, 2), i32x4.add(i32x4.shr_s(gap, 5), i32x4.shr_s(gap, 7)));
    const slope = i32x4.sub(gap, v128.and(shortening, i32x4.eq(v128.and(way, all(1)), all(1))));
    const lowestX = i32x4.max_s(all(sea), i32x4.min_s(v128.load(surface + at - 4), v128.load(surface + at + 4)));
    const lowestZ = i32x4.max_s(all(sea), i32x4.min_s(v128.load(surface + at - row), v128.load(surface + at + row)));
    const fall = length(i32x4.max_s(i32x4.sub(height, lowestX), all(0)), i32x4.max_s(i32x4.sub(height, lowestZ), all(0)));
    const excess = i32x4.sub(v128.bitselect(i32x4.max_s(slope, fall), slope, i32x4.lt_s(area, all(2))), allowed);
    const wear = v128.bitselect(i32x4.shr_s(excess, 1), excess, i32x4.lt_s(area, all(4)));
    const room = i32x4.min_s(i32x4.sub(gap, all(leastDrop)), i32x4.sub(all(deepestCut), sunk));
const loss = i32x4.max_s(all(0), i32x4.min_s(wear, room));
    v128.store(nextSurface + at, i32x4.sub(height, loss));
    v128.store(nextFlow + at, v128.or(i32x4.shl(area, 4), way));
  }
}
