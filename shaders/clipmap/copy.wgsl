// Moves a freshly computed strip into its level's wrapped window.
#include "clipmap/patch"

@group(1) @binding(1) var<storage> newHeights: array<f32>;
@group(1) @binding(2) var<storage> newNormals: array<u32>;
@group(1) @binding(3) var<storage, read_write> heights: array<f32>;
@group(1) @binding(4) var<storage, read_write> normals: array<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= part.size)) { return; }
  let at = addressOf(levelAt(part.level), part.first + id.xy);
  heights[at] = newHeights[id.y * part.size.x + id.x];
  normals[at] = newNormals[id.y * part.size.x + id.x];
}
