/**
 * The fire of Sam Lecuyer's post on octaves, as red, green, blue and alpha. `noise` is about −1 to 1, and the flame is
 * brightest where it is lowest.
 */
export function fireColor(noise: number, alphaScale: number, dst: Uint8ClampedArray): void {
  const level = noise + 1.5;
  const red = 255 / (2 * level);
  // The hue stays between red and yellow. Colours round half up, and alpha as the array does, half to even.
  dst[0] = Math.round(red);
  dst[1] = Math.round((red * (15 + 5 * level)) / 60);
  dst[2] = 0;
  dst[3] = level * alphaScale;
}
