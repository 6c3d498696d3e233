// Lists each chunk that is in view under the coarsest level that moves no point by more than half a pixel.
#include "render/grid/chunk"
#include "render/draw"

const MOST_PIXELS = 0.5;

// src/render/grid/chunks.ts writes this.
struct Choice {
  projection: mat4x4f,
  corner: vec3f,      // the first vertex at height 0, relative to the eye
  spacing: f32,
  halfPicture: vec2f, // in pixels
  near: f32,
  chunks: vec2u,
  stripe: vec2f,      // the bottom and top of the rows that are drawn, from −1 to 1
}

@group(1) @binding(0) var<uniform> choice: Choice;
@group(1) @binding(1) var<storage> chunkBounds: array<ChunkBounds>;
@group(1) @binding(2) var<storage, read_write> draws: array<Draw>;
// Each entry is a chunk's column and row, as uint16x2.
@group(1) @binding(3) var<storage, read_write> lists: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let count = choice.chunks.x * choice.chunks.y;
  if (id.x >= count) { return; }
  let chunk = vec2u(id.x % choice.chunks.x, id.x / choice.chunks.x);
  let bounds = chunkBounds[id.x];

  // Over the corners of the chunk's box: how far inside each side of the view the furthest is, the range of their
  // depths, and the rectangle that they cover, from −1 to 1 across the picture.
  var inside = vec4f(-1);
  var depths = vec2f(3e38, -3e38);
  var least = vec2f(1);
  var most = vec2f(-1);
  for (var corner = 0u; corner < 8; corner++) {
    let place = vec2f(CHUNK_CELLS * (chunk + vec2u(corner & 1, corner / 4))) * choice.spacing;
    let height = select(bounds.low, bounds.high, (corner & 2) != 0);
    let clip = choice.projection * vec4f(choice.corner + vec3f(place.x, height, place.y), 1);
    inside = max(inside, clip.w * vec4f(1, -choice.stripe.x, 1, choice.stripe.y) + vec4f(clip.xy, -clip.xy));
    depths = vec2f(min(depths.x, clip.w), max(depths.y, clip.w));
    let seen = clamp(clip.xy / max(clip.w, choice.near), vec2f(-1), vec2f(1));
    // A box that crosses the near plane may cover anything.
    least = min(least, select(seen, vec2f(-1), clip.w < choice.near));
    most = max(most, select(seen, vec2f(1), clip.w < choice.near));
  }
  if (any(inside < vec4f()) || depths.y < choice.near) { return; }

  // Raising a point that is seen at p by 1 moves it by (up.xy − p · up.w) / its new depth.
  let up = choice.projection[1];
  let moved = max(abs(up.xy - least * up.w), abs(up.xy - most * up.w)) * choice.halfPicture;
  let pixels = bounds.errors * length(moved) / max(depths.x, choice.near);
  let level = dot(vec4u(pixels <= vec4f(MOST_PIXELS)), vec4u(1));
  lists[level * count + atomicAdd(&draws[level].instances, 1)] = chunk.x | (chunk.y << 16);
}
