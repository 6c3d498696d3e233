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

function most(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.max_s(i32x4.max_s(a, b), i32x4.max_s(c, d));
}

function total(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.add(i32x4.add(a, b), i32x4.add(c, d));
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
  return i32x4.trunc_sat_f32x4_s(i32x4.shl(i32x4.add(clamp(logarithm, 0, 28 << 8), all(127 << 8)), 15));
}

function clamp(value: v128, low: i32, high: i32): v128 {
  return i32x4.min_s(i32x4.max_s(value, all(low)), all(high));
}

function length(x: v128, z: v128): v128 {
  const long = i32x4.max_s(x, z);
  const short = i32x4.min_s(x, z);
  const shortened = i32x4.sub(long, i32x4.add(i32x4.shr_s(long, 3), i32x4.shr_s(long, 5)));
  const slanted = i32x4.add(shortened, i32x4.add(i32x4.shr_s(short, 1), i32x4.shr_s(short, 4)));
  return i32x4.max_s(i32x4.add(long, i32x4.shr_s(short, 3)), slanted);
}

/** The bits of a drop's float32 are its logarithm, and are negative if it rises. `chance` holds a hash in bits 20 to 23. */
function score(drop: v128, chance: v128, way: i32): v128 {
  const bits = v128.and(f32x4.convert_i32x4_s(i32x4.min_s(drop, all(1 << 24))), all(-1 << 15));
  return i32x4.add(i32x4.add(bits, v128.and(chance, all(15 << 20))), all(way));
}

/** What a straight way scores over a diagonal one. */
const STRAIGHT = 90 << 15;

/** Writes the best way down. */
export function route(columns: usize, rows: usize, surface: usize, hash: usize, nextFlow: usize): void {
  const row: usize = 4 * columns;
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 16) {
    const here = surface + at;
    const height = v128.load(here);
    const random = v128.load(hash + at);
    let best = score(i32x4.sub(height, v128.load(here + 4)), i32x4.shl(random, 20), STRAIGHT);
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here + row + 4)), i32x4.shl(random, 16), 1));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here + row)), i32x4.shl(random, 12), STRAIGHT + 2));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here + row - 4)), i32x4.shl(random, 8), 3));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here - 4)), i32x4.shl(random, 4), STRAIGHT + 4));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here - row - 4)), random, 5));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here - row)), i32x4.shr_s(random, 4), STRAIGHT + 6));
    best = i32x4.max_s(best, score(i32x4.sub(height, v128.load(here - row + 4)), i32x4.shr_s(random, 8), 7));
    const drains = i32x4.ge_s(best, all(127 << 23));
    v128.store(nextFlow + at, v128.bitselect(v128.and(best, all(7)), all(NOWHERE), drains));
  }
}

/** The area × 16 that a neighbour gives, if it drains in the direction `back`. */
function given(address: usize, back: i32): v128 {
  const flow = v128.xor(v128.load(address), all(back));
  return v128.and(flow, i32x4.eq(i32x4.shl(flow, 28), all(0)));
}

/** Adds each node's new area to the way that `route` wrote. */
export function gather(
  columns: usize,
  rows: usize,
  surface: usize,
  flow: usize,
  nextFlow: usize,
  sea: i32,
  trunk: i32,
  slack: i32,
): void {
  const row: usize = 4 * columns;
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 16) {
    const here = flow + at;
    const east = given(here + 4, 4);
    const southEast = given(here + row + 4, 5);
    const south = given(here + row, 6);
    const southWest = given(here + row - 4, 7);
    const west = given(here - 4, 0);
    const northWest = given(here - row - 4, 1);
    const north = given(here - row, 2);
    const northEast = given(here - row + 4, 3);
    const sum = i32x4.shr_u(
      i32x4.add(total(east, southEast, south, southWest), total(west, northWest, north, northEast)),
      4,
    );
    const largest = i32x4.shr_u(
      i32x4.max_s(most(east, southEast, south, southWest), most(west, northWest, north, northEast)),
      4,
    );
    const own = i32x4.shr_s(v128.load(here), 4);
    const gathered = i32x4.min_s(i32x4.sub(sum, i32x4.gt_s(v128.load(surface + at), all(sea))), all(MOST_AREA));
    const fed = i32x4.add(i32x4.add(sum, i32x4.shr_s(sum, 3)), all(slack));
    const carried = i32x4.max_s(largest, i32x4.min_s(own, fed));
    const area = v128.bitselect(carried, gathered, i32x4.gt_s(i32x4.max_s(own, largest), all(trunk)));
    v128.store(nextFlow + at, v128.or(i32x4.shl(area, 4), v128.load(nextFlow + at)));
  }
}

