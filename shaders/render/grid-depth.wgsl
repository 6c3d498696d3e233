// Draws a grid's triangles into the depth buffer alone. A vertex's x and z come from its index.
#include "render/view"
#include "render/grid-placement"

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) height: f32) -> @builtin(position) vec4f {
  let row = index / grid.size.x;
  let place = vec2f(vec2u(index - row * grid.size.x, row)) * grid.spacing;
  return view.projection * vec4f(grid.corner + vec3f(place.x, height, place.y), 1);
}
