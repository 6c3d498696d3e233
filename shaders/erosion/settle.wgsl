// See src/erosion/carry.ts.
#include "erosion/sheet"

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), 0) { return; }
  let at = indexOf(vec2i(id.xy));
  let carried = words[sheet.nextSurface + at];
  let flow = words[sheet.flow + at];
  words[sheet.surface + at] = carried >> 3u;
  if (flow >> 4u) > law.trunk && words[sheet.lake + at] <= 0 { words[sheet.goal + at] = carried >> 3u; }
  words[sheet.flow + at] = flow | select(NOWHERE, carried & 7, flow != 0);
}
