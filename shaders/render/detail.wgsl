// What the gate left out of the geometry, continued in the shading. src/render/detail.ts lists the layers.
#include "field/point"

// Pixels per wavelength at which a term starts to show, and over how many more it comes in.
const PIXEL_NYQUIST = 1.5;
const PIXEL_FADE = 1.5;

fn shownAmplitude(term: Term, footprint: f32) -> f32 {
  let steps = abs(vec2f(term.x.step, term.z.step));
  let cellsPerPixel = footprint * select(steps.x, length(steps), term.noise.kind == KIND_wave);
  return term.amplitude + term.detail * saturate((1 / max(cellsPerPixel, 1e-6) - PIXEL_NYQUIST) / PIXEL_FADE);
}

// The gradient of the missing height, per grid step. `footprint` is the pixel's size in grid steps.
fn detailGradient(layerCount: u32, index: vec2u, shift: vec2f, footprint: f32) -> vec3f {
  var gradient = vec3f();
  for (var number = 0u; number < layerCount; number++) {
    let layer = layers[number];
    var sum = vec4f();
    var mask = vec4f(0, 0, 0, layer.middle);
    var at = layer.first;
    // Terms run from coarse to fine, so the first that this pixel cannot resolve ends the sum.
    if (shownAmplitude(terms[at], footprint) == 0) { continue; }
    loop {
      let term = terms[at];
      let found = shownAmplitude(term, footprint) * termAt(term, index, shift);
      if (at < layer.end) { sum += found; } else { mask += found; }
      continuing {
        at++;
        if (at < layer.end && shownAmplitude(terms[at], footprint) == 0) { at = layer.end; }
        break if at >= layer.maskEnd;
      }
    }
    gradient += sum.xyz * mask.w + sum.w * mask.xyz;
  }
  return gradient;
}
