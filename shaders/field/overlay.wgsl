// Overlays at one point, in the two columns of field/layers.wgsl. The twin of `applyOverlay` in src/field/point-batch.ts.
#include "field/frame"

// In the order of BLENDS.
const ADD = 0u;
const MIN = 2u;
const MAX = 3u;
const MULTIPLY = 4u;

const ONE = vec4f(0, 0, 0, 1);

// A source that gates itself shows a pixel about one sample to the pixel.
const WHOLE_PIXELS = 3.4;

fn smoothSign(signal: vec4f, softness: f32) -> vec4f {
  let across = clamp(signal.w / softness, -1, 1);
  return vec4f(signal.xyz * 1.5 * (1 - across * across) / softness, across * (1.5 - 0.5 * across * across));
}

// One mask's weight, given the gate's share of it and the shortest wavelength that its step must keep to.
fn weightOf(at: u32, signal: vec4f, share: f32, whole: f32) -> vec4f {
  let term = &terms[at];
  var swing = vec4f(signal.xyz * f32(abs(signal.w) < 1), clamp(signal.w, -1, 1));
  if ((*term).softness > 0) {
    let softness = max((*term).softness, 0.5 * whole * (*term).rate);
    swing = smoothSign(signal - (*term).threshold * ONE, softness) + (smoothSign((*term).upper * ONE - signal, softness) - ONE);
  }
  return (*term).faded * ONE + (*term).amplitude * share * (swing - (*term).rest * ONE);
}

// A vertex's normal is a mean over its neighbours. So a pixel turns the crease of a min or a max over `span` too.
fn blended(blend: u32, ground: vec4f, value: vec4f, weight: vec4f, span: f32) -> vec4f {
  if (blend == ADD) { return ground + product(weight, value); }
  var full = value;
  if (blend == MULTIPLY) { full = product(ground, value); }
  if (blend == MIN || blend == MAX) {
    let ahead = select(ground - value, value - ground, blend == MIN);
    full = select(value, ground, ahead.w > 0);
#if shading
    full = vec4f(mix(value.xyz, ground.xyz, saturate(0.5 + ahead.w / max(span * length(ahead.xyz), 1e-20))), full.w);
#endif
  }
  return product(ONE - weight, ground) + product(weight, full);
}

// `aside` is what other passes have summed of its value. One loop serves the warp, the masks and the sum, in that order.
fn overlaid(layer: Layer, ground: Heights, aside: f32, probe: Probe) -> Heights {
  let warps = layer.first - layer.warp;
  let before = warps + (layer.maskEnd - layer.end);
  var warp: mat2x4f;
  var slope: vec2f;
  var weight = Heights(ONE, ONE);
  var value = Heights(aside * ONE, aside * ONE);
  var carried: vec4f;
  var again = false;
  var done = 0u;
  while (done < layer.maskEnd - layer.warp) {
    let summed = done >= before;
    let at = select(select(layer.warp + done, layer.end + done - warps, done >= warps), layer.first + done - before, summed);
    let shares = weigh(terms[at].band, probe, summed);
    let moves = summed || terms[at].warped != 0;
    let shown = min(probe.whole, WHOLE_PIXELS * probe.footprint);
    filterSteps = max(terms[at].whole, select(probe.whole, shown, again));
    var sample: Sample;
    if (shares.y > 0) { sample = overlayTermAt(at, probe.index, probe.shift + select(vec3f(), vec3f(warp[0].w, 0, warp[1].w), moves)); }
    let found = sample.found + select(vec4f(), vec4f((warp * sample.found.xz).xyz, 0), moves);
    if (!again) { carried = found; }
#if shading
    again = !again && shares.y > 0 && max(terms[at].finest, shown) < probe.whole;
    if (again) { continue; }
#endif
    if (summed) {
      let weights = terms[at].amplitude * shares / (1 + layer.damping * dot(slope, slope));
      value += Heights(carried * weights.x, found * weights.y);
      slope += sample.damping;
    } else if (done < warps) {
      warp += scaled(found * terms[at].amplitude * shares.y, select(vec2f(1, 0), vec2f(0, 1), (done & 1) != 0));
    } else {
      let ofGround = terms[at].ofGround != 0;
      let least = mix(min(2 * FEWEST_PIXELS * probe.footprint, probe.whole), probe.whole, shares.x);
      weight = Heights(
        product(weight[0], weightOf(at, select(carried, ground[0], ofGround), shares.x, probe.whole)),
        product(weight[1], weightOf(at, select(found, ground[1], ofGround), shares.y, least)),
      );
      if (weight[0].w == 0 && weight[1].w == 0) { return ground; }
    }
    done++;
  }
#if operators
  if (layer.operation != 0) {
    var stage: Stage;
    stage.operation = layer.operation;
    stage.operands = layer.operands;
    stage.band = layer.band;
    stage.weight = layer.weight;
    value = operated(stage, ground, probe);
  }
#endif
  return Heights(
    blended(layer.blend, ground[0], value[0], weight[0], probe.whole),
    blended(layer.blend, ground[1], value[1], weight[1], probe.whole),
  );
}

// Where the list of the overlays that may reach a point starts, where their boxes do, and the point's place among those.
// src/gpu/bins.ts makes them.
struct Near { list: u32, boxes: u32, place: vec2f }

fn nearTo(stage: Stage, index: vec2u, shift: vec2f) -> Near {
  let term = &terms[stage.binTerm];
  let side = (*term).words.x;
  let origin = vec2f(bitcast<vec2i>((*term).cell.xz)) + toUnit((*term).fraction).xz;
  let place = origin + (vec2f(index) + shift) * (*term).step.x;
  var bin = floor(place);
  if ((*term).words.y != 0) { bin = vec2f(modulo(vec2i(bin), vec2i(i32(side)))); }
  let inside = all(bin >= vec2f()) && all(bin < vec2f(f32(side)));
  let list = lookups[stage.bins + select(side * side, u32(bin.y) * side + u32(bin.x), inside)];
  return Near(stage.bins + list, stage.bins + side * side + 1 - 4 * stage.end, place);
}

fn reaches(near: Near, layer: u32) -> bool {
  let box = operands4(near.boxes + 4 * layer);
  return all(near.place >= box.xy) && all(near.place <= box.zw);
}
