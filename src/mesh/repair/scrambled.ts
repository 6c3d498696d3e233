/** A quick hash of 32 bits. Sums of these cancel only where the same values were added and taken away. */
export function scrambled(value: number): number {
  const mixed = Math.imul(value + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}
