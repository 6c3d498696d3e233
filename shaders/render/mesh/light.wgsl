// The light on a mesh and its boulders.
#include "render/material"
#include "render/mesh/placement"

@group(2) @binding(2) var shadowMaps: texture_depth_2d_array;
@group(2) @binding(3) var shadowSampler: sampler_comparison;

// The sun suits the palettes, which are dark. At its full strength it would wash out a mesh's own colours.
const OWN_COLOR_EXPOSURE = 0.5;

fn sunlitAt(position: vec3f, normal: vec3f) -> f32 {
  // Stepping off the surface keeps it from shadowing itself.
  let close = mesh.toCloseShadow * vec4f(position + mesh.closeShadowStep * normal, 1);
  let isClose = mesh.closeShadowStep > 0 && max(abs(close.x), abs(close.y)) < 0.99;
  let clip = select(mesh.toShadow * vec4f(position + mesh.shadowStep * normal, 1), close, isClose);
  let place = clip.xy * vec2f(0.5, -0.5) + 0.5;
  let map = i32(isClose);
  return 0.25 * (
    textureSampleCompareLevel(shadowMaps, shadowSampler, place, map, clip.z, vec2i(-1, 0)) +
    textureSampleCompareLevel(shadowMaps, shadowSampler, place, map, clip.z, vec2i(1, 0)) +
    textureSampleCompareLevel(shadowMaps, shadowSampler, place, map, clip.z, vec2i(0, -1)) +
    textureSampleCompareLevel(shadowMaps, shadowSampler, place, map, clip.z, vec2i(0, 1))
  );
}

// Dust scatters by Lommel and Seeliger's law, which keeps it as bright at the limb as in the middle, and is brightest
// with the sun behind the eye. `mesh.dust` blends that with Lambert's, as in McEwen's lunar function.
fn meshLight(albedo: vec3f, normal: vec3f, position: vec3f, sunlit: f32) -> vec3f {
  let toEye = -normalize(position);
  let incidence = saturate(dot(normal, look.sun));
  let scattered = 2 * incidence / (incidence + max(dot(normal, toEye), 0.25));
  let byPhase = 0.65 + 0.35 * exp(-2 * distance(toEye, look.sun));
  let dusty = albedo * (look.sunlight * sunlit * scattered * byPhase + look.skylight);
  return mix(lightOn(albedo, normal, sunlit, mesh.openness), dusty, mesh.dust);
}
