// Where a clipmap lies, and how its levels blend. src/render/clipmap/surface.ts writes this, and the includer binds it
// as `placement`. A place is an (x, z) from the eye, in cells of the finest level.
#include "clipmap/levels"

struct ClipmapPlacement {
  eyeVertex: vec2u,   // the eye's cell
  eyeCell: vec2u,     // the same from the world's origin, wrapped
  eyeWithin: vec2f,
  gullies: vec2f,     // the logarithms of the wavelengths, in cells, between which gullies stand in for erosion
  focus: vec2f,       // the place around which the levels lie
  altitude: f32,      // no place counts as nearer to the focus than this
  eyeHeight: f32,
  spacing: f32,
  blendWidth: f32,    // in the cells of any level, as are the next two
  lightFade: vec2f,   // over these distances a level's light gives way to the next one's
  perRow: u32,        // a vertex's index is its row in the chunk × this + its column
}

// Levels are square, and so is this measure. It follows the focus smoothly, and takes no note of any snap.
fn distanceTo(place: vec2f) -> f32 {
  let away = abs(place - placement.focus);
  return max(max(away.x, away.y), placement.altitude);
}

// The finest level that has not wholly become the next at this distance.
fn levelReaching(distance: f32) -> u32 {
  return min(u32(ceil(log2(max(distance / f32(clipmap.rim), 1)))), clipmap.top);
}

// The eye as one of a level's vertices, and how many of that level's cells it lies past it.
struct Eye { vertex: vec2u, shift: vec2f }

fn eyeIn(level: u32) -> Eye {
  let vertex = placement.eyeVertex >> vec2u(level);
  return Eye(vertex, (vec2f(placement.eyeVertex - vertex * (1u << level)) + placement.eyeWithin) / f32(1u << level));
}

// How far a level has become the next, at this many of its own cells from the focus.
fn blendAt(level: u32, cells: f32) -> f32 {
  return saturate(1 - (f32(clipmap.rim) - cells) / placement.blendWidth) * f32(level < clipmap.top);
}
