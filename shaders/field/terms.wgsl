// The field as the GPU sees it. src/gpu/term-table.ts writes these buffers.
#include "field/axis"

struct Noise {
  kind: u32,   // KIND_wave, KIND_cone, or KIND_ and a noise's name
  key: u32,    // a hash key, or the start of a table in `permutations`
  cubic: u32,  // 1 for the cubic ease, 0 for the quintic
  sloped: u32, // 1 where corners carry gradients
}

// What the gate weighs. On a grid the CPU has done that, and `left` is what it left out.
struct Strength {
  amplitude: f32,
  left: f32,
  band: f32,   // the wavelength to judge by, in index steps
}

// A wave's angle is the sum of its x and z. An octave samples (x, y, z), and time moves its y.
struct Term {
  steps: Steps,     // of x per index x, z per index z, x per index z, and z per index x
  origin: Places,   // x, y and z, and then the step of y per index y
  noise: Noise,
  meanMagnitude: vec4f,
  strength: Strength,
  fold: f32,        // 1 billows, −1 makes ridges
  restY: f32,
  stepY: f32,
}

// Terms warp..first move the point. The layer is (the sum of first..end) × (middle + the term of end..maskEnd).
struct Layer {
  warp: u32,
  first: u32,
  end: u32,
  maskEnd: u32,
  middle: f32,
  damping: f32,
  threshold: f32,
  softness: f32,    // 0 for a mask with no step
}

struct Curve {
  @size(16) terraces: Strength,
  terraceStep: f32,
  knotCount: u32,
  @align(16) knots: array<vec4f, 16>, // from, to and slope
}

@group(0) @binding(0) var<storage> terms: array<Term>;
@group(0) @binding(1) var<uniform> layers: array<Layer, 129>;
@group(0) @binding(2) var<storage> permutations: array<u32>;
@group(0) @binding(3) var<uniform> curve: Curve;

// The x of a separable term at four columns.
fn alongX(term: Term, columns: vec4u) -> Places {
  let steps = Steps(term.steps.cell.xxxx, term.steps.fraction.xxxx, term.steps.rest.xxxx, vec4f());
  return addPlaces(Places(term.origin.cell.xxxx, term.origin.fraction.xxxx), advance(steps, columns));
}

// Its z at four rows.
fn alongZ(term: Term, rows: vec4u) -> Places {
  let steps = Steps(term.steps.cell.yyyy, term.steps.fraction.yyyy, term.steps.rest.yyyy, vec4f());
  return addPlaces(Places(term.origin.cell.zzzz, term.origin.fraction.zzzz), advance(steps, rows));
}
