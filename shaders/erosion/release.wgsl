// See src/erosion/begin.ts.
#include "erosion/sheet"

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), 0) { return; }
  let at = indexOf(vec2i(id.xy));
  if words[sheet.surface + at] == UNREACHED { words[sheet.surface + at] = words[sheet.goal + at]; }
}
