// A term's coordinate along a grid axis, in fixed point: origin + index × step, counted in cells or turns.
// Integer arithmetic is exact, so a vertex gets the same bits in any window, however far from the origin it lies.
struct Axis {
  cell: u32,
  fraction: u32,     // in 2⁻³²
  stepCell: u32,
  stepFraction: u32, // in 2⁻³²
  stepRest: f32,     // what stepFraction leaves over, from 0 to 1
  step: f32,         // the whole step, rounded
}

struct Places { cell: vec4u, fraction: vec4u }

// The upper word of a 64-bit product.
fn productHigh(a: vec4u, b: u32) -> vec4u {
  let half = vec4u(16);
  let aLow = a & vec4u(0xffff);
  let aHigh = a >> half;
  let first = aLow * (b >> 16) + ((aLow * (b & 0xffff)) >> half);
  let second = aHigh * (b & 0xffff) + (first & vec4u(0xffff));
  return aHigh * (b >> 16) + (first >> half) + (second >> half);
}

fn locate(axis: Axis, index: vec4u) -> Places {
  let product = index * axis.stepFraction;
  let refined = product + vec4u(vec4f(index) * axis.stepRest);
  let fraction = refined + axis.fraction;
  let carry = vec4u(refined < product) + vec4u(fraction < refined);
  return Places(axis.cell + index * axis.stepCell + productHigh(index, axis.stepFraction) + carry, fraction);
}

// The top 24 bits, which float32 holds exactly. The result is never 1.
fn toUnit(fraction: vec4u) -> vec4f {
  return vec4f(fraction & vec4u(0xffffff00)) * 0x1p-32;
}
