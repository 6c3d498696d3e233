// AssemblyScript: an octave at four points at a time, from the table of src/sources/octave/table.ts. table-twin.ts there
// has the same sums in JavaScript. Both round in the same order, so they give the same bits.

/** Bytes for each point of the table: a value, an x slope, a z slope and a gap. */
const POINT: usize = 16;

/** Added to a float64 from 0 to 2²⁰, this leaves the fraction in the low word and the cell in the high word's end. */
const SPLIT: f64 = 1048576;

function coordinate(x: v128, z: v128, byX: v128, byZ: v128, offset: v128, split: v128): v128 {
  return f64x2.add(f64x2.add(f64x2.add(f64x2.mul(x, byX), f64x2.mul(z, byZ)), offset), split);
}

function fractionOf(first: v128, second: v128): v128 {
  const top = i32x4.shr_u(v128.shuffle<u32>(first, second, 0, 2, 4, 6), 8);
  return f32x4.mul(f32x4.convert_i32x4_s(top), f32x4.splat(1.0 / 16777216));
}

function cellOf(first: v128, second: v128): v128 {
  return v128.and(v128.shuffle<u32>(first, second, 1, 3, 5, 7), i32x4.splat(0xfffff));
}

/** a + b · c */
function plus(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

function lerp(from: v128, to: v128, weight: v128): v128 {
  return plus(from, f32x4.sub(to, from), weight);
}

/** The first two numbers of two points of the table, interleaved. */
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
 * `count` is a multiple of 4, and the next six are addresses. Places and sums are float64, and the slopes float32.
 * The table has `columns` points in a row, and starts at the cell (`firstX`, `firstZ`).
 */
export function addOctave(
  count: usize,
  xs: usize,
  zs: usize,
  sums: usize,
  slopesX: usize,
  slopesZ: usize,
  table: usize,
  columns: usize,
  xByX: f64,
  xByZ: f64,
  offsetX: f64,
  firstX: f64,
  zByX: f64,
  zByZ: f64,
  offsetZ: f64,
  firstZ: f64,
  amplitude: f32,
  fold: f32,
  mean: f32,
  damping: f32,
  cubic: i32,
): void {
  const one = f32x4.splat(1);
  const half = f32x4.splat(0.5);
  // An ease is ½ + u(e₁ + e₃u² + e₅u⁴) about the cell's middle, and its slope b(r₁ + r₂b) for b = f(1 − f).
  const e1 = f32x4.splat(cubic ? 1.5 : 1.875);
  const e3 = f32x4.splat(cubic ? -2 : -5);
  const e5 = f32x4.splat(cubic ? 0 : 6);
  const r1 = f32x4.splat(cubic ? 6 : 0);
  const r2 = f32x4.splat(cubic ? 0 : 30);
  const scale = f32x4.splat(fold == 0 ? amplitude : fold * amplitude);
  const means = f32x4.splat(mean);
  const strength = f32x4.splat(damping);
  const xx = f64x2.splat(xByX);
  const xz = f64x2.splat(xByZ);
  const x0 = f64x2.splat(offsetX);
  const splitX = f64x2.splat(SPLIT - firstX);
  const zx = f64x2.splat(zByX);
  const zz = f64x2.splat(zByZ);
  const z0 = f64x2.splat(offsetZ);
  const splitZ = f64x2.splat(SPLIT - firstZ);
  const perRow = i32x4.splat(i32(columns));
  const row = columns * POINT;

  for (let at: usize = 0; at < 4 * count; at += 16) {
    const xa = v128.load(xs + 2 * at);
    const xb = v128.load(xs + 2 * at, 16);
    const za = v128.load(zs + 2 * at);
    const zb = v128.load(zs + 2 * at, 16);
    const ua = coordinate(xa, za, xx, xz, x0, splitX);
    const ub = coordinate(xb, zb, xx, xz, x0, splitX);
    const wa = coordinate(xa, za, zx, zz, z0, splitZ);
    const wb = coordinate(xb, zb, zx, zz, z0, splitZ);
    const fx = fractionOf(ua, ub);
    const fz = fractionOf(wa, wb);
    const cells = i32x4.add(cellOf(ua, ub), i32x4.mul(cellOf(wa, wb), perRow));

    // The corners a, b, c and d run x fastest. Each has a value, and slopes along x and z.
    let a: v128, ax: v128, az: v128, b: v128, bx: v128, bz: v128;
    let c: v128, cx: v128, cz: v128, d: v128, dx: v128, dz: v128;
    const p = table + POINT * usize(i32x4.extract_lane(cells, 0));
    if (i32x4.all_true(i32x4.eq(cells, v128.shuffle<u32>(cells, cells, 0, 0, 0, 0)))) {
      a = v128.load32_splat(p);
      ax = v128.load32_splat(p, 4);
      az = v128.load32_splat(p, 8);
      b = v128.load32_splat(p, 16);
      bx = v128.load32_splat(p, 20);
      bz = v128.load32_splat(p, 24);
      c = v128.load32_splat(p + row);
      cx = v128.load32_splat(p + row, 4);
      cz = v128.load32_splat(p + row, 8);
      d = v128.load32_splat(p + row, 16);
      dx = v128.load32_splat(p + row, 20);
      dz = v128.load32_splat(p + row, 24);
    } else {
      const q = table + POINT * usize(i32x4.extract_lane(cells, 1));
      const r = table + POINT * usize(i32x4.extract_lane(cells, 2));
      const s = table + POINT * usize(i32x4.extract_lane(cells, 3));
      const far = row + POINT;
      a = lows(front(p, q), front(r, s));
      ax = highs(front(p, q), front(r, s));
      az = lows(back(p, q), back(r, s));
      b = lows(front(p + POINT, q + POINT), front(r + POINT, s + POINT));
      bx = highs(front(p + POINT, q + POINT), front(r + POINT, s + POINT));
      bz = lows(back(p + POINT, q + POINT), back(r + POINT, s + POINT));
      c = lows(front(p + row, q + row), front(r + row, s + row));
      cx = highs(front(p + row, q + row), front(r + row, s + row));
      cz = lows(back(p + row, q + row), back(r + row, s + row));
      d = lows(front(p + far, q + far), front(r + far, s + far));
      dx = highs(front(p + far, q + far), front(r + far, s + far));
      dz = lows(back(p + far, q + far), back(r + far, s + far));
    }

    const gx = f32x4.sub(fx, one);
    const gz = f32x4.sub(fz, one);
    const mx = f32x4.sub(fx, half);
    const mz = f32x4.sub(fz, half);
    const sx = f32x4.mul(mx, mx);
    const sz = f32x4.mul(mz, mz);
    const ex = plus(half, mx, plus(e1, sx, plus(e3, sx, e5)));
    const ez = plus(half, mz, plus(e1, sz, plus(e3, sz, e5)));
    a = plus(plus(a, ax, fx), az, fz);
    b = plus(plus(b, bx, gx), bz, fz);
    c = plus(plus(c, cx, fx), cz, gz);
    d = plus(plus(d, dx, gx), dz, gz);
    const near = lerp(a, b, ex);
    const beyond = lerp(c, d, ex);
    const plain = lerp(near, beyond, ez);
    let added = f32x4.mul(scale, fold == 0 ? plain : f32x4.sub(f32x4.abs(plain), means));

    if (damping > 0) {
      const bumpX = f32x4.mul(fx, gx);
      const bumpZ = f32x4.mul(fz, gz);
      const rateX = f32x4.mul(bumpX, f32x4.sub(f32x4.mul(r2, bumpX), r1));
      const rateZ = f32x4.mul(bumpZ, f32x4.sub(f32x4.mul(r2, bumpZ), r1));
      const stepX = lerp(f32x4.sub(b, a), f32x4.sub(d, c), ez);
      const alongX = plus(lerp(lerp(ax, bx, ex), lerp(cx, dx, ex), ez), rateX, stepX);
      const alongZ = plus(lerp(lerp(az, bz, ex), lerp(cz, dz, ex), ez), rateZ, f32x4.sub(beyond, near));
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
