// Draws a displaced mesh, and shades in the share of each octave that its vertices left out.
#include "mesh/gate"
#include "render/material"
#include "render/mesh/placement"

@group(2) @binding(1) var<uniform> field: MeshField;
@group(2) @binding(2) var shadowMap: texture_depth_2d;
@group(2) @binding(3) var shadowSampler: sampler_comparison;

struct SurfacePoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) source: vec4f,   // the index before displacement, and the source edge
  @location(3) base: vec4f,     // the normal before displacement, and the mean edge
  @location(4) outcome: vec2f,  // the displacement, and the share of the terms carried
}

@vertex
fn vertex(
  @location(0) displaced: vec3f,
  @location(1) normal: vec3f,
  @location(2) point: vec4u,
  @location(3) base: vec4f,
  @location(4) moved: vec4f,
) -> SurfacePoint {
#if before
  let position = displaced - moved.xyz * field.quantum;
  let shown = vec4f(base.xyz, 0);
#else
  let position = displaced;
  let shown = vec4f(normal, dot(moved.xyz, base.xyz) * field.quantum);
#endif
  let source = vec4f(vec3f(point.xyz), bitcast<f32>(point.w));
  return SurfacePoint(view.projection * vec4f(mesh.origin + position, 1), position, shown.xyz, source, base, vec2f(shown.w, moved.w));
}

fn sunlitAt(position: vec3f, normal: vec3f) -> f32 {
  // Stepping off the surface keeps it from shadowing itself.
  let clip = mesh.toShadow * vec4f(position + 3 * mesh.shadowTexel * normal, 1);
  let place = clip.xy * vec2f(0.5, -0.5) + 0.5;
  return 0.25 * (
    textureSampleCompareLevel(shadowMap, shadowSampler, place, clip.z, vec2i(-1, 0)) +
    textureSampleCompareLevel(shadowMap, shadowSampler, place, clip.z, vec2i(1, 0)) +
    textureSampleCompareLevel(shadowMap, shadowSampler, place, clip.z, vec2i(0, -1)) +
    textureSampleCompareLevel(shadowMap, shadowSampler, place, clip.z, vec2i(0, 1))
  );
}

@fragment
fn fragment(point: SurfacePoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let position = mesh.origin + point.position;
  let side = select(-1.0, 1.0, front);
  let geometric = normalize(point.normal);
  let up = normalize(point.base.xyz);
  var normal = geometric;
  var height = point.outcome.x;
#if detail
  let footprint = footprintAt(position, geometric) / field.quantum;
  let heights = fieldAt(field.stageCount, probeAt(vec3u(point.source.xyz), point.base.w, point.source.w, footprint));
  let missing = heights[1] - heights[0];
  // Slopes over the source surface add, so the geometry's normal is first scaled to rise 1 along the source's.
  let slope = (missing.xyz - up * dot(missing.xyz, up)) / field.quantum;
  normal = normalize(geometric / max(dot(geometric, up), 0.2) - slope);
  height += missing.w;
#endif
#if normal
  return toDisplay(fromDisplay(0.5 + 0.5 * normal), point.clip.xy);
#elif gate
  return toDisplay(heatColor(point.outcome.y) * (0.55 + 0.45 * abs(dot(geometric, normalize(position)))), point.clip.xy);
#else
  var sunlit = 1.0;
#if shadows
  sunlit = sunlitAt(point.position, side * geometric);
#endif
  let albedo = fromDisplay(heightColor(0.5 + 0.5 * height / mesh.relief));
  return toDisplay(toneMap(lightOn(albedo, side * normal, sunlit, 1)), point.clip.xy);
#endif
}
