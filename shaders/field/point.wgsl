// The direct kernel: one term at one point. Results are (∂/∂x, ∂/∂y, ∂/∂z, value).
#include "field/sine"
#include "noise/lattice"

// The gradient is per cell.
fn octaveAt(noise: Noise, cell: vec3u, fraction: vec3f) -> vec4f {
  const STEP_X = vec4u(0, 1, 0, 1);
  const STEP_Z = vec4u(0, 0, 1, 1);
  let below = corners(noise, cell.x + STEP_X, cell.y, cell.z + STEP_Z);
  let above = corners(noise, cell.x + STEP_X, cell.y + 1, cell.z + STEP_Z);
  let eased = ease(noise, fraction.xyzz);
  let alongX = vec2f(1 - eased.x, eased.x).xyxy;
  let alongZ = vec2f(1 - eased.z, eased.z).xxyy;
  let weights = alongX * alongZ;
#if sloped
  let x = fraction.x - vec4f(STEP_X);
  let z = fraction.z - vec4f(STEP_Z);
  let low = below.value + below.dx * x + below.dy * fraction.y + below.dz * z;
  let high = above.value + above.dx * x + above.dy * (fraction.y - 1) + above.dz * z;
  let own = weights * mat3x4f(mix(below.dx, above.dx, eased.y), mix(below.dy, above.dy, eased.y), mix(below.dz, above.dz, eased.y));
#else
  let low = below.value;
  let high = above.value;
  let own = vec3f();
#endif
  let values = mix(low, high, eased.y);
  let steps = vec3f(dot(values.yw - values.xz, alongZ.xz), dot(weights, high - low), dot(values.zw - values.xy, alongX.xy));
  return vec4f(own + easeSlope(noise, fraction.xyzz).xyz * steps, dot(weights, values));
}

// The gradient is per turn.
fn waveAt(angle: u32) -> vec4f {
  let pair = sine(angle + vec4u(0, QUARTER_TURN, 0, 0));
  return vec4f(TAU * pair.y, 0, TAU * pair.y, pair.x);
}

// A term's x, y and z at an index.
fn placeOf(at: u32, index: vec3u) -> Places {
  let term = &terms[at];
  let origin = (*term).origin;
  // A caller whose index is always 0 thus loads no steps.
  if (all(index == vec3u())) { return origin; }
  let parts = advance(Steps((*term).steps.cell, (*term).steps.fraction, (*term).steps.rest, vec4f()), index.xzzx);
  var place = addPlaces(origin, Places(parts.cell.xxyy * vec4u(1, 0, 1, 0), parts.fraction.xxyy * vec4u(1, 0, 1, 0)));
  place = addPlaces(place, Places(parts.cell.zzww * vec4u(1, 0, 1, 0), parts.fraction.zzww * vec4u(1, 0, 1, 0)));
#if space
  let stepY = Steps(origin.cell.wwww, origin.fraction.wwww, vec4f((*term).restY), vec4f());
  place = addPlaces(place, advance(stepY, vec4u(0, index.y, 0, 0)));
#endif
  return place;
}

struct Sample {
  found: vec4f,   // at unit amplitude, with the gradient per index step
  damping: vec2f, // the slope per cell with which an octave damps finer ones
}

// A term at `shift` steps from an index. It is read part by part, since a software adapter loads all of a struct.
fn termAt(at: u32, index: vec3u, shift: vec3f) -> Sample {
  let term = &terms[at];
  let exact = placeOf(at, index);
  let step = (*term).steps.whole;
  let stepY = (*term).stepY;
  let noise = (*term).noise;
  let fold = (*term).fold;
  let moved = vec3f(dot(step.xz, shift.xz), stepY * shift.y, dot(step.wy, shift.xz));
  // Whole cells are split off first, so that a long shift rounds no more than it must.
  let place = toUnit(exact.fraction).xyz + (moved - floor(moved));
  let cell = exact.cell.xyz + bitcast<vec3u>(vec3i(floor(moved) + floor(place)));
  let fraction = place - floor(place);

  var found: vec4f;
  var damping: vec2f;
  if (noise.kind == KIND_wave) {
    found = waveAt(exact.fraction.x + exact.fraction.z + u32(fract(moved.x + moved.z) * 0x1p24) * 0x100);
  } else {
    found = octaveAt(noise, cell, fraction);
    damping = found.xz;
  }
  if (noise.kind == KIND_cone) {
    let away = vec2f(bitcast<vec2i>(cell.xz)) + fraction.xz;
    let distance = length(away);
    found = vec4f(-vec3f(away.x, 0, away.y) / max(distance, 1e-6), 1 - distance);
  }
  if (fold != 0) {
    let u = 4 * fraction.y * (1 - fraction.y);
    let mean = dot((*term).meanMagnitude, vec4f(1, u * u * vec3f(1, u, u * u)));
    damping *= 2 * found.w;
    found = fold * (sign(found.w) * found - vec4f(0, 0, 0, mean));
  }
  return Sample(vec4f(dot(step.xw, found.xz), stepY * found.y, dot(step.zy, found.xz), found.w), damping);
}
