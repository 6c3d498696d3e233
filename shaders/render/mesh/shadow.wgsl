// The mesh's depth as the sun sees it.
#include "render/mesh/placement"

@vertex
fn vertex(@location(0) position: vec3f) -> @builtin(position) vec4f { return mesh.toShadow * vec4f(position, 1); }
