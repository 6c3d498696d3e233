// The twin of src/sources/outline/outline.ts. Its third word is 1 for a polygon.
#include "field/chains"

#if pointwise
fn outlineAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let nearest = nearestOf(queryOf(at, cell, fraction), limitOf(at), terms[at].words.z != 0);
  let side = select(-1.0, 1.0, nearest.inside);
  return flatSample(nearest.way * (-side / max(nearest.distance, 1e-6)), side * nearest.distance);
}
#endif
