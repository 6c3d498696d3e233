// AssemblyScript: cellular noise at four points at a time, from the table of src/sources/cellular/table.ts. table-twin.ts
// there has the same sums in JavaScript. Both round in the same order, so they give the same bits.

/** Bytes for each feature point in a cell's list: its x and z from the cell's middle, and its squared height. */
const FEATURE: usize = 12;

/** a + b · c */
function plus(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(a, f32x4.mul(b, c));
}

/**
 * Adds the octave to `count` float64 sums, which is a multiple of 4, at the places that `placeAlong` of add-octave.ts
 * wrote. The slopes are float32. The table has `columns` cells in a row, and `table` is where it would hold the cell (0, 0).
 */
export function addCellular(
  count: usize,
  middlesX: usize,
  cellsX: usize,
  middlesZ: usize,
  cellsZ: usize,
  sums: usize,
  slopesX: usize,
  slopesZ: usize,
  table: usize,
  columns: i32,
  amplitude: f32,
  fold: f32,
  scale: f32,
  meanDistance: f32,
  meanMagnitude: f32,
  damping: f32,
  dampingScale: f32,
): void {
  const one = f32x4.splat(1);
  const outside = f32x4.splat(4);
  const amplitudes = f32x4.splat(fold == 0 ? amplitude : fold * amplitude);

  for (let at: usize = 0; at < 4 * count; at += 16) {
    const cells = i32x4.add(v128.load(cellsX + at), i32x4.mul(v128.load(cellsZ + at), i32x4.splat(columns)));
    const z = v128.load(middlesZ + at);
    // Both are squared. Floats above 0 are in the same order as their bits, and integers compare faster.
    let nearest = one;
    let second = one;
    let awayX = f32x4.splat(0);
    let awayZ = awayX;
    // Each round takes the points that share one cell, which is mostly all four. The others are put out of its reach.
    let waiting = 15;
    do {
      const lane = at + 4 * ctz(waiting);
      const cell = load<i32>(cellsX + lane) + columns * load<i32>(cellsZ + lane);
      const inside = i32x4.eq(cells, i32x4.splat(cell));
      waiting &= ~i32x4.bitmask(inside);
      const x = v128.bitselect(v128.load(middlesX + at), outside, inside);
      const end = load<usize>(table + 4 * cell, 4);
      for (let feature = load<usize>(table + 4 * cell); feature < end; feature += FEATURE) {
        const dx = f32x4.sub(x, v128.load32_splat(feature));
        const dz = f32x4.sub(z, v128.load32_splat(feature, 4));
        const squared = plus(plus(v128.load32_splat(feature, 8), dx, dx), dz, dz);
        if (damping > 0) {
          const nearer = i32x4.lt_s(squared, nearest);
          awayX = v128.bitselect(dx, awayX, nearer);
          awayZ = v128.bitselect(dz, awayZ, nearer);
          second = i32x4.min_s(second, i32x4.max_s(nearest, squared));
        }
        nearest = i32x4.min_s(nearest, squared);
      }
    } while (waiting != 0);

    const distance = f32x4.sqrt(nearest);
    const plain = plus(f32x4.splat(-meanDistance), f32x4.splat(scale), distance);
    let added = f32x4.mul(amplitudes, fold == 0 ? plain : f32x4.sub(f32x4.abs(plain), f32x4.splat(meanMagnitude)));

    if (damping > 0) {
      const gain = f32x4.mul(f32x4.splat(dampingScale), f32x4.sub(f32x4.sqrt(second), distance));
      const soFarX = v128.load(slopesX + at);
      const soFarZ = v128.load(slopesZ + at);
      added = f32x4.div(added, plus(one, f32x4.splat(damping), plus(f32x4.mul(soFarX, soFarX), soFarZ, soFarZ)));
      v128.store(slopesX + at, plus(soFarX, gain, awayX));
      v128.store(slopesZ + at, plus(soFarZ, gain, awayZ));
    }
    const to = sums + 2 * at;
    const highs = v128.shuffle<f64>(added, added, 1, 3);
    v128.store(to, f64x2.add(v128.load(to), f64x2.promote_low_f32x4(added)));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.promote_low_f32x4(highs)), 16);
  }
}
