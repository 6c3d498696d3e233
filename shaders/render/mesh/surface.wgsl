// Draws a displaced mesh, and shades in the share of each octave that its vertices left out.
#include "mesh/gate"
#include "render/mesh/grit"
#include "render/mesh/light"
#if skin
#include "render/mesh/skin"
#endif

@group(2) @binding(1) var<uniform> field: MeshField;

struct SurfacePoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) source: vec4f,   // the index before displacement, and the source edge
  @location(3) base: vec4f,     // the normal before displacement, and the mean edge
  @location(4) outcome: vec3f,  // the displacement, the share of the terms carried, and the relief's weight
#if skin
  @location(5) color: vec3f,
  @location(6) uv: vec2f,
#endif
}

@vertex
fn vertex(
  @location(0) displaced: vec3f,
  @location(1) normal: vec3f,
  @location(2) point: vec4u,
  @location(3) base: vec4f,
  @location(4) moved: vec4f,
  @location(5) weight: f32,
#if skin
  @location(6) color: vec4f,
  @location(7) uv: vec2f,
#endif
) -> SurfacePoint {
#if before
  let position = displaced - moved.xyz * field.quantum;
  let shown = vec4f(base.xyz, 0);
#else
  let position = displaced;
  let shown = vec4f(normal, dot(moved.xyz, base.xyz) * field.quantum);
#endif
  let source = vec4f(vec3f(point.xyz), bitcast<f32>(point.w));
  return SurfacePoint(
    view.projection * vec4f(mesh.origin + position, 1), position, shown.xyz, source, base, vec3f(shown.w, moved.w, weight),
#if skin
    fromDisplay(color.rgb), uv,
#endif
  );
}

@fragment
fn fragment(point: SurfacePoint, @builtin(front_facing) front: bool) -> @location(0) vec4f {
#if skin
  let own = skinColor(point.color, point.uv);
#endif
  let position = mesh.origin + point.position;
  let side = select(-1.0, 1.0, front);
  let geometric = normalize(point.normal);
  let up = normalize(point.base.xyz);
  var normal = geometric;
  var height = point.outcome.x;
#if detail
  let footprint = footprintAt(position, geometric) / field.quantum;
  reliefWeight = point.outcome.z;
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
#if skin
  let albedo = OWN_COLOR_EXPOSURE * own;
#else
  var albedo = fromDisplay(heightColor(0.5 + 0.5 * height / mesh.relief));
  if (mesh.dust > 0) {
    // Dust is stained at every size. A pond is darker, and more even.
    let perLength = 4 / mesh.radius;
    let stain = gritOctaves(point.position * perLength, footprintAt(position, geometric) * perLength, 10, 1.08).w;
    albedo *= 1 + mesh.dust * mix(0.06 * stain - 0.25, 0.15 * stain, point.outcome.z);
  }
#endif
  return toDisplay(toneMap(meshLight(albedo, side * normal, position, sunlit)), point.clip.xy);
#endif
}
