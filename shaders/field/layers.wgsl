// Layers at one point, twice over: as the geometry carries them, and as a pixel shows them. Those are the two columns
// of a Heights, and each is (∂/∂x, ∂/∂y, ∂/∂z, value). In the gradients, damping counts as locally constant.
// The file that includes this one supplies `weigh`, which gives the two shares of a band.
#include "field/operator"
#include "field/point"
#if overlays
#include "field/overlay"
#endif

alias Heights = mat2x4f;

// Lengths are in index steps.
struct Probe {
  index: vec3u,
  shift: vec3f,
  footprint: f32,  // the pixel's size
  edge: f32,       // on a mesh, the mean edge here
  sourceEdge: f32, // and that before subdivision, or 0 to add every octave
  whole: f32,      // the shortest wavelength that is carried whole
}

const FEWEST_PIXELS = 1.25;

// The share of a wavelength that a pixel shows: none at the fewest pixels, and all from twice as many.
fn pixelGate(band: f32, footprint: f32) -> f32 {
  return saturate(band / max(FEWEST_PIXELS * footprint, 1e-20) - 1);
}

fn scaled(found: vec4f, weights: vec2f) -> Heights { return Heights(found * weights.x, found * weights.y); }

fn product(a: vec4f, b: vec4f) -> vec4f { return vec4f(a.xyz * b.w + a.w * b.xyz, a.w * b.w); }

// Takes a mask's signal to its swing, from −1 to 1.
fn swingOf(layer: Layer, signal: vec4f, least: f32) -> vec4f {
  if (layer.softness > 0) {
    let softness = max(layer.softness, least);
    let across = clamp((signal.w - layer.threshold) / softness, -1, 1);
    return vec4f(signal.xyz * 1.5 * (1 - across * across) / softness, across * (1.5 - 0.5 * across * across));
  }
  return vec4f(signal.xyz, clamp(signal.w, -1, 1));
}

// The sum starts at the term `start`, and `skipped` is the slope with which those before it damp the rest.
// One loop serves the warp, the sum and the mask, so that the noise is compiled in once.
fn layerAt(layer: Layer, start: u32, skipped: vec2f, probe: Probe) -> Heights {
  var sum: Heights;
  var mask = scaled(vec4f(0, 0, 0, layer.faded), vec2f(1));
  var warp: mat2x4f; // along x and along z
  var slope = skipped;
  var at = select(layer.warp, start, layer.warp == layer.first);
  loop {
    let band = terms[at].band;
    let summed = at >= layer.first && at < layer.end;
    let shares = weigh(band, probe, summed);
    let weights = terms[at].amplitude * shares;
    let sample = termAt(at, probe.index, probe.shift + select(vec3f(), vec3f(warp[0].w, 0, warp[1].w), summed));
    if (summed) {
      let found = sample.found + vec4f((warp * sample.found.xz).xyz, 0);
      sum += scaled(found, weights / (1 + layer.damping * dot(slope, slope)));
      slope += sample.damping;
    } else if (at < layer.first) {
      warp += scaled(sample.found * weights.y, select(vec2f(1, 0), vec2f(0, 1), ((at - layer.warp) & 1) != 0));
    } else {
      // A step is as soft as the geometry needs. As the geometry gives the mask up, it need only be as soft as a pixel does.
      let least = 0.5 * vec2f(probe.whole, mix(min(2 * FEWEST_PIXELS * probe.footprint, probe.whole), probe.whole, shares.x)) / band;
      let rest = vec4f(0, 0, 0, layer.rest);
      mask += Heights(weights.x * (swingOf(layer, sample.found, least.x) - rest), weights.y * (swingOf(layer, sample.found, least.y) - rest));
    }
    at = select(at + 1, start, at + 1 == layer.first);
#if shading
    // Terms run from coarse to fine, so the first that adds nothing here ends the sum.
    if (summed && at < layer.end && weigh(terms[at].band, probe, false).y == 0) { at = layer.end; }
#endif
    if (at >= layer.maskEnd) { break; }
  }
  return Heights(product(sum[0], mask[0]), product(sum[1], mask[1]));
}

fn sumAt(first: u32, end: u32, probe: Probe) -> Heights {
  var sum: Heights;
  if (first >= end) { return sum; }
  var index = first;
  loop {
    sum += layerAt(layers[index], layers[index].first, vec2f(), probe);
    index++;
    if (index >= end) { break; }
  }
  return sum;
}

fn operated(stage: Stage, heights: Heights, probe: Probe) -> Heights {
  let mapped = operate(stage, vec2f(heights[0].w, heights[1].w).xyxy, stage.weight * weigh(stage.band, probe, false).xyxy);
  return Heights(vec4f(mapped.rates.x * heights[0].xyz, mapped.heights.x), vec4f(mapped.rates.y * heights[1].xyz, mapped.heights.y));
}

// The whole of a formula with this many stages.
fn fieldAt(stageCount: u32, probe: Probe) -> Heights {
  var heights: Heights;
  var index = 0u;
  loop {
    let stage = stages[index];
    heights += sumAt(stage.first, stage.end, probe);
#if overlays
    if (stage.binTerm != 0) {
      for (var at = nearTo(stage, probe.index.xz, probe.shift.xz).list; lookups[at] != LIST_END; at++) { heights = overlaid(layers[lookups[at]], heights, 0, probe); }
    }
#endif
    heights = operated(stage, heights, probe);
    index++;
    if (index >= stageCount) { break; }
  }
  return heights;
}
