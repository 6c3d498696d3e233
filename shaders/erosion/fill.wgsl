// See src/erosion/rounds.ts.
#include "erosion/sheet"

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), 1) { return; }
  let at = indexOf(vec2i(id.xy));
  let here = sheet.surface + at;
  let up = here - sheet.columns;
  let down = here + sheet.columns;
  let straight = min(min(words[up], words[down]), min(words[here - 1], words[here + 1]));
  let diagonal = min(min(words[up - 1], words[up + 1]), min(words[down - 1], words[down + 1]));
  let drop = law.leastDrop * (1 + (words[sheet.hash + at] & 3));
  let lowest = drop + min(straight, diagonal + (drop >> 1u));
  words[sheet.nextSurface + at] = min(words[here], max(words[sheet.goal + at], lowest));
}
