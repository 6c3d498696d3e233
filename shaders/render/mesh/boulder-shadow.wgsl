// The boulders' depth as the sun sees them.
#include "render/mesh/placement"
#include "render/mesh/seats"

@vertex
fn vertex(@location(0) offset: vec3f, @location(1) owner: u32) -> @builtin(position) vec4f {
  return mesh.toShadow * vec4f(seated(offset, owner), 1);
}
