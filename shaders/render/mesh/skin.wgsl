// A mesh's own colours. src/render/mesh/skin.ts writes these for each material.
#include "render/color"

struct SkinPatch { color: vec3f, toU: vec3f, toV: vec3f }

@group(3) @binding(0) var<uniform> skin: SkinPatch;
@group(3) @binding(1) var skinTexture: texture_2d<f32>;
@group(3) @binding(2) var skinSampler: sampler;

// v runs upwards, and an image's rows downwards.
fn skinColor(vertexColor: vec3f, uv: vec2f) -> vec3f {
  let place = vec2f(dot(skin.toU, vec3f(uv, 1)), 1 - dot(skin.toV, vec3f(uv, 1)));
  return vertexColor * fromDisplay(skin.color) * textureSample(skinTexture, skinSampler, place).rgb;
}
