// The field as the GPU sees it. src/gpu/term-table.ts writes these buffers.
#include "field/axis"

struct Noise {
  kind: u32,   // KIND_wave, or KIND_ and a noise's name
  key: u32,    // a hash key, or the start of a table in `permutations`
  cubic: u32,  // 1 for the cubic ease, 0 for the quintic
  sloped: u32, // 1 where corners carry gradients
}

// A wave's angle is the sum of its two axes. An octave samples (x, y, z), where y is time.
struct Term {
  x: Axis,
  z: Axis,
  yCell: u32,
  yFraction: f32,
  noise: Noise,
  amplitude: f32,
  detail: f32,     // further amplitude, for shading, where a pixel can resolve it
}

// (The sum of terms first..end) × (middle + the sum of terms end..maskEnd).
struct Layer { first: u32, end: u32, maskEnd: u32, middle: f32 }

@group(0) @binding(0) var<storage> terms: array<Term>;
@group(0) @binding(1) var<storage> layers: array<Layer>;
@group(0) @binding(2) var<storage> permutations: array<u32>;
