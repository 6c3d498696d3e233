// The twin of src/sources/rounded.ts. Its numbers are the transform; then the half sides, the rim, and 1 if that widens.
#include "field/frame"

#if pointwise
fn roundedAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let transform = mat2x2f(terms[at].numbers[0].xy, terms[at].numbers[0].zw);
  let sizes = terms[at].numbers[1];
  let rim = max(sizes.z, sizes.w * filterCells(at));
  let own = (cellInFrame(at, cell, fraction) + fraction.xz) * transform;
  let outside = max(abs(own) - sizes.xy, vec2f());
  let distance = length(outside);
  return flatSample(transform * (outside * sign(own)) / (-rim * max(distance, 1e-6)), 1 - distance / rim);
}
#endif
