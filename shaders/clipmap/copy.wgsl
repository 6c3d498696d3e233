// Moves a freshly computed strip into its level's wrapped window: its heights, normals or checkpoints.
#include "clipmap/patch"

@group(1) @binding(1) var<storage> strip: array<u32>;
@group(1) @binding(2) var<storage, read_write> stored: array<u32>;

// The third axis counts planes.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= part.size)) { return; }
  let plane = (part.firstPlane + id.z) * (clipmap.top + 1) * clipmap.side * clipmap.side;
  stored[plane + addressOf(levelAt(part.level), part.first + id.xy)] = strip[id.z * part.planeLength + id.y * part.size.x + id.x];
}
