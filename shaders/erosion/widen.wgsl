#include "erosion/sheet"

const WIDEN_RADIUS = 4i;
const NARROWEST = 112i;
const WIDEST = 640i;

fn word(at: i32) -> i32 {
  return atomicLoad(&words[at]);
}

// How far a river's node is drawn towards its neighbours on the river, in 16ths of a cell.
fn bendAt(at: i32) -> vec2i {
  var largest = 0;
  var upstream = NOWHERE;
  for (var way = 0; way < 8; way++) {
    let other = word(sheet.flow + at + indexOf(stepOf(way)));
    if (other & 15) == (way ^ 4) && other > largest {
      largest = other;
      upstream = way;
    }
  }
  return 4 * (stepOf(upstream) + stepOf(word(sheet.flow + at) & 15));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), law.apron - WIDEN_RADIUS) { return; }
  let at = indexOf(vec2i(id.xy));
  let flow = word(sheet.flow + at);
  if (flow >> 4u) < law.leastWidened { return; }
  let link = stepOf(flow & 15);
  let receiver = at + indexOf(link);
  let area = logOf(flow >> 4u);
  let drop = word(sheet.surface + at) - word(sheet.surface + receiver);
  let gentle = clamp(law.gentleDrop - logOf(max(1, drop)), -4 * ONE, ONE);
  let floorWidth = min(WIDEST, expOf(law.floorWidth + ((area + gentle) >> 1u) - word(sheet.rock + at)));
  let hasFloor = floorWidth >= ONE / 2;
  let isWet = area >= law.spring;
  if !isWet && !hasFloor { return; }
  let growth = expOf(law.riverWidth + (area >> 1u)) - expOf(law.riverWidth + (law.spring >> 1u));
  let riverWidth = clamp(NARROWEST + growth, NARROWEST, WIDEST);
  let radius = min(WIDEN_RADIUS, 2 + (max(floorWidth, riverWidth) >> 8u));

  let start = bendAt(at);
  let span = 16 * link + bendAt(receiver) - start;
  let squared = max(1, dot(span, span));
  let inverse = 0x100000 / squared;
  for (var v = -radius; v <= radius; v++) {
    for (var u = -radius; u <= radius; u++) {
      let offset = 16 * vec2i(u, v) - start;
      let along = (clamp(dot(offset, span), 0, squared) * inverse + 0x8000) >> 16u;
      let away = lengthOf(16 * offset - along * span);
      let other = at + indexOf(vec2i(u, v));
      if hasFloor { atomicMax(&words[sheet.floor + other], floorWidth - away); }
      if isWet { atomicMax(&words[sheet.water + other], riverWidth - away); }
    }
  }
}
