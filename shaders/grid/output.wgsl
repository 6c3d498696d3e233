// The last pass: crops the halo off the sums, and writes heights and normals. An invocation walks down part of a
// column, so that a real GPU's writes coalesce.
#include "grid/tile"
#include "grid/packed-normal"

@group(1) @binding(2) var<storage> sums: array<f32>;
@group(1) @binding(3) var<storage, read_write> heights: array<f32>;
@group(1) @binding(4) var<storage, read_write> normals: array<u32>;
#if vectors
#include "vector"
@group(1) @binding(5) var<storage, read_write> positionVectors: array<Vector>;
@group(1) @binding(6) var<storage, read_write> normalVectors: array<Vector>;
#endif

// `fall` is how far the ground drops between the vertex's neighbours, along x and along z.
fn output(own: Tile, place: vec2u, height: f32, fall: vec2f) {
  let vertex = own.outputStart + place.y * own.outputStride + place.x;
  // The cross product of the edges that join the four neighbours.
  let normal = vec3f(fall.x, 2 * own.spacing, fall.y);
  heights[vertex] = height;
  normals[vertex] = packNormal(normal);
#if vectors
  let position = (own.corner + vec2f(place)) * own.spacing;
  let unit = normalize(normal);
  positionVectors[vertex] = Vector(position.x, height, position.y);
  normalVectors[vertex] = Vector(unit.x, unit.y, unit.z);
#endif
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // A copy, since a software adapter would load the uniform again after every store.
  let own = tile;
  var place = columnAndRow(id.x, own.size.x) * vec2u(1, STRIP_ROWS);
  if (place.y >= own.size.y) { return; }
  let stride = BLOCK * own.blocks.x;
  let end = min(place.y + STRIP_ROWS, own.size.y);
  var at = 4 * sheetStart(run.beneath) + (own.inset.y + place.y) * stride + own.inset.x + place.x;
  var before = sums[at - stride];
  var here = sums[at];
  loop {
    let after = sums[at + stride];
    output(own, place, here, vec2f(sums[at - 1] - sums[at + 1], before - after));
    before = here;
    here = after;
    at += stride;
    place.y++;
    if (place.y >= end) { break; }
  }
}
