// See src/erosion/rounds.ts.
#include "erosion/sheet"

// A node's new area and direction.
fn routed(at: i32) -> i32 {
  let height = words[sheet.surface + at];
  let own = words[sheet.flow + at] >> 4u;
  let kept = select(NOWHERE, words[sheet.flow + at] & 15, own > sheet.locked);
  let random = words[sheet.hash + at];
  var best = 0;
  var sum = 0;
  var largest = 0;
  for (var way = 0; way < 8; way++) {
    let other = at + indexOf(stepOf(way));
    let flow = words[sheet.flow + other];
    let given = select(0, flow >> 4u, (flow & 15) == (way ^ 4));
    sum += given;
    largest = max(largest, given);
    let drop = min(height - words[sheet.surface + other], 0x1000000);
    if drop > 0 {
      let score = ONE + logOf(drop) + 32 * ((random >> u32(4 * way)) & 15) + 90 * (1 - (way & 1));
      best = max(best, 8 * select(score, 0x100000, way == kept) + way);
    }
  }
  var area = min(MOST_AREA, sum + i32(height > law.sea));
  if max(own, largest) > law.trunk { area = max(largest, min(own, sum + (sum >> 3u) + sheet.slack)); }
  return 16 * area + select(NOWHERE, best & 7, best != 0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), 1) { return; }
  let at = indexOf(vec2i(id.xy));
  let here = sheet.surface + at;
  let height = words[here];
  let flow = routed(at);
  let area = flow >> 4u;
  let gap = height - max(law.sea, words[here + indexOf(stepOf(flow & 15))]);

  let size = logOf(max(1, area));
  let eased = (size >> 2u) + ((3 * clamp(size - law.river, 0, law.riverSpan)) >> 4u);
  let sunk = words[sheet.input + at] - height;
  let resistance = clamp(sunk >> u32(law.bedrockShift), 0, 3 * ONE);
  let soft = words[sheet.slopes + at];
  let slopes = select(soft | sheet.hardening, 0, soft == 0);
  let allowed = expOf(min((slopes >> 16u) - (size >> 5u), (slopes & 65535) - eased + resistance));
  var slope = gap - (flow & 1) * ((gap >> 2u) + (gap >> 5u) + (gap >> 7u));
  if area < 2 {
    let lowest = vec2i(min(words[here - 1], words[here + 1]), min(words[here - sheet.columns], words[here + sheet.columns]));
    slope = max(slope, lengthOf(max(vec2i(0), height - max(vec2i(law.sea), lowest))));
  }
  let wear = (slope - allowed) >> u32(area < 4);
  words[sheet.nextSurface + at] = height - max(0, min(wear, min(gap - law.leastDrop, law.deepestCut - sunk)));
  words[sheet.nextFlow + at] = flow;
}
