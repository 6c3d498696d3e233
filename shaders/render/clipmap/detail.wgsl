// What the gates of a clipmap's levels left out of the geometry, continued in the shading.
// The terms' origin is the eye. Float32 is enough from there, since a pixel shows nothing far finer than its distance.
#include "field/layers"
#include "render/clipmap/placement"

// src/render/clipmap/detail.ts lists these for each level.
struct Need { layer: u32, skipped: u32, band: f32 }

@group(2) @binding(0) var<uniform> placement: Placement;
@group(2) @binding(4) var<uniform> clipmap: Clipmap;
@group(2) @binding(5) var<storage> needs: array<Need>;

// This pixel's gate: the share that its level carries is band × `rate` − `threshold`, and the next has half that rate.
struct LevelGate { rate: f32, threshold: f32, blend: f32 }
var<private> gate: LevelGate;

fn carriedShare(band: f32) -> f32 {
  let shares = saturate(band * gate.rate * vec2f(1, 0.5) - gate.threshold);
  return shares.x + (shares.y - shares.x) * gate.blend;
}

fn weigh(strength: Strength, probe: Probe, summed: bool) -> vec2f {
  let carried = carriedShare(strength.band);
  return strength.amplitude * vec2f(carried, mix(carried, 1, pixelGate(strength.band, probe.footprint)));
}

// Whether `pixelGate` lets any of a band through.
fn shows(band: f32, probe: Probe) -> bool { return band > FEWEST_PIXELS * probe.footprint; }

#if bare
// A bare sum has one layer of upright waves and octaves. Loads cost the most, so this reads only what those need.
fn missingSlope(list: u32, probe: Probe) -> vec2f {
  var slope: vec2f;
  var at = needs[list].skipped;
  var band = needs[list].band;
  if (!shows(band, probe)) { return slope; }
  let end = layers[0].end;
  loop {
    let term = &terms[at];
    let step = vec2f((*term).steps.whole.x, (*term).steps.whole.y);
    let origin = &(*term).origin;
    let start = toUnit(vec4u((*origin).fraction.x, (*origin).fraction.z, (*origin).fraction.y, 0));
    let place = start.xy + step * probe.shift.xz;
    let cell = vec2u((*origin).cell.x, (*origin).cell.z) + bitcast<vec2u>(vec2i(floor(place)));
    let noise = Noise((*term).noise.kind, (*term).noise.key, (*term).noise.cubic, 0);
    var found = vec2f(TAU * cos(TAU * (fract(place.x + place.y + 0.5) - 0.5)));
    if (noise.kind != KIND_wave) {
      found = octaveAt(noise, vec3u(cell, (*origin).cell.y).xzy, vec3f(fract(place), start.z).xzy).xz;
    }
    slope += (*term).strength.amplitude * (1 - carriedShare(band)) * pixelGate(band, probe.footprint) * step * found;
    at++;
    band = terms[at].strength.band;
    if (at >= end || !shows(band, probe)) { break; }
  }
  return slope;
}
#elif curved
// A curve acts on the whole sum, so nothing cancels out.
fn missingSlope(list: u32, probe: Probe) -> vec2f {
  let heights = fieldAt(0, 0, placement.detailLayers, probe);
  return (heights[1] - heights[0]).xz;
}
#else
fn missingSlope(list: u32, probe: Probe) -> vec2f {
  var heights: mat2x4f;
  var at = list;
  if (!shows(needs[at].band, probe)) { return vec2f(); }
  loop {
    let layer = layers[needs[at].layer];
    heights += layerAt(layer, layer.first + needs[at].skipped, probe);
    at++;
    if (!shows(needs[at].band, probe)) { break; }
  }
  return (heights[1] - heights[0]).xz;
}
#endif

// The slope of what a pixel resolves and the geometry lacks, per finest cell. `footprint` is in those cells too.
fn detailSlope(place: vec2f, level: u32, blend: f32, footprint: f32) -> vec2f {
  let scale = f32(1u << level);
  var probe: Probe;
  probe.shift = vec3f(place.x, 0, place.y);
  probe.footprint = footprint;
  probe.whole = (placement.gate.x + placement.gate.y) * scale * (1 + blend);
  gate = LevelGate(1 / (scale * placement.gate.y), placement.gate.x / placement.gate.y, blend);
  return missingSlope((level + u32(blend > 0)) * (placement.detailLayers + 1), probe);
}