/** Gives locked water its old way back, if that still falls, and writes the height that each node drains to. */
export function follow(
  columns: usize,
  rows: usize,
  surface: usize,
  nextSurface: usize,
  flow: usize,
  nextFlow: usize,
  locked: i32,
): void {
  const row: usize = 4 * columns;
  // The offsets of the nine ways, in the first row of the plane that is being written, which no node needs.
  for (let way: usize = 0; way < 4; way++) {
    const offset: usize = way === 0 ? 4 : row + 8 - 4 * way;
    store<usize>(nextSurface + 4 * way, offset);
    store<usize>(nextSurface + 4 * way + 16, 0 - offset);
  }
  store<usize>(nextSurface + 4 * NOWHERE, 0);
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 4) {
    const old = load<i32>(flow + at);
    if (old >> 4 > locked && (old & 15) < NOWHERE) {
      const low = load<i32>(surface + at + load<usize>(nextSurface + 4 * (old & 7)));
      if (low < load<i32>(surface + at)) store<i32>(nextFlow + at, old & 7);
    }
    store<i32>(nextSurface + at, load<i32>(surface + at + load<usize>(nextSurface + 4 * load<i32>(nextFlow + at))));
  }
}

/** Lowers each node towards the height that `follow` wrote. */
export function wear(
  columns: usize,
  rows: usize,
  surface: usize,
  nextSurface: usize,
  nextFlow: usize,
  slopes: usize,
  input: usize,
  leastDrop: i32,
  deepestCut: i32,
  sea: i32,
  river: i32,
  riverSpan: i32,
  bedrockShift: i32,
  hardening: i32,
): void {
  const row: usize = 4 * columns;
  for (let at = row + 4, end = row * (rows - 1) - 4; at < end; at += 16) {
    const here = surface + at;
    const height = v128.load(here);
    const flow = v128.load(nextFlow + at);
    const area = i32x4.shr_s(flow, 4);
    const soft = v128.load(slopes + at);
    const limits = v128.or(soft, v128.and(all(hardening), i32x4.ne(soft, all(0))));
    const size = log(i32x4.max_s(area, all(1)));
    const hill = i32x4.sub(i32x4.shr_s(limits, 16), i32x4.shr_s(size, 5));
    const grown = clamp(i32x4.sub(size, all(river)), 0, riverSpan);
    const eased = i32x4.add(i32x4.shr_s(size, 2), i32x4.shr_s(i32x4.add(grown, i32x4.shl(grown, 1)), 4));
    const sunk = i32x4.sub(v128.load(input + at), height);
    const resistance = clamp(i32x4.shr_s(sunk, bedrockShift), 0, 3 << 8);
    const allowed = exp(i32x4.min_s(hill, i32x4.add(i32x4.sub(v128.and(limits, all(65535)), eased), resistance)));

    const gap = i32x4.sub(height, i32x4.max_s(all(sea), v128.load(nextSurface + at)));
    const shortening = i32x4.add(i32x4.shr_s(gap, 2), i32x4.add(i32x4.shr_s(gap, 5), i32x4.shr_s(gap, 7)));
    const slope = i32x4.sub(gap, v128.and(shortening, i32x4.shr_s(i32x4.shl(flow, 31), 31)));
    const lowestX = i32x4.max_s(all(sea), i32x4.min_s(v128.load(here - 4), v128.load(here + 4)));
    const lowestZ = i32x4.max_s(all(sea), i32x4.min_s(v128.load(here - row), v128.load(here + row)));
    const fall = length(
      i32x4.max_s(i32x4.sub(height, lowestX), all(0)),
      i32x4.max_s(i32x4.sub(height, lowestZ), all(0)),
    );
    const excess = i32x4.sub(v128.bitselect(i32x4.max_s(slope, fall), slope, i32x4.lt_s(area, all(2))), allowed);
    const worn = v128.bitselect(i32x4.shr_s(excess, 1), excess, i32x4.lt_s(area, all(4)));
    const room = i32x4.min_s(i32x4.sub(gap, all(leastDrop)), i32x4.sub(all(deepestCut), sunk));
    v128.store(nextSurface + at, i32x4.sub(height, i32x4.max_s(all(0), i32x4.min_s(worn, room))));
  }
}
