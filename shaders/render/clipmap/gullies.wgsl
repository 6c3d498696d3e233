// Far eroded ground has only its coarser levels, and a pixel cannot compute the finer ones. Gullies that run down the
// slope stand in for them, and give way to the real ones as those come into the geometry.
#include "field/layers"
#include "render/clipmap/placement"

// An octave's steepest slope, as a share of the slope that it lies on.
const GULLY_STEEPNESS = 0.75;
const TWO_PI = 6.2831853;

// One stripe a cell, along the fall. Each corner has a phase of its own, so stripes fork and end. It gives the rate
// across them, and then the height.
fn stripesAt(octave: u32, place: vec2f, across: vec2f) -> vec2f {
  let corner = placement.eyeCell >> vec2u(octave);
  let shift = (vec2f(placement.eyeCell - (corner << vec2u(octave))) + placement.eyeWithin + place) / f32(1u << octave);
  // The lattice repeats where `eyeCell` wraps.
  let cell = (corner + bitcast<vec2u>(vec2i(floor(shift)))).xxyy + vec4u(0, 1, 0, 1);
  let wrapped = cell << vec4u(octave);
  let seed = (wrapped.xyxy >> vec4u(octave)) * 0x8da6b343u + (wrapped.zzww >> vec4u(octave)) * 0xd8163841u + octave * 0x9e3779b9u;
  let within = fract(shift);
  let along = (within.x - vec4f(0, 1, 0, 1)) * across.x + (within.y - vec4f(0, 0, 1, 1)) * across.y;
  let phases = TWO_PI * (along + vec4f(((seed ^ (seed >> vec4u(15))) * 0x846ca68bu) >> vec4u(24)) / 256);
  let eased = within * within * (3 - 2 * within);
  let weights = vec4f(1 - eased.x, eased.x, 1 - eased.x, eased.x) * vec4f(vec2f(1 - eased.y), vec2f(eased.y));
  return vec2f(dot(cos(phases), weights), dot(sin(phases), weights) / TWO_PI);
}

// Slopes and then a height, in world units. `level` includes its blend, and `footprint` is in the finest cells.
fn gulliesAt(place: vec2f, slope: vec2f, level: f32, footprint: f32) -> vec3f {
  var sum = vec3f();
  let steepness = min(length(slope), 0.9);
  let longest = min(level + 2, placement.gullies.y);
  for (var octave = ceil(longest) - 1; octave > max(placement.gullies.x, -1); octave -= 1) {
    let wavelength = exp2(octave);
    let shown = pixelGate(wavelength / 2, footprint);
    if (shown == 0) { break; }
    let fall = slope + sum.xy;
    let across = vec2f(-fall.y, fall.x) / max(length(fall), 1e-6);
    let stripes = stripesAt(u32(octave), place, across);
    let weight = GULLY_STEEPNESS * steepness * shown * saturate(longest - octave) * saturate(octave - placement.gullies.x);
    sum += weight * vec3f(across * stripes.x, stripes.y * wavelength * placement.spacing);
  }
  return sum;
}
