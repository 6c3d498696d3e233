// The light on foliage, which the objects and the tint that stands for them share.
#include "render/material"
#include "render/forest/forest"

@group(3) @binding(1) var<uniform> forest: ForestView;
@group(3) @binding(2) var forestShadows: texture_depth_2d;
@group(3) @binding(3) var forestComparison: sampler_comparison;

// The share of the sun that objects let through, `shift` texels aside. Those within `slack` texels cast no shadow.
fn sunThroughObjects(place: vec4f, shift: vec2f, slack: f32) -> f32 {
  let at = 0.5 + vec2f(0.5, -0.5) * place.xy + shift * forest.shadowTexel;
  return textureSampleCompareLevel(forestShadows, forestComparison, at, place.z + slack * place.w * forest.perDepth);
}

// The same on average, in a stand, at a share of its height.
fn sunInStand(crowding: f32, level: f32) -> f32 {
  let below = saturate(1 - level);
  return exp(-crowding * below * below * 0.75);
}

fn skyInStand(density: f32, level: f32) -> f32 { return 1 - 0.45 * saturate(1 - level) * density / (density + 0.5); }

// Leaves face every way and let light through, so the sun reaches round a crown. `leafy` is 0 for wood and rock.
fn lightOnObject(albedo: vec3f, normal: vec3f, sunlit: f32, openness: f32, leafy: f32) -> vec3f {
  let facing = dot(normal, look.sun);
  let through = saturate(0.45 + 0.5 * facing) - saturate(facing);
  return lightOn(albedo, normal, sunlit, openness) + albedo * look.sunlight * (sunlit * leafy * through);
}

// The mean normal of what is seen of a crown.
fn crownNormal(position: vec3f) -> vec3f { return vec3f(0, 0.6, 0) - 0.75 * normalize(position); }
