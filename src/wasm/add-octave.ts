// AssemblyScript: an octave at four points at a time, from the table of src/sources/octave/table.ts. table-twin.ts there
// has the same sums in JavaScript. Both round in the same order, so they give the same bits.
// The work is split into short loops, which keep their numbers in registers. Arrays are given as addresses.

/** Bytes for each cell of the table: four values, four x slopes and four z slopes. */
const CELL: usize = 48;

/** Added to a float64 from 0 to 2²⁰, this leaves the fraction in the low word and the cell in the high word's end. */
const SPLIT: f64 = 1048576;

/** a + b · c */
function plus(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

/** The first two numbers at each of two addresses, interleaved. */
function front(first: usize, second: usize): v128 {
  return v128.shuffle<f32>(v128.load(first), v128.load(second), 0, 4, 1, 5);
}

function back(first: usize, second: usize): v128 {
  return v128.shuffle<f32>(v128.load(first), v128.load(second), 2, 6, 3, 7);
}

function lows(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(first, second, 0, 2);
}

function highs(first: v128, second: v128): v128 {
  return v128.shuffle<f64>(first, second, 1, 3);
}

/**
 * Along one of the lattice's axes, `count` points lie at `own` · `byOwn` + `other` · `byOther` + `offset`. This writes how
 * far each is from the middle of its cell, as float32, and that cell less `first`. The inputs are float64.
 * After the cells come four that hold the least among them, and four that hold the most.
 */
export function placeAlong(
  count: usize,
  own: usize,
  other: usize,
  byOwn: f64,
  byOther: f64,
  offset: f64,
  first: f64,
  middles: usize,
  cells: usize,
): void {
  const ownRate = f64x2.splat(byOwn);
  const otherRate = f64x2.splat(byOther);
  const offsets = f64x2.splat(offset);
  const split = f64x2.splat(SPLIT - first);
  // Turning this bit over makes the low word a signed distance from the middle.
  const middle = i32x4.splat(i32.MIN_VALUE);
  const perBit = f32x4.splat(1.0 / 4294967296);
  const cellBits = i32x4.splat(0xfffff);
  let least = cellBits;
  let most = i32x4.splat(0);
  for (let at: usize = 0; at < 4 * count; at += 16) {
    let a = f64x2.mul(v128.load(own + 2 * at), ownRate);
    let b = f64x2.mul(v128.load(own + 2 * at, 16), ownRate);
    if (byOther != 0) {
      a = f64x2.add(a, f64x2.mul(v128.load(other + 2 * at), otherRate));
      b = f64x2.add(b, f64x2.mul(v128.load(other + 2 * at, 16), otherRate));
    }
    a = f64x2.add(f64x2.add(a, offsets), split);
    b = f64x2.add(f64x2.add(b, offsets), split);
    const fromMiddle = v128.xor(v128.shuffle<u32>(a, b, 0, 2, 4, 6), middle);
    v128.store(middles + at, f32x4.mul(f32x4.convert_i32x4_s(fromMiddle), perBit));
    const found = v128.and(v128.shuffle<u32>(a, b, 1, 3, 5, 7), cellBits);
    v128.store(cells + at, found);
    least = i32x4.min_s(least, found);
    most = i32x4.max_s(most, found);
  }
  v128.store(cells + 4 * count, least);
  v128.store(cells + 4 * count, most, 16);
}

/**
 * Adds the octave to `count` float64 sums, which is a multiple of 4, at the places that `placeAlong` wrote. The slopes
 * are float32. The table has `columns` cells in a row, and `table` is where it would hold the cell (0, 0).
 * An ease, counted from the middle, is u(e₁ + e₃u² + e₅u⁴).
 */
export function addOctave(
  count: usize,
  middlesX: usize,
  cellsX: usize,
  middlesZ: usize,
  cellsZ: usize,
  sums: usize,
  slopesX: usize,
  slopesZ: usize,
  table: usize,
  columns: usize,
  amplitude: f32,
  fold: f32,
  mean: f32,
  damping: f32,
  ease1: f32,
  ease3: f32,
  ease5: f32,
): void {
  const one = f32x4.splat(1);
  const e1 = f32x4.splat(ease1);
  const e3 = f32x4.splat(ease3);
  const e5 = f32x4.splat(ease5);
  const r3 = f32x4.splat(3 * ease3);
  const r5 = f32x4.splat(5 * ease5);
  const scale = f32x4.splat(fold == 0 ? amplitude : fold * amplitude);
  const means = f32x4.splat(mean);
  const strength = f32x4.splat(damping);

  for (let at: usize = 0; at < 4 * count; at += 16) {
    // The four planes of shaders/sources/octave.wgsl: each has a value, and slopes along x and z.
    let k0: v128, k1: v128, k2: v128, k3: v128;
    let x0: v128, x1: v128, x2: v128, x3: v128;
    let z0: v128, z1: v128, z2: v128, z3: v128;
    const across = cellsX + at;
    const down = cellsZ + at;
    const a = table + CELL * (load<usize>(across) + columns * load<usize>(down));
    const sameX = i32x4.eq(v128.load(across), v128.load32_splat(across));
    if (i32x4.all_true(v128.and(sameX, i32x4.eq(v128.load(down), v128.load32_splat(down))))) {
      k0 = v128.load32_splat(a);
      k1 = v128.load32_splat(a, 4);
      k2 = v128.load32_splat(a, 8);
      k3 = v128.load32_splat(a, 12);
      x0 = v128.load32_splat(a, 16);
      x1 = v128.load32_splat(a, 20);
      x2 = v128.load32_splat(a, 24);
      x3 = v128.load32_splat(a, 28);
      z0 = v128.load32_splat(a, 32);
      z1 = v128.load32_splat(a, 36);
      z2 = v128.load32_splat(a, 40);
      z3 = v128.load32_splat(a, 44);
    } else {
      const b = table + CELL * (load<usize>(across, 4) + columns * load<usize>(down, 4));
      const c = table + CELL * (load<usize>(across, 8) + columns * load<usize>(down, 8));
      const d = table + CELL * (load<usize>(across, 12) + columns * load<usize>(down, 12));
      k0 = lows(front(a, b), front(c, d));
      k1 = highs(front(a, b), front(c, d));
      k2 = lows(back(a, b), back(c, d));
      k3 = highs(back(a, b), back(c, d));
      x0 = lows(front(a + 16, b + 16), front(c + 16, d + 16));
      x1 = highs(front(a + 16, b + 16), front(c + 16, d + 16));
      x2 = lows(back(a + 16, b + 16), back(c + 16, d + 16));
      x3 = highs(back(a + 16, b + 16), back(c + 16, d + 16));
      z0 = lows(front(a + 32, b + 32), front(c + 32, d + 32));
      z1 = highs(front(a + 32, b + 32), front(c + 32, d + 32));
      z2 = lows(back(a + 32, b + 32), back(c + 32, d + 32));
      z3 = highs(back(a + 32, b + 32), back(c + 32, d + 32));
    }

    const x = v128.load(middlesX + at);
    const z = v128.load(middlesZ + at);
    const xx = f32x4.mul(x, x);
    const zz = f32x4.mul(z, z);
    const p = f32x4.mul(x, plus(e1, xx, plus(e3, xx, e5)));
    const q = f32x4.mul(z, plus(e1, zz, plus(e3, zz, e5)));
    k0 = plus(plus(k0, x0, x), z0, z);
    k1 = plus(plus(k1, x1, x), z1, z);
    k2 = plus(plus(k2, x2, x), z2, z);
    k3 = plus(plus(k3, x3, x), z3, z);
    const byP = plus(k1, k3, q);
    const plain = plus(plus(k0, k2, q), byP, p);
    let added = f32x4.mul(scale, fold == 0 ? plain : f32x4.sub(f32x4.abs(plain), means));

    if (damping > 0) {
      const alongX = plus(plus(plus(x0, x2, q), plus(x1, x3, q), p), plus(e1, xx, plus(r3, xx, r5)), byP);
      const alongZ = plus(plus(plus(z0, z2, q), plus(z1, z3, q), p), plus(e1, zz, plus(r3, zz, r5)), plus(k2, k3, p));
      const gain = fold == 0 ? one : f32x4.add(plain, plain);
      const soFarX = v128.load(slopesX + at);
      const soFarZ = v128.load(slopesZ + at);
      added = f32x4.div(added, plus(one, strength, plus(f32x4.mul(soFarX, soFarX), soFarZ, soFarZ)));
      v128.store(slopesX + at, plus(soFarX, gain, alongX));
      v128.store(slopesZ + at, plus(soFarZ, gain, alongZ));
    }
    const to = sums + 2 * at;
    v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(added)));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.promote_low_f32x4(highs(added, added))), 16);
  }
}
