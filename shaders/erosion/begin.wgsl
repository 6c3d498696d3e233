#include "erosion/sheet"

const SINK_REACH = 14i;

fn lowestAround(at: i32, reach: i32) -> i32 {
  var lowest = words[at];
  for (var z = -reach; z <= reach; z++) {
    for (var x = -reach; x <= reach; x++) { lowest = min(lowest, words[at + indexOf(vec2i(x, z))]); }
  }
  return lowest;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), SINK_REACH) { return; }
  let at = indexOf(vec2i(id.xy));
  let here = sheet.input + at;
  let ground = words[here];
  let near = lowestAround(here, 2);
  var surface = select(UNREACHED, ground, ground <= law.sea);
  if ground > law.sea && ground == near {
    if ground == lowestAround(here, SINK_REACH) {
      let rim = (words[here - 2] + words[here + 2] + words[here - 2 * sheet.columns] + words[here + 2 * sheet.columns]) >> 2u;
      surface = ground + min(law.deepestFill, (rim - ground) >> 1u);
    }
  }
  let steepness = max(1, (ground - max(law.sea, near)) >> 1u);
  let rock = part(signedByte(words[sheet.hash + at], 0u), law.rockNoise);
  let slope = max(law.gentlest, logOf(steepness) + rock);
  words[sheet.surface + at] = surface;
  words[sheet.goal + at] = ground;
  words[sheet.flow + at] = NOWHERE;
  words[sheet.steepness + at] = steepness;
  words[sheet.rock + at] = rock;
  words[sheet.floor + at] = -FLOOR_RANGE;
  words[sheet.water + at] = -FLOOR_RANGE;
  words[sheet.slopes + at] = select(packSlopes(slope + law.hillDrop, slope + law.gullyDrop), 0, law.isKept != 0);
}
