#include "field/terms"

// Both eases are written about the cell's middle, where float32 loses less than in powers of the fraction.
fn ease(noise: Noise, fraction: vec4f) -> vec4f {
  let u = fraction - 0.5;
  let s = u * u;
  return 0.5 + u * select(1.875 + s * (6 * s - 5), 1.5 - 2 * s, noise.cubic != 0);
}

fn easeSlope(noise: Noise, fraction: vec4f) -> vec4f {
  let bump = fraction * (1 - fraction);
  return bump * select(30 * bump, vec4f(6), noise.cubic != 0);
}
