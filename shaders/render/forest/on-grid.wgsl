// Chooses the objects that stand on one grid.
#include "render/forest/choose"

// src/render/grid/surface.ts writes this.
struct GridFooting { corner: vec3f, spacing: f32, size: vec2u }

@group(0) @binding(0) var<uniform> grid: GridFooting;

fn footAt(place: vec2f) -> Foot {
  let steps = (place - grid.corner.xz) / grid.spacing;
  if (any(steps < vec2f()) || any(steps > vec2f(grid.size - 1))) { return Foot(); }
  let index = min(vec2u(steps), grid.size - 2);
  let first = index.y * grid.size.x + index.x;
  var foot = footIn(cellOf(index, steps - vec2f(index), first + vec4u(0, 1, grid.size.x, grid.size.x + 1)), grid.spacing);
  foot.height += grid.corner.y;
  return foot;
}
