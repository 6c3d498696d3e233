#include "erosion/sheet"

fn midway(at: i32, stride: i32) -> i32 {
  let inner = coarse[at] + coarse[at + stride];
  return (inner >> 1u) + ((inner - coarse[at - stride] - coarse[at + 2 * stride]) >> 4u);
}

// `odd` is 1 along each axis on which the finer node lies between the parent's.
fn cubic(at: i32, odd: vec2i) -> i32 {
  let down = parent.columns;
  if all(odd == vec2i(0)) { return coarse[at]; }
  if odd.x != odd.y { return midway(at, parentIndexOf(odd)); }
  let inner = midway(at, 1) + midway(at + down, 1);
  return (inner >> 1u) + ((inner - midway(at - down, 1) - midway(at + 2 * down, 1)) >> 4u);
}

fn corners(at: i32, odd: vec2i) -> vec4i {
  let below = at + odd.y * parent.columns;
  return vec4i(coarse[at], coarse[at + odd.x], coarse[below], coarse[below + odd.x]);
}

fn mean(values: vec4i) -> i32 {
  return (values.x + values.y + values.z + values.w) >> 2u;
}

fn bedAt(height: i32) -> i32 {
  let shift = u32(law.bedShift);
  let bed = height >> shift;
  let across = clamp((((height & ((1i << shift) - 1)) << 4u) >> (shift - 4u)) * 3 - ONE, 0, ONE);
  let under = mixed(law.bedKey + bed) >> 24u;
  return under + part((mixed(law.bedKey + bed + 1) >> 24u) - under, across);
}

fn fanAt(source: i32, odd: vec2i, drop: i32) -> i32 {
  var top = -UNREACHED;
  for (var v = -1; v <= 2; v++) {
    for (var u = -1; u <= 2; u++) {
      let other = source + parentIndexOf(vec2i(u, v));
      if (coarse[parent.flow + other] >> 4u) >= 6 && coarse[parent.floor + other] > -180 {
        top = max(top, coarse[parent.surface + other] - part(drop, lengthOf(ONE * (2 * vec2i(u, v) - odd))));
      }
    }
  }
  return top;
}

fn steepnessAt(source: i32, odd: vec2i, ground: i32) -> i32 {
  let valleys = select(parent.surface, parent.input, law.isKept != 0) + source;
  var low = coarse[valleys];
  for (var v = -1; v <= 1; v++) {
    for (var u = -1; u <= 1; u++) {
      let other = valleys + parentIndexOf(vec2i(u, v));
      low = min(low, min(coarse[other], coarse[other + parentIndexOf(odd)]));
    }
  }
  return expOf(logOf(max(1, ground - max(law.sea, low))) - law.inputDrop - 2 * ONE);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let node = vec2i(id.xy);
  if !isInside(node, 0) { return; }
  let at = indexOf(node);
  let source = sourceOf(node);
  let odd = node & vec2i(1);
  let random = words[sheet.hash + at];
  let upsampled = cubic(parent.surface + source, odd);
  let upsampledInput = cubic(parent.input + source, odd);
  let ground = select(upsampledInput, words[sheet.input + at], law.readsInput != 0);
  let detail = ground - upsampledInput;

  let rock = mean(corners(parent.rock + source, odd)) + part(signedByte(random, 0u), law.rockNoise);
  let lakes = corners(parent.lake + source, odd);
  let wettest = max(max(lakes.x, lakes.y), max(lakes.z, lakes.w));
  var lake = min(wettest + select(0, law.lakeFill >> 2u, law.levelsLakes != 0), mean(lakes) - min(detail, detail >> 2u));
  var inFloor = 2 * mean(corners(parent.floor + source, odd)) + (signedByte(random, 1u) >> 1u);
  var steepness = mean(corners(parent.steepness + source, odd));
  if law.freshness != 0 {
    steepness += part(steepnessAt(source, odd, ground) - steepness, law.freshness);
    lake = min(lake, upsampled - ground - (law.lakeFill >> 2u));
    inFloor = min(inFloor, (law.floorDepth + upsampled - ground) / ((law.floorDepth >> 9u) + 1));
  }
  inFloor = clamp(inFloor, -FLOOR_RANGE, FLOOR_RANGE);

  let hardness = rock + part(bedAt(upsampled + part(2i << u32(law.bedShift), rock)), law.strata);
  let slope = logOf(steepness);
  let gully = slope + hardness + law.gullyDrop;
  let talus = max(law.talusDrop, slope + law.inputDrop + ONE / 2);
  var hill = min(slope + hardness + law.hillDrop, talus + (hardness >> 1u));
  let rise = expOf(min(hill, gully));
  let bare = clamp(ONE / 2 - (inFloor >> u32(law.footShift)), 0, ONE);
  let raised = part(rise, law.lift + part(signedByte(random, 2u), law.roughness));
  var goal = upsampled + part(detail + part(upsampledInput - upsampled, law.pull) + raised, bare);
  if law.freshness != 0 { goal = min(goal, max(ground, upsampled + detail) + law.headroom); }
  if bare < ONE {
    let fanDrop = min(slope + law.hillDrop, law.talusDrop) + law.fanDrop;
    let around = corners(parent.surface + source, odd);
    var top = min(min(around.x, around.y), min(around.z, around.w));
    if law.hasFans != 0 { top = max(top, fanAt(source, odd, expOf(fanDrop))); }
    goal += part(max(0, top - goal), ONE - bare);
    hill += part(min(0, fanDrop + 180 - hill), ONE - bare);
  }
  if ground <= law.sea || law.isKept != 0 {
    goal = ground;
  } else if lake > 0 {
    let pools = select(vec4i(-UNREACHED), corners(parent.surface + source, odd), lakes > vec4i(0));
    let pool = max(max(pools.x, pools.y), max(pools.z, pools.w));
    goal = max(law.sea + 2 * law.waterDepth, select(pool, upsampled - 2 * law.lakeFill, law.levelsLakes != 0));
  } else {
    goal = max(goal, law.sea + min(ground - law.sea, 1 + (rise >> 3u)));
  }
  goal = clamp(goal, -law.ceiling, law.ceiling);
  let flood = select(max(goal, upsampled), goal, law.isKept != 0) + law.deepestFill;

  words[sheet.input + at] = ground;
  if law.isDetail != 0 {
    words[sheet.upsampled + at] = upsampled;
    words[sheet.height + at] = cubic(parent.height + source, odd);
  }
  words[sheet.goal + at] = goal;
  words[sheet.nextSurface + at] = 8 * select(flood, goal, ground <= law.sea);
  words[sheet.flow + at] = 0;
  words[sheet.steepness + at] = steepness;
  words[sheet.rock + at] = rock;
  words[sheet.floor + at] = inFloor;
  words[sheet.lake + at] = lake;
  words[sheet.water + at] = -FLOOR_RANGE;
  var slopes = packSlopes(max(hill, law.gentlest + law.inputDrop - ONE), max(gully, law.gentlest + law.gullyDrop));
  if lake > 0 { slopes = select(packSlopes(28 * ONE, 64 * ONE), 0, law.levelsLakes != 0); }
  words[sheet.slopes + at] = select(slopes, 0, law.isKept != 0);
}
