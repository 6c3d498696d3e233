// From a point of ground to the light that leaves it.
#include "render/sky"

fn heightColor(level: f32) -> vec3f {
  var color = look.stops[0].rgb;
  color = blendStop(color, level, look.stops[0], look.stops[1]);
  color = blendStop(color, level, look.stops[1], look.stops[2]);
  color = blendStop(color, level, look.stops[2], look.stops[3]);
  color = blendStop(color, level, look.stops[3], look.stops[4]);
  color = blendStop(color, level, look.stops[4], look.stops[5]);
  color = blendStop(color, level, look.stops[5], look.stops[6]);
  return blendStop(color, level, look.stops[6], look.stops[7]);
}

fn blendStop(color: vec3f, level: f32, low: vec4f, high: vec4f) -> vec3f {
  return mix(color, high.rgb, saturate((level - low.w) / max(high.w - low.w, 1e-6)));
}

// What a shiny surface adds to the light from beneath it: the sky, and the sun's glint.
fn withGloss(beneath: vec3f, normal: vec3f, position: vec3f, sunlit: f32, gloss: f32) -> vec3f {
  let toEye = -normalize(position);
  let mirrored = reflect(-toEye, normal);
  let fresnel = 0.02 + 0.98 * pow(1 - saturate(dot(normal, toEye)), 5);
  let glint = look.sunlight * sunlit * 14 * pow(saturate(dot(mirrored, look.sun)), 350);
  return mix(beneath, airColor(vec3f(mirrored.x, abs(mirrored.y) + 0.06, mirrored.z)) + glint, 0.85 * gloss * fresnel);
}

fn lightOn(albedo: vec3f, normal: vec3f, sunlit: f32, openness: f32) -> vec3f {
  let sun = look.sunlight * sunlit * saturate(dot(normal, look.sun));
  let sky = look.skylight * (0.55 + 0.45 * normal.y);
  // Sunlit ground throws some light back onto the slopes that face away from the sun.
  let bounce = 0.07 * look.sunlight * sqrt(albedo) * saturate(0.3 - dot(normal.xz, look.sun.xz));
  return albedo * (sun + (sky + bounce) * openness * openness);
}
