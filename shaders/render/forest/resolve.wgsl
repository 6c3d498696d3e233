// Lays objects that were drawn with four samples over the ground's picture, which has one.
#include "render/view"

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return pictureCorner(index); }

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(clip.xy);
  return 0.25 * (textureLoad(samples, pixel, 0) + textureLoad(samples, pixel, 1) + textureLoad(samples, pixel, 2) + textureLoad(samples, pixel, 3));
}
