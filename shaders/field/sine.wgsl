// WGSL promises its own sin only to 2⁻¹¹, which is 50 times our tolerance.

const QUARTER_TURN = 0x40000000u;
const TAU = 6.283185307179586;

// The sine of an angle in 2⁻³² turns. The angle is folded into ± a quarter turn exactly, in integers, and there
// the Taylor series to degree 11 is within 6e-8.
fn sine(angle: vec4u) -> vec4f {
  let mirrored = angle + QUARTER_TURN >= vec4u(2 * QUARTER_TURN);
  let x = vec4f(bitcast<vec4i>(select(angle, 2 * QUARTER_TURN - angle, mirrored))) * (TAU * 0x1p-32);
  let s = x * x;
  let tail = 1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800)));
  return x + x * s * (-1.0 / 6 + s * tail);
}
