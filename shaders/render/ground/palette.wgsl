// Paints a height field from its palette. The twin of src/cpu/paint/palette.ts.
#include "render/material"

fn paintAt(ground: Ground, position: vec3f, grain: Grain) -> Paint {
  let slope = ground.slope;
  var level = (position.y + ground.lift - look.low) / look.span;
  var steepness = degrees(atan(length(slope)));
  var tone = 1.0;
#if painted
  let footprint = ground.footprint * ground.spacing;
  let openness = ground.light.z;
  let blotch = patternOctaves(look.patternOrigin + position.xz / look.patternSize, max(footprint, 6 * grain.wall) / look.patternSize, 7, 0.8).z;
  let layer = 28 * level + 0.15 * blotch;
  let bands = patternOctaves(vec2f(layer, 0.5), 10 * footprint * length(slope) / look.span, 3, 0.8).z;
  // Snow and growth reach further in hollows, and bare rock shows on crests.
  level *= 1 + look.mottle * (0.17 * blotch + 0.5 * (0.85 - openness));
  steepness += look.mottle * (4 * blotch - 22 * (level - 0.4) + 25 * (openness - 0.85));
  tone += 0.14 * look.mottle * blotch + 0.17 * look.strata * bands * smoothstep(10, 35, steepness);
#endif
  var bare = smoothstep(-5, 5, steepness - look.cliffSlope) * f32(look.cliffSlope < 90);
  var surfaces: Surfaces;
#if near
  if (grain.near > 0) {
    var below = 0u;
    while (below < PALETTE_STOPS - 2 && look.stops[below + 1].w <= level) { below++; }
    let ends = vec2f(look.stops[below].w, look.stops[below + 1].w);
    let kinds = vec2f(look.materials[below].w, look.materials[below + 1].w);
    var share = saturate((level - ends.x) / max(ends.y - ends.x, 1e-6));
    if (kinds.x != kinds.y) {
      share = ragged(share, grain);
      level = mix(ends.x, ends.y, share);
    }
    bare = ragged(bare, grain);
    surfaces = withSurface(withSurface(surfaces, kinds.x, (1 - bare) * (1 - share)), kinds.y, (1 - bare) * share);
    surfaces = withSurface(surfaces, look.materials[PALETTE_STOPS].w, bare);
  }
#endif
  let color = fromDisplay(mix(heightColor(level), look.cliff, bare) * tone);
  return Paint(color / (1 + look.darkening * (abs(slope.x) + abs(slope.y))), surfaces);
}
