// Paints a height field from its palette. The twin of src/cpu/paint/palette.ts.
#include "render/material"

// The linear colour of the ground.
fn groundColor(ground: Ground, position: vec3f) -> vec3f {
  let slope = ground.slope;
  var level = (position.y - look.low) / look.span;
  var steepness = degrees(atan(length(slope)));
  var tone = 1.0;
#if painted
  let footprint = ground.footprint * ground.spacing;
  let openness = ground.light.z;
  let blotch = patternOctaves(look.patternOrigin + position.xz / look.patternSize, footprint / look.patternSize, 7, 0.8).z;
  let layer = 28 * level + 0.15 * blotch;
  let bands = patternOctaves(vec2f(layer, 0.5), 10 * footprint * length(slope) / look.span, 3, 0.8).z;
  // Snow and growth reach further in hollows, and bare rock shows on crests.
  level *= 1 + look.mottle * (0.17 * blotch + 0.5 * (0.85 - openness));
  steepness += look.mottle * (4 * blotch - 22 * (level - 0.4) + 25 * (openness - 0.85));
  tone += 0.14 * look.mottle * blotch + 0.17 * look.strata * bands * smoothstep(10, 35, steepness);
#endif
  let bare = smoothstep(-5, 5, steepness - look.cliffSlope) * f32(look.cliffSlope < 90);
  let color = fromDisplay(mix(heightColor(level), look.cliff, bare) * tone);
  return color / (1 + look.darkening * (abs(slope.x) + abs(slope.y)));
}
