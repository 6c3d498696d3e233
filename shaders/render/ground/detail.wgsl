// What the gate left out of a height field's geometry, continued in the shading. src/field/detail.ts says which terms
// that takes. A grid is one level, and a clipmap's levels double its spacing. Lengths are in the finest level's cells.
// The terms' origin is the eye. Float32 is enough from there, since a pixel shows nothing far finer than its distance.
// The file that includes this one supplies `storedSlope`, `storedInput` and `storedWater`, to read the pixel's checkpoints.
#include "field/layers"

struct Detail {
  gate: vec2f, // nyquist and fade, in cells
  stageCount: u32,
  needsPerLevel: u32,
  water: u32,  // the plane with the depth of rivers and lakes, or NO_PLANE
  spacing: f32,
  @size(8) firstMaterial: u32, // among the layers
}

// A level's first holds only its longest band. Then comes one for each layer.
struct Need { layer: u32, skipped: u32, plane: u32, band: f32 }

@group(2) @binding(4) var<uniform> detail: Detail;
@group(2) @binding(5) var<storage> needs: array<Need>;
@group(2) @binding(6) var<storage> checkpoints: array<u32>;

// This pixel's gate: the share that its level carries is band × `rate` − `threshold`, and the next has half that rate.
struct LevelGate { rate: f32, threshold: f32, blend: f32 }
var<private> gate: LevelGate;

fn weigh(band: f32, probe: Probe, summed: bool) -> vec2f {
  let shares = saturate(band * gate.rate * vec2f(1, 0.5) - gate.threshold);
  let carried = shares.x + (shares.y - shares.x) * gate.blend;
  return vec2f(carried, carried + (1 - carried) * pixelGate(band, probe.footprint));
}

// Whether `pixelGate` lets any of a band through.
fn shows(band: f32, probe: Probe) -> bool { return band > FEWEST_PIXELS * probe.footprint; }

fn wordsAt(at: vec4u) -> vec4u { return vec4u(checkpoints[at.x], checkpoints[at.y], checkpoints[at.z], checkpoints[at.w]); }

// Damping's slope, from the plane that starts at `start`.
fn checkpointSlope(start: u32, cell: Cell) -> vec2f {
  let words = wordsAt(start + cell.corners);
  return mat4x2f(unpack2x16float(words.x), unpack2x16float(words.y), unpack2x16float(words.z), unpack2x16float(words.w)) * cell.weights;
}

// An operator's input, from two planes: its slopes along x and z in world units, and its height.
fn checkpointInput(heights: u32, normals: u32, cell: Cell) -> vec3f {
  return vec3f(slopeAmong(wordsAt(normals + cell.corners), cell), dot(bitcast<vec4f>(wordsAt(heights + cell.corners)), cell.weights));
}

#if rivers
// The slopes of the depth of rivers and lakes along x and z, that depth, which is negative on dry ground, and how much shows.
fn waterDepth() -> vec4f {
  if (detail.water == NO_PLANE) { return vec4f(0, 0, -2 * look.riverDepth, 0); }
  return storedWater(detail.water);
}
#endif

#if bare
// The field is one plain sum, so each term adds just what the geometry lacks of it.
fn neededSum(stage: Stage, list: u32, probe: Probe) -> Heights {
  var missing: vec4f;
  var at = layers[0].first + needs[list].skipped;
  var band = needs[list].band;
  loop {
    let shares = weigh(band, probe, true);
    missing += terms[at].amplitude * (shares.y - shares.x) * termAt(at, probe.index, probe.shift).found;
    at++;
    band = terms[at].band;
    if (at >= layers[0].end || !shows(band, probe)) { break; }
  }
  return Heights(vec4f(), missing);
}
#else
// The terms that a stage's layers need, by the list that starts at `list`.
fn neededSum(stage: Stage, list: u32, probe: Probe) -> Heights {
  var sum: Heights;
  var at = list + stage.first;
  if (stage.first == stage.end || !shows(needs[at].band, probe)) { return sum; }
  loop {
    let need = needs[at];
    let layer = layers[need.layer];
    var skipped: vec2f;
    if (need.plane != NO_PLANE) { skipped = storedSlope(need.plane); }
    sum += layerAt(layer, layer.first + need.skipped, skipped, probe);
    at++;
    if (at >= list + stage.end || !shows(needs[at].band, probe)) { break; }
  }
  return sum;
}
#endif

// The slopes of what a pixel resolves and the gate left out, and then the land's height with it, given the `gated` one.
// All are in world units. `place` is from the eye.
fn detailAt(place: vec2f, footprint: f32, spacing: f32, level: u32, blend: f32, gated: f32) -> vec3f {
  let scale = f32(1u << level);
  var probe: Probe;
  probe.shift = vec3f(place.x, 0, place.y);
  probe.footprint = footprint;
  probe.whole = (detail.gate.x + detail.gate.y) * scale * (1 + blend);
  gate = LevelGate(1 / (scale * detail.gate.y), detail.gate.x / detail.gate.y, blend);
  let list = (level + u32(blend > 0)) * detail.needsPerLevel;
  if (!shows(needs[list].band, probe)) { return vec3f(0, 0, gated); }

  var heights: Heights;
  var index = 0u;
  loop {
    let stage = stages[index];
    heights += neededSum(stage, list + 1, probe);
#if staged
    if (stage.plane != NO_PLANE) {
      let stored = storedInput(stage.plane);
      let carried = vec4f(stored.x * spacing, 0, stored.y * spacing, stored.z);
      heights = Heights(carried, carried + (heights[1] - heights[0]));
    }
#if overlays
    if (stage.binTerm != 0) {
      let near = nearTo(stage, vec2u(), place);
      for (var at = near.list; lookups[at] != LIST_END; at++) {
        let layer = lookups[at];
        if (shows(needs[list + 1 + layer].band, probe) && reaches(near, layer)) { heights = overlaid(layers[layer], heights, 0, probe); }
      }
    }
#endif
#endif
#if operators
    heights = operated(stage, heights, probe);
#endif
    index++;
    if (index >= detail.stageCount) { break; }
  }
  let added = heights[1] - heights[0];
  // A blend of two levels' heights is not the curve of their blended inputs, so the last checkpoint is the better start.
  return vec3f(added.xz / spacing, select(heights[1].w, gated + added.w, stages[index - 1].plane == NO_PLANE));
}
