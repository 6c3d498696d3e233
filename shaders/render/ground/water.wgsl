#include "render/material"

// The water's surface at `position`, over a bed that sends up `bed` from `depth` below, along a ray `path` long.
fn waterColor(position: vec3f, bed: vec3f, depth: f32, path: f32, sunlit: f32) -> vec3f {
  const UP = vec3f(0, 1, 0);
  const RIPPLES = 16.0; // in one pattern cell
  let place = (look.patternOrigin + position.xz / look.patternSize) * RIPPLES + look.ripplePhase;
  let ripples = patternOctaves(place, footprintAt(position, UP) * RIPPLES / look.patternSize, 3, 0.6);
  let normal = normalize(vec3f(0.035 * ripples.x, 1, 0.035 * ripples.y));

  // Red is lost first, so the shallows turn turquoise before the body's own colour takes over.
  let murk = (depth + 0.25 * min(path, 4 * depth)) / look.span;
  let body = lightOn(look.waterColor, UP, 0.5 + 0.5 * sunlit, 1);
  let beneath = mix(body, bed, exp(-murk * vec3f(42, 11, 10)));
  let foam = (1 - smoothstep(0.0, 0.004, depth / look.span + 0.001 * ripples.z)) * 0.18;
  return mix(withGloss(beneath, normal, position, sunlit, 1), lightOn(vec3f(0.8), UP, sunlit, 1), foam);
}
