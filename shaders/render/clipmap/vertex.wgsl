// Where a clipmap's vertices are drawn. Group 0 is the same for the passes that cull chunks and the one that draws them.
#include "render/clipmap/placement"

// src/render/clipmap/geometry.ts writes these. `middle` is that of the level.
struct Chunk { first: vec2u, last: vec2u, middle: vec2u, level: u32 }

@group(0) @binding(0) var<uniform> placement: ClipmapPlacement;
@group(0) @binding(1) var<uniform> clipmap: Clipmap;
@group(0) @binding(2) var<storage> heights: array<f32>;

// A level and the next, loaded once for many vertices.
struct LevelPair { level: u32, scale: u32, own: Level, next: Level }

fn pairAt(level: u32) -> LevelPair { return LevelPair(level, 1u << level, levelAt(level), levelAfter(level)); }

fn vertexPlace(pair: LevelPair, vertex: vec2u) -> vec2f {
  return vec2f(bitcast<vec2i>(vertex * pair.scale - placement.eyeVertex)) - placement.eyeWithin;
}

// A vertex's place in x and z, and its height above the eye in y.
fn drawnAt(pair: LevelPair, vertex: vec2u) -> vec3f {
  const ONE = vec2u(1);
  let place = vertexPlace(pair, vertex);
  let blend = blendAt(pair.level, distanceTo(place) / f32(pair.scale));
  // The next level's triangle here: a vertex of it, or the middle of an edge, cut as the indices cut a cell.
  let ends = vec4u((vertex + vec2u(1, 0)) >> ONE, (vertex + vec2u(0, 1)) >> ONE);
  let coarse = 0.5 * (heights[addressOf(pair.next, ends.xy)] + heights[addressOf(pair.next, ends.zw)]);
  let height = select(mix(heights[addressOf(pair.own, vertex)], coarse, blend), coarse, blend == 1);
  return vec3f(place, height - placement.eyeHeight).xzy;
}
