// Draws a list of objects over the ground. Their triangles are small and lie many deep, so they are lit at the vertices.
#include "render/forest/leaves"
#include "render/forest/light"
#include "render/forest/vertex"

struct LitCorner {
  @builtin(position) clip: vec4f,
  @location(0) color: vec3f,
#if near
  @location(1) grain: vec3f,  // a place in the pattern of bark or rock, and how strong that is
  @location(2) leaves: vec4f,  // a place among single leaves, and whether there are any
#endif
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) batch: u32) -> LitCorner {
  let corner = cornerOf(index, batch);
  let object = corner.object;
#if card
  // It faces the eye, and from above it is as tall as the crown is wide.
  let ahead = normalize(object.foot);
  let right = normalize(vec3f(-ahead.z, 0, ahead.x + 1e-6));
  let rise = (corner.local.y - list.middle) * mix(1, list.width, ahead.y * ahead.y);
  let offset = corner.local.x * length(unpack2x16float(object.turn)) * right + rise * cross(right, ahead) + vec3f(0, list.middle, 0);
  let normal = normalize(crownNormal(object.foot) + corner.normal.x * right + corner.normal.y * cross(right, ahead));
#else
  let offset = turned(corner.local, object);
  let normal = normalize(turned(corner.normal, object));
#endif
  let position = object.foot + object.height * offset;
  let color = unpack4x8unorm(object.color);
  let light = unpack4x8unorm(object.light);
  var sunlit = 1.0;
#if shadows
  sunlit = sunInStand(16 * light.y, corner.local.y);
#if card
#else
  let mapped = sunThroughObjects(placeInShadow(position + 0.05 * object.height * forest.sun), vec2f(), 1.5);
  sunlit = mix(mix(0.12, 1, mapped), sunlit, shadowGoneAt(2 * length(object.foot)));
#endif
#endif
  let albedo = corner.tone * mix(fromDisplay(color.rgb), list.bark, corner.wood);
  let leafy = list.leafy * (1 - corner.wood);
  let lit = lightOnObject(albedo, normal, sunlit * light.x, color.a * skyInStand(4 * light.z, corner.local.y), leafy);
  var result: LitCorner;
  result.clip = view.projection * vec4f(position, 1);
  result.color = pow(saturate(toneMap(throughHaze(lit, position))), vec3f(1 / 2.2));
#if near
  let scale = mix(vec2f(6), vec2f(330, 45), corner.wood);
  result.grain = vec3f(scale * (corner.local.xy + vec2f(0.62, 0.41 - 0.41 * corner.wood) * corner.local.z), 1 - leafy);
  result.leaves = vec4f(placeAmongLeaves(corner), list.leaves * leafy);
#endif
  return result;
}

@fragment
fn fragment(corner: LitCorner) -> @location(0) vec4f {
  var color = corner.color;
#if near
  let footprint = length(fwidth(corner.grain.xy));
  let amongLeaves = length(fwidth(corner.leaves.xyz)) / 2;
  if (corner.leaves.w > 0) {
    let leaf = leafAt(corner.leaves.xyz, amongLeaves);
    if (leaf == 0) { discard; }
    color *= leaf;
  }
  if (corner.grain.z > 0.5) { color *= 1 + 0.12 * patternOctaves(corner.grain.xy, 0.5 * footprint, 5, 0.9).z; }
#endif
  return vec4f(color, 1);
}
