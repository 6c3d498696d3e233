// Paints a height field with its recipe's own materials, which are overlays with masks and no terms. A pixel gates each
// mask as a grid of its own size would. The twin of src/cpu/paint/materials.ts.
// The file that includes this one supplies `storedSwings`, and includes render/ground/detail.wgsl.
#include "render/material"

// `place` is from the eye, and it and `pixel` are in the finest cells. `rise` is how far the ground climbs in a pixel.
fn maskWeight(at: u32, place: vec2f, pixel: f32, height: f32, rise: f32) -> f32 {
  let term = &terms[at];
  var signal = height;
  var share = 1.0;
  var softness = max((*term).softness, 0.5 * rise);
  if ((*term).ofGround == 0) {
    filterSteps = WHOLE_PIXELS * pixel;
    share = saturate(3 * (*term).band / filterSteps - 2);
    softness = max((*term).softness, 0.5 * filterSteps * (*term).rate);
    if ((*term).source != SOURCE_measured) {
      signal = overlayTermAt(at, vec3u(), vec3f(place.x, 0, place.y)).found.w;
    } else if ((*term).words.x != NO_PLANE) {
      signal = storedSwings((*term).words.x)[(*term).words.y];
    } else {
      share = 0;
    }
  }
  var swing = clamp(signal, -1, 1);
  if ((*term).softness > 0) {
    let edges = clamp(vec2f(signal - (*term).threshold, (*term).upper - signal) / softness, vec2f(-1), vec2f(1));
    swing = dot(edges, 1.5 - 0.5 * edges * edges) - 1;
  }
  return (*term).faded + (*term).amplitude * share * (swing - (*term).rest);
}

fn paintAt(ground: Ground, position: vec3f, grain: Grain) -> Paint {
  let footprint = ground.footprint * ground.spacing;
  let rise = footprint * length(ground.slope) * sqrt(normalOf(ground.slope).y);
  // From near by, even a mask with no feather has a ragged edge.
  let stray = 0.25 * grain.coarse.w + 0.2 * grain.middle.w + 0.05 * grain.fine.w;
  let aside = vec3f(stray, stray * length(ground.slope), 0.25 * grain.coarse.w - 0.2 * grain.middle.w);
  var color = vec3f();
  var surfaces: Surfaces;
  var bare = 1.0;
  // From the top down, each takes its share of what is still bare.
  for (var index = look.materialCount; index > 0 && bare > 0; index--) {
    let layer = layers[detail.firstMaterial + index - 1];
    let material = look.materials[index - 1];
    let read = position + aside * f32(material.w > 0);
    var cover = 1.0;
    for (var at = layer.end; at < layer.maskEnd && cover != 0; at++) {
      cover *= maskWeight(at, read.xz / detail.spacing, footprint / detail.spacing, look.eyeHeight + read.y + ground.lift, rise);
    }
    let weight = bare * select(saturate(cover), ragged(cover, grain), material.w > 0);
    color += weight * material.rgb;
    surfaces = withSurface(surfaces, material.w, weight);
    bare -= weight;
  }
  return Paint(fromDisplay(color), surfaces);
}
