// AssemblyScript: the inner loop of the CPU's separable path, two columns at a time. src/cpu/term-sum.ts has the same
// sum in JavaScript. Both add in the same order, so they give the same bits.

/** Bytes in a float64. */
const NUMBER: usize = 8;

function weightAt(index: usize): v128 {
  return v128.load64_splat(index * NUMBER);
}

/** The weighted sum of the two columns at `address` and of those one row on. */
function pair(weight: v128, nextWeight: v128, address: usize, rowBytes: usize): v128 {
  return f64x2.add(f64x2.mul(weight, v128.load(address)), f64x2.mul(nextWeight, v128.load(address + rowBytes)));
}

/** Adds eight weighted rows to the row at `sum`. Places and lengths count float64s, and `stride` is even. */
export function addProducts(sum: usize, weights: usize, rows: usize, stride: usize): void {
  const w0 = weightAt(weights);
  const w1 = weightAt(weights + 1);
  const w2 = weightAt(weights + 2);
  const w3 = weightAt(weights + 3);
  const w4 = weightAt(weights + 4);
  const w5 = weightAt(weights + 5);
  const w6 = weightAt(weights + 6);
  const w7 = weightAt(weights + 7);
  const row = stride * NUMBER;
  const end = sum * NUMBER + row;
  for (let to = sum * NUMBER, from = rows * NUMBER; to < end; to += 2 * NUMBER, from += 2 * NUMBER) {
    const low = f64x2.add(pair(w0, w1, from, row), pair(w2, w3, from + 2 * row, row));
    const high = f64x2.add(pair(w4, w5, from + 4 * row, row), pair(w6, w7, from + 6 * row, row));
    v128.store(to, f64x2.add(v128.load(to), f64x2.add(low, high)));
  }
}
