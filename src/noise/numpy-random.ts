const PCG_MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;

/** numpy's SeedSequence hash, whose constant moves on with each word. */
function runningHash(constant: number, multiplier: number): (word: number) => number {
  return (word) => {
    const keyed = word ^ constant;
    constant = Math.imul(constant, multiplier);
    const product = Math.imul(keyed, constant);
    return (product ^ (product >>> 16)) >>> 0;
  };
}

/** The four 32-bit words of entropy that numpy's SeedSequence draws from a seed. */
export function seedPool(seed: number): number[] {
  const hash = runningHash(0x43b0d7e5, 0x931e8875);
  const pool = [seed % 2 ** 32, Math.floor(seed / 2 ** 32), 0, 0].map(hash);
  for (let from = 0; from < 4; from++) {
    for (let to = 0; to < 4; to++) {
      if (to === from) continue;
      const mixed = Math.imul(0xca01f9dd, pool[to]) - Math.imul(0x4973f715, hash(pool[from]));
      pool[to] = (mixed ^ (mixed >>> 16)) >>> 0;
    }
  }
  return pool;
}

/** Draws exactly what `numpy.random.default_rng(seed)` draws (PCG64), so that a seed means the same here as there. */
export class NumpyRandom {
  state = 0n;
  readonly increment: bigint;
  #spareHalf: number | undefined;

  constructor(seed: number) {
    const pool = seedPool(seed);
    const halves = [...pool, ...pool].map(runningHash(0x8b51f9dd, 0x58f38ded)).map(BigInt);
    const wide = (at: number): bigint =>
      (halves[at + 1] << 96n) | (halves[at] << 64n) | (halves[at + 3] << 32n) | halves[at + 2];
    this.increment = BigInt.asUintN(128, 2n * wide(4) + 1n);
    this.#advance();
    this.state += wide(0);
    this.#advance();
  }

  uint64(): bigint {
    this.#advance();
    const folded = BigInt.asUintN(64, this.state ^ (this.state >> 64n));
    const turn = this.state >> 122n;
    return BigInt.asUintN(64, (folded >> turn) | (folded << (64n - turn)));
  }

  uniform(low = 0, high = 1): number {
    return low + (high - low) * (Number(this.uint64() >> 11n) * 2 ** -53);
  }

  /** An integer from 0 to `count` − 1, by Lemire's method. */
  integer(count: number): number {
    for (;;) {
      const product = BigInt(this.#uint32()) * BigInt(count);
      if (Number(BigInt.asUintN(32, product)) >= 2 ** 32 % count) return Number(product >> 32n);
    }
  }

  sign(): number {
    return 2 * this.integer(2) - 1;
  }

  permutation(length: number): number[] {
    const order = Array.from({ length }, (_, index) => index);
    for (let last = length - 1; last > 0; last--) {
      const mask = -1 >>> Math.clz32(last);
      let pick: number;
      do pick = this.#uint32() & mask;
      while (pick > last);
      [order[last], order[pick]] = [order[pick], order[last]];
    }
    return order;
  }

  #advance(): void {
    this.state = BigInt.asUintN(128, this.state * PCG_MULTIPLIER + this.increment);
  }

  #uint32(): number {
    const spare = this.#spareHalf;
    this.#spareHalf = undefined;
    if (spare !== undefined) return spare;
    const bits = this.uint64();
    this.#spareHalf = Number(bits >> 32n);
    return Number(BigInt.asUintN(32, bits));
  }
}
