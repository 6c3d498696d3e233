// The direct kernel: one term at one point. Results are (∂/∂x, ∂/∂y, ∂/∂z, value).
#include "field/sine"
#include "noise/lattice"

// The gradient is per cell.
fn octaveAt(noise: Noise, cell: vec3u, fraction: vec3f) -> vec4f {
  const STEP_X = vec4u(0, 1, 0, 1);
  const STEP_Z = vec4u(0, 0, 1, 1);
  let below = corners(noise, cell.x + STEP_X, cell.y, cell.z + STEP_Z);
  let above = corners(noise, cell.x + STEP_X, cell.y + 1, cell.z + STEP_Z);
  let x = fraction.x - vec4f(STEP_X);
  let z = fraction.z - vec4f(STEP_Z);
  let low = below.value + below.dx * x + below.dy * fraction.y + below.dz * z;
  let high = above.value + above.dx * x + above.dy * (fraction.y - 1) + above.dz * z;

  let eased = ease(noise, fraction.xyzz);
  let rate = easeSlope(noise, fraction.xyzz);
  let alongX = vec2f(1 - eased.x, eased.x).xyxy;
  let alongZ = vec2f(1 - eased.z, eased.z).xxyy;
  let weights = alongX * alongZ;
  let values = mix(low, high, eased.y);
  return vec4f(
    dot(weights, mix(below.dx, above.dx, eased.y)) + rate.x * dot(values, alongZ * vec4f(-1, 1, -1, 1)),
    dot(weights, mix(below.dy, above.dy, eased.y)) + rate.y * dot(weights, high - low),
    dot(weights, mix(below.dz, above.dz, eased.y)) + rate.z * dot(values, alongX * vec4f(-1, -1, 1, 1)),
    dot(weights, values),
  );
}

// The gradient is per turn.
fn waveAt(angle: u32) -> vec4f {
  let pair = sine(angle + vec4u(0, QUARTER_TURN, 0, 0));
  return vec4f(TAU * pair.y, 0, TAU * pair.y, pair.x);
}

// A term at unit amplitude, `shift` grid steps from the vertex `index`. The gradient is per grid step.
fn termAt(term: Term, index: vec2u, shift: vec2f) -> vec4f {
  let x = locate(term.x, vec4u(index.x));
  let z = locate(term.z, vec4u(index.y));
  let step = vec2f(term.x.step, term.z.step);
  let moved = shift * step;
  let place = toUnit(vec4u(x.fraction.x, z.fraction.x, 0, 0)).xy + moved;
  let cell = vec2u(x.cell.x, z.cell.x) + bitcast<vec2u>(vec2i(floor(place)));
  let fraction = place - floor(place);
  var found: vec4f;
  if (term.noise.kind == KIND_wave) {
    found = waveAt(x.fraction.x + z.fraction.x + (u32(fract(moved.x + moved.y) * 0x1p24) << 8));
  } else {
    found = octaveAt(term.noise, vec3u(cell.x, term.yCell, cell.y), vec3f(fraction.x, term.yFraction, fraction.y));
  }
  return found * vec4f(step.x, 0, step.y, 1);
}
