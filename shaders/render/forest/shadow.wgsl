// Draws objects into the forest's shadow map.
#include "render/forest/forest"
#include "render/forest/vertex"

@group(2) @binding(0) var<uniform> forest: ForestView;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> @builtin(position) vec4f {
  let corner = cornerOf(index, batch);
  return vec4f(placeInShadow(corner.object.foot + corner.object.height * turned(corner.local, corner.object)).xyz, 1);
}
