// One invocation for each of the parent's nodes. Chains that cross meet in atomics, whose result has no order.
#include "erosion/sheet"

fn word(at: i32) -> i32 {
  return atomicLoad(&words[at]);
}

// The constant holds the direction of each step, in three bits.
fn directionOf(shift: vec2i) -> i32 {
  return (0x14c09f5i >> u32(3 * (3 * shift.y + shift.x + 4))) & 7;
}

fn upstreamOf(source: i32) -> i32 {
  var largest = 0;
  var upstream = NOWHERE;
  for (var way = 0; way < 8; way++) {
    let other = coarse[parent.flow + source + parentIndexOf(stepOf(way))];
    if (other & 15) == (way ^ 4) && other > largest {
      largest = other;
      upstream = way;
    }
  }
  return upstream;
}

fn isRival(source: i32, shift: vec2i) -> bool {
  let other = source + parentIndexOf(shift);
  let way = directionOf(shift);
  let own = coarse[parent.flow + source];
  let flow = coarse[parent.flow + other];
  let isJoined = other == source || (own & 15) == way || (flow & 15) == (way ^ 4);
  let isHigher = coarse[parent.surface + other] > coarse[parent.surface + source];
  return !isJoined && (flow >> 4u) >= law.leastCarried && (flow > own) == isHigher;
}

fn undercuts(source: i32) -> bool {
  let own = coarse[parent.flow + source];
  let way = own & 15;
  if (way & 1) == 0 { return false; }
  let before = source + parentIndexOf(stepOf(way - 1));
  let after = source + parentIndexOf(stepOf((way + 1) & 7));
  let flows = vec2i(coarse[parent.flow + before], coarse[parent.flow + after]);
  let crossing = select(vec2i(0), flows, (flows & vec2i(15)) == ((way + vec2i(2, 6)) & vec2i(7)));
  let largest = max(crossing.x, crossing.y);
  let low = coarse[parent.surface + source] + coarse[parent.surface + before + after - source];
  let isUnder = low < coarse[parent.surface + before] + coarse[parent.surface + after];
  return isUnder && (largest >> 4u) > law.trunk && (largest >> 2u) > own;
}

fn strayAt(at: i32, byte: u32) -> i32 {
  let above = sheet.hash + at - sheet.columns;
  let below = sheet.hash + at + sheet.columns;
  let upper = signedByte(word(above - 1), byte) + signedByte(word(above + 1), byte);
  return part(upper + signedByte(word(below - 1), byte) + signedByte(word(below + 1), byte), law.stray);
}

fn passage(at: i32, source: i32) -> vec2i {
  let down = stepOf(coarse[parent.flow + source] & 15);
  let up = stepOf(upstreamOf(source));
  if all(down == vec2i(0)) || all(up == vec2i(0)) { return vec2i(0); }
  let stray = vec2i(strayAt(at, 3u), strayAt(at, 1u));
  var shift = clamp((112 * (up + down) + stray + 128) >> vec2u(8u), vec2i(-1), vec2i(1));
  if law.isKept != 0 {
    let across = clamp(vec2i(up.y - down.y, down.x - up.x), vec2i(-1), vec2i(1));
    let ground = word(sheet.input + at);
    let left = word(sheet.input + at - indexOf(across));
    let right = word(sheet.input + at + indexOf(across));
    let fall = coarse[parent.surface + source] - coarse[parent.surface + source + parentIndexOf(down)];
    let side = select(select(1, -1, left < right), 0, min(left, right) >= ground);
    if max(left, right) - ground > (fall >> 1u) { shift = side * across; }
  }
  let isBarred = isRival(source, vec2i(shift.x, 0)) || isRival(source, vec2i(0, shift.y)) || isRival(source, shift);
  return select(shift, vec2i(0), isBarred);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let node = 2 * vec2i(id.xy);
  if !isInside(node, 4) { return; }
  let source = sourceOf(node);
  let flow = coarse[parent.flow + source];
  let high = coarse[parent.surface + source];
  let isSink = (flow & 15) == NOWHERE && high > law.sea;
  if !isSink && ((flow >> 4u) < law.leastCarried || undercuts(source)) { return; }

  let link = stepOf(flow & 15);
  let receiver = source + parentIndexOf(link);
  let low = coarse[parent.surface + receiver];
  let drop = high - select(low, max(law.sea, low), high > law.sea);
  let start = node + passage(indexOf(node), source);
  let span = node + 2 * link + passage(indexOf(node + 2 * link), receiver) - start;
  let steps = max(1, max(abs(span.x), abs(span.y)));
  let rounding = 9 * steps - (word(sheet.hash + indexOf(node)) & 1);
  var here = start;
  for (var taken = 0; taken < steps; taken++) {
    let next = start + (2 * (taken + 1) * span + rounding) / (2 * steps) - 4;
    let height = high - drop * taken / steps;
    atomicMin(&words[sheet.nextSurface + indexOf(here)], 8 * height + directionOf(next - here));
    atomicMax(&words[sheet.flow + indexOf(here)], 16 * min(MOST_AREA, 4 * (flow >> 4u)));
    here = next;
  }
}
