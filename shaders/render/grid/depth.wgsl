// Draws a list of a grid's chunks into the depth buffer alone. A vertex's x and z come from its index.
#include "render/view"
#include "render/grid/chunk"
#include "render/grid/placement"

@group(2) @binding(1) var<storage> heights: array<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) chunk: vec2u) -> @builtin(position) vec4f {
  // No GPU divides integers quickly, and float32 is exact enough for 16 bits.
  let row = u32((f32(index) + 0.5) * (1 / f32(INDICES_PER_ROW)));
  let at = min(CHUNK_CELLS * chunk + vec2u(index - row * INDICES_PER_ROW, row), grid.size - 1);
  let place = vec2f(at) * grid.spacing;
  return view.projection * vec4f(grid.corner + vec3f(place.x, heights[at.y * grid.size.x + at.x], place.y), 1);
}
