// The sky behind a mesh.
#include "render/sky"

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return pictureCorner(index); }

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
#if lit
  return toDisplay(toneMap(skyColor(normalize(rayThrough(clip.xy)))), clip.xy);
#else
  return toDisplay(BACKDROP, clip.xy);
#endif
}
