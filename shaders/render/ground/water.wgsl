#include "render/material"

const UP = vec3f(0, 1, 0);

// The ripples of still water, as `patternOctaves` gives them.
fn ripplesAt(position: vec3f) -> vec3f {
  const RIPPLES = 16.0; // in one pattern cell
  let place = (look.patternOrigin + position.xz / look.patternSize) * RIPPLES + look.ripplePhase;
  let footprint = footprintAt(position, UP);
  var count = 3;
#if fine
  count = 8;
#endif
  return patternOctaves(place, footprint * RIPPLES / look.patternSize, count, 0.6);
}

// A surface that leans by `tilt`, over a bed that sends up `bed`. `murk` is the water between, as a share of the relief.
fn surfaceColor(position: vec3f, tilt: vec2f, bed: vec3f, murk: f32, foam: f32, sunlit: f32) -> vec3f {
  // Red is lost first, so the shallows turn turquoise before the body's own colour takes over.
  let body = lightOn(look.waterColor, UP, 0.5 + 0.5 * sunlit, 1);
  let beneath = mix(body, bed, exp(-murk * vec3f(42, 11, 10)));
  let normal = normalize(vec3f(tilt.x, 1, tilt.y));
  return mix(withGloss(beneath, normal, position, sunlit, 1), lightOn(vec3f(0.8), UP, sunlit, 1), foam);
}

// The sea's surface at `position`, `depth` over its bed, along a ray `path` long. A river may bring it `silt` more murk.
fn seaColor(position: vec3f, bed: vec3f, depth: f32, path: f32, silt: f32, sunlit: f32) -> vec3f {
  let ripples = ripplesAt(position);
  let murk = (depth + 0.25 * min(path, 4 * depth)) / look.span;
  var surf = 1.0;
#if near
  // From near by, it keeps to the water's edge.
  surf = clamp(footprintAt(position, UP) / look.grainPixel, 0.04, 1);
#endif
  let foam = (1 - smoothstep(0.0, 0.004, depth / (surf * look.span) + silt + 0.001 * ripples.z)) * 0.18;
  return surfaceColor(position, 0.035 * ripples.xy, bed, max(murk, silt), foam, sunlit);
}
