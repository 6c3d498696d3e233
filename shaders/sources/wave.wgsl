// The twin of src/sources/wave.ts. WGSL promises its own sin only to 2⁻¹¹, which is 50 times our tolerance.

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

// The angle is the sum of a point's x and z. Each has lost up to 2⁻²⁴, of which half is put back.
fn angleOf(x: vec4f, z: vec4f) -> vec4u { return vec4u(vec4i(x * 0x1p24) + vec4i(z * 0x1p24) + 1) * 0x100; }

#if pointwise
fn waveAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let pair = sine(angleOf(fraction.xxxx, fraction.zzzz) + vec4u(0, QUARTER_TURN, 0, 0));
  return Sample(vec4f(TAU * pair.y, 0, TAU * pair.y, pair.x), vec2f());
}
#endif

#if tabled
fn waveFour(at: u32, places: FourPlaces, damps: bool) -> FourSamples {
  return FourSamples(sine(angleOf(places.x, places.z)), vec4f(), vec4f());
}
#endif

#if factors
fn waveFactors(term: Term, x: Places, job: Job) {
  storeFactor(0, sine(x.fraction));
  storeFactor(1, sine(x.fraction + QUARTER_TURN));
}
#endif

#if weights
// The sine of x pairs with the cosine of z, and the cosine with the sine.
fn waveWeights(term: Term, upper: Places, lower: Places, product: u32) -> Weights {
  let turn = select(0, QUARTER_TURN, product == 0);
  return Weights(product, mat2x4f(sine(upper.fraction + turn), sine(lower.fraction + turn)));
}
#endif
