// The ground around the eye, cut up for finding what nearer ground hides. Distances are those of `distanceTo`, so a
// circle is a square, and its sides can lie along a level's edges.
// A ray's bearing runs from 0 to WEDGES once around, and its rise is its change of height per unit of distance.
#include "render/clipmap/vertex"

// src/render/clipmap/choice.ts writes this.
struct Sight {
  projection: mat4x4f,
  viewBounds: vec4f, // the least and then the most x and z that the view passes over, at unit distance
  pixel: f32,   // its width at unit depth
  hiding: f32,  // 1 if the eye is over the focus, and above the ground
}

@group(1) @binding(0) var<uniform> sight: Sight;

fn horizonAddress(wedge: u32, ring: u32, line: u32) -> u32 { return (ring * WEDGES + wedge) * LINES + line; }

// Before it is moved out to a level's edges. No line lies near a ring's ends, where a level has its border or its hole.
fn lineDistance(ring: u32, line: u32) -> f32 {
  return f32(clipmap.rim) * exp2(f32(ring) - f32(INNER_RINGS + 1) + (f32(line) + 0.5) / f32(LINES));
}

// How many lines, of all rings, lie within a distance.
fn linesWithin(distance: f32) -> u32 {
  return u32(max(f32(LINES) * (log2(max(distance, 1) / f32(clipmap.rim)) + f32(INNER_RINGS + 1)) + 0.5, 0));
}

// The four sides face +x, +z, −x and −z. Bearings grow along each towards the next.
fn outwardOf(side: u32) -> vec2i { return select(vec2i(1, 0), vec2i(0, 1), (side & 1) != 0) * select(1, -1, side >= 2); }

fn bearingOf(place: vec2f) -> f32 {
  let alongX = abs(place.x) >= abs(place.y);
  let turned = select(vec2f(place.y, -place.x), place, alongX);
  let side = select(1.0, 0.0, alongX) + select(0.0, 2.0, turned.x < 0);
  return (side + 0.5 + 0.5 * turned.y / turned.x) * f32(WEDGES / 4);
}
