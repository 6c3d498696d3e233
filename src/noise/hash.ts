// Integer hashing for the lattice noises and for seeds. shaders/noise/hash.wgsl is the GPU's twin.

const WORD = 2 ** 32;

/** A bijection on 32-bit words. The constants are those of Chris Wellons' lowbias32. */
function stir(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  return Math.imul(word ^ (word >>> 15), 0x846ca68b);
}

/** The same, with low bits as good as the high ones. */
function scramble(word: number): number {
  const stirred = stir(word);
  return stirred ^ (stirred >>> 16);
}

/** A 32-bit key from a 53-bit seed. The salt enters first, so two seeds that collide under one salt differ under others. */
export function seedKey(seed: number, salt: number): number {
  const low = scramble(scramble(salt + 0x9e3779b9) ^ (seed % WORD));
  return scramble(low + Math.floor(seed / WORD)) >>> 0;
}

/** A new 53-bit seed, unrelated to `seed` and to those of other indices. */
export function deriveSeed(seed: number, index: number): number {
  return (seedKey(seed, ~(2 * index)) >>> 11) * WORD + seedKey(seed, ~(2 * index + 1));
}

/**
 * Hash of a lattice point, as a signed word whose high bits are the best. Each axis is stirred in before the next, since
 * a plain sum or xor of products would repeat or mirror the pattern.
 */
export function hashPoint(key: number, x: number, y: number, z: number): number {
  const line = stir(key ^ Math.imul(y, 0xd8163841)) ^ z;
  // A quadratic with an even leading and an odd linear coefficient permutes the words, and is unlike any shift of itself.
  const row = Math.imul(line, Math.imul(line, 0x9e3779ba) + 0xcb1ab31f);
  return stir((row + Math.imul(x, 0x8da6b343)) | 0);
}
