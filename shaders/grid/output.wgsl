// Pass 4: crops the halo off the sums, and writes heights and normals. An invocation walks down one column.
#include "grid/tile"
#include "grid/packed-normal"

@group(1) @binding(2) var<storage> sums: array<f32>;
@group(1) @binding(3) var<storage, read_write> heights: array<f32>;
@group(1) @binding(4) var<storage, read_write> normals: array<u32>;
#if vectors
// float32x3 has no array type in WGSL, since vec3f is padded to 16 bytes.
struct Vector { x: f32, y: f32, z: f32 }
@group(1) @binding(5) var<storage, read_write> positionVectors: array<Vector>;
@group(1) @binding(6) var<storage, read_write> normalVectors: array<Vector>;
#endif

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= tile.size.x) { return; }
  let stride = BLOCK * tile.blocks.x;
  let outputStride = tile.outputStride;
  let up = 2 * tile.spacing;
  var row = BLOCK * id.y;
  let end = min(row + BLOCK, tile.size.y);
  var at = (tile.inset.y + row) * stride + tile.inset.x + id.x;
  var vertex = tile.outputStart + row * outputStride + id.x;
  var before = sums[at - stride];
  var here = sums[at];
  loop {
    let after = sums[at + stride];
    // The cross product of the edges that join the four neighbours.
    let normal = vec3f(sums[at - 1] - sums[at + 1], up, before - after);
    heights[vertex] = here;
    normals[vertex] = packNormal(normal);
#if vectors
    let place = (tile.corner + vec2f(vec2u(id.x, row))) * tile.spacing;
    let unit = normalize(normal);
    positionVectors[vertex] = Vector(place.x, here, place.y);
    normalVectors[vertex] = Vector(unit.x, unit.y, unit.z);
#endif
    continuing {
      before = here;
      here = after;
      at += stride;
      vertex += outputStride;
      row++;
      break if row >= end;
    }
  }
}
