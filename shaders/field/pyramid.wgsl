// The twin of src/sources/raster/sampling.ts. src/gpu/samples.ts writes the texture and a pyramid's description.
#include "field/frame"

@group(0) @binding(4) var samples: texture_2d_array<f32>;

// In the order of BEYONDS.
const MIRROR = 1u;
const REPEAT = 2u;
const ZERO = 3u;

const WHOLE_CELLS = 3.414213562;

fn sampleAt(index: u32) -> f32 {
  let row = index / SAMPLES_SIDE;
  return textureLoad(samples, vec2u(index % SAMPLES_SIDE, row % SAMPLES_SIDE), row / SAMPLES_SIDE, 0).x;
}

// The four samples around a cell along one axis, with their weights and those of the slope.
struct Taps { index: vec4u, weights: vec4f, slopes: vec4f }

fn tapsAt(cell: i32, t: f32, count: i32, cells: i32, beyond: u32) -> Taps {
  var index = cell + vec4i(-1, 0, 1, 2);
  let kept = vec4f(vec4<bool>(beyond != ZERO) | ((index >= vec4i()) & (index < vec4i(count))));
  if (beyond == MIRROR || beyond == REPEAT) {
    let period = select(cells, 2 * cells, beyond == MIRROR);
    let wrapped = vec4i(modulo(index.xy, vec2i(period)), modulo(index.zw, vec2i(period)));
    let folded = select(wrapped, min(wrapped, period - wrapped), beyond == MIRROR);
    index = select(folded, index, (index >= vec4i()) & (index < vec4i(count)));
  }
  let cubic = cubicAt(t);
  return Taps(vec4u(clamp(index, vec4i(), vec4i(count - 1))), kept * cubic[0], kept * cubic[1]);
}

fn pairAt(at: u32) -> vec2i { return vec2i(i32(lookups[at]), i32(lookups[at + 1])); }

// The slopes per finest cell, and the value.
fn pyramidLevelAt(pyramid: u32, level: u32, cell: vec2i, fraction: vec2f) -> vec3f {
  let own = pyramid + 2 + 5 * level;
  let count = pairAt(own + 1);
  let cells = pairAt(own + 3);
  let finest = pairAt(pyramid + 5);
  // A level's cells are a little less than 2^level of the finest. Only that little is left to float32.
  let shift = vec2u(level);
  let gained = (vec2f(cell) + fraction) * vec2f((cells << shift) - finest) / vec2f(finest);
  let rest = (vec2f(cell & vec2i(i32(1u << level) - 1)) + fraction + gained) / f32(1u << level);
  let whole = (cell >> shift) + vec2i(floor(rest));
  let across = tapsAt(whole.x, fract(rest.x), count.x, cells.x, lookups[pyramid]);
  let down = tapsAt(whole.y, fract(rest.y), count.y, cells.y, lookups[pyramid]);
  let starts = lookups[own] + down.index * u32(count.x);
  var found: vec3f;
  for (var row = 0; row < 4; row++) {
    let index = starts[row] + across.index;
    let line = vec4f(sampleAt(index.x), sampleAt(index.y), sampleAt(index.z), sampleAt(index.w));
    let value = dot(line, across.weights);
    found += vec3f(dot(line, across.slopes) * down.weights[row], value * down.slopes[row], value * down.weights[row]);
  }
  return vec3f(found.xy * vec2f(cells) / vec2f(finest), found.z);
}

// The same with no wavelength much under `whole` of the finest cells.
fn pyramidAt(pyramid: u32, given: vec2i, fraction: vec2f, whole: f32) -> vec3f {
  let finest = pairAt(pyramid + 5);
  var cell = clamp(given, -4 * finest - 4, 4 * finest + 4);
  if (lookups[pyramid] == MIRROR || lookups[pyramid] == REPEAT) { cell = modulo(given, 2 * finest); }
  let octaves = min(f32(lookups[pyramid + 1] - 1), log2(max(1, whole / WHOLE_CELLS)));
  let share = saturate(2 * (fract(octaves) - 1e-3));
  var found: vec3f;
  for (var next = u32(share == 1); next <= u32(share > 0); next++) {
    found += pyramidLevelAt(pyramid, u32(octaves) + next, cell, fraction) * select(1 - share, share, next == 1);
  }
  return found;
}
