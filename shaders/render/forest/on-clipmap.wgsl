// Chooses the objects that stand on a clipmap. They ride its levels as those blend.
#include "render/forest/choose"
#include "render/clipmap/placement"

@group(0) @binding(0) var<uniform> placement: ClipmapPlacement;
@group(0) @binding(1) var<uniform> clipmap: Clipmap;

fn footAt(position: vec2f) -> Foot {
  let place = position / placement.spacing;
  let distance = distanceTo(place);
  let level = levelReaching(distance);
  let scale = f32(1u << level);
  if (distance / scale > f32(clipmap.rim) + 1) { return Foot(); }
  let eye = eyeIn(level);
  let shift = eye.shift + place / scale;
  var foot = footIn(cellNear(levelAt(level), eye.vertex, shift), placement.spacing * scale);
  let blend = blendAt(level, distance / scale);
  let lightBlend = smoothstep(placement.lightFade.x, placement.lightFade.y, distance / scale) * f32(level < clipmap.top);
  if (blend + lightBlend > 0) {
    let next = footIn(coarserCellNear(level, eye.vertex, shift), 2 * foot.spacing);
    foot.height = mix(foot.height, next.height, blend);
    foot.slope = mix(foot.slope, next.slope, blend);
    // The next level's shadows are in its own spacings.
    foot.light = mix(foot.light, next.light * vec3f(2, 2, 1), lightBlend);
  }
  foot.height -= placement.eyeHeight;
  return foot;
}
