// Draws a clipmap's triangles into the depth buffer alone. An instance is one chunk of one level.
#include "render/view"
#include "render/clipmap/vertex"

// The attributes are the two halves of a Chunk.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) ends: vec4u, @location(1) ring: vec3u) -> @builtin(position) vec4f {
  let chunk = Chunk(ends.xy, ends.zw, ring.xy, ring.z);
  let row = index / placement.perRow;
  let vertex = min(chunk.first + vec2u(index - row * placement.perRow, row), chunk.last);
  // On the border, odd vertices fall onto their neighbours. Both levels then draw the same edges, and no pixel leaks.
  let onBorder = abs(bitcast<vec2i>(vertex - chunk.middle)) == vec2i(i32(clipmap.half));
  let drawn = drawnAt(pairAt(chunk.level), vertex - select(vec2u(), vertex & vec2u(1), onBorder.yx));
  return view.projection * vec4f(drawn * vec3f(placement.spacing, 1, placement.spacing), 1);
}
