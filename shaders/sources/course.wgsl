// The twin of src/sources/outline/course.ts. After the edge, its numbers are the half width and the feather; then the
// lowest and highest height, and the blend.
#include "field/chains"

#if pointwise
fn courseAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let query = queryOf(at, cell, fraction);
  let sizes = terms[at].numbers[0];
  let more = terms[at].numbers[1];
  let nearest = nearestOf(query, limitOf(at), false).distance;
  if (nearest > 0.999 * limitOf(at)) { return Sample(); }
  let spread = more.z * more.z + 2 * max(0, nearest - sizes.z) * max(sizes.w, filterCells(at));
  let within = nearest * nearest + spread;
  // The slopes, the height, and the weights. The slopes leave out how the weights change.
  var sum: vec4f;
  var node = 0u;
  loop {
    node = nextLeaf(query, node, within, false);
    if (node >= query.end) { break; }
    let piece = pieceOf(query, node);
    let heights = operands4(piece.heights);
    let run = max(distance(piece.start, piece.end), 1e-10);
    let heading = (piece.end - piece.start) / run;
    let along = -dot(piece.start, heading);
    let height = mix(heights.x, heights.y, saturate(along / run)) + heights.z * min(0, along) + heights.w * max(0, along - run);
    let share = max(0, within - dot(towards(piece), towards(piece))) / spread;
    sum += run * share * share * vec4f(heading * ((heights.y - heights.x) / run), height, 1);
    node += NODE;
  }
  let found = sum.xyz / max(sum.w, 1e-20);
  return flatSample(found.xy, clamp(found.z, more.x, more.y));
}
#endif
