// AssemblyScript: a wave at two points at a time. src/sources/wave.ts has the same sum in JavaScript, in the same order.

/** a + b · c */
function plus(a: v128, b: v128, c: v128): v128 {
  return f64x2.add(a, f64x2.mul(b, c));
}

/**
 * Adds the cosine of x · `alongX` + z · `alongZ` + `start` turns, as an odd polynomial with these factors in the distance
 * from the nearest zero. The arrays are addresses of float64s, and `count` is even.
 */
export function addWave(
  count: usize,
  xs: usize,
  zs: usize,
  sums: usize,
  alongX: f64,
  alongZ: f64,
  start: f64,
  factor1: f64,
  factor3: f64,
  factor5: f64,
  factor7: f64,
  factor9: f64,
): void {
  const byX = f64x2.splat(alongX);
  const byZ = f64x2.splat(alongZ);
  const starts = f64x2.splat(start);
  const quarter = f64x2.splat(0.25);
  const c1 = f64x2.splat(factor1);
  const c3 = f64x2.splat(factor3);
  const c5 = f64x2.splat(factor5);
  const c7 = f64x2.splat(factor7);
  const c9 = f64x2.splat(factor9);
  for (let at: usize = 0; at < 8 * count; at += 16) {
    const turns = plus(plus(starts, v128.load(xs + at), byX), v128.load(zs + at), byZ);
    const x = f64x2.sub(quarter, f64x2.abs(f64x2.sub(turns, f64x2.nearest(turns))));
    const s = f64x2.mul(x, x);
    const odd = plus(c1, s, plus(c3, s, plus(c5, s, plus(c7, s, c9))));
    v128.store(sums + at, plus(v128.load(sums + at), x, odd));
  }
}
