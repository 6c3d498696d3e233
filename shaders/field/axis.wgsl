// A term's coordinate is origin + index × step, in cells or turns, in fixed point. The index is a grid's column or
// row, or a mesh's quantised position. Integer arithmetic is exact, so a vertex gets the same bits in any window,
// however far from the origin it lies.

// Four steps at once.
struct Steps {
  cell: vec4u,
  fraction: vec4u, // in 2⁻³²
  rest: vec4f,     // what the fraction leaves over, from 0 to 1
}

struct Places { cell: vec4u, fraction: vec4u }

fn addPlaces(a: Places, b: Places) -> Places {
  let fraction = a.fraction + b.fraction;
  return Places(a.cell + b.cell + vec4u(fraction < a.fraction), fraction);
}

// The upper word of a 64-bit product.
fn productHigh(a: vec4u, b: vec4u) -> vec4u {
  let half = vec4u(16);
  let low = vec4u(0xffff);
  let first = (a & low) * (b >> half) + (((a & low) * (b & low)) >> half);
  let second = (a >> half) * (b & low) + (first & low);
  return (a >> half) * (b >> half) + (first >> half) + (second >> half);
}

fn advance(steps: Steps, index: vec4u) -> Places {
  let product = Places(index * steps.cell + productHigh(index, steps.fraction), index * steps.fraction);
  return addPlaces(product, Places(vec4u(), vec4u(vec4f(index) * steps.rest)));
}

// The top 24 bits, which float32 holds exactly. The result is never 1.
fn toUnit(fraction: vec4u) -> vec4f {
  return vec4f(fraction & vec4u(0xffffff00)) * 0x1p-32;
}
