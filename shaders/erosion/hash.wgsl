// Hashes each node. The window's corner is already within the period.
#include "erosion/sheet"

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let node = vec2i(id.xy);
  if !isInside(node, 0) { return; }
  var place = vec2i(sheet.left, sheet.top) + node;
  if law.period != 0 { place %= vec2i(law.period); }
  words[sheet.hash + indexOf(node)] = mixed(mixed(law.key ^ place.y) + bitcast<i32>(bitcast<u32>(place.x) * 0x8da6b343u));
}
