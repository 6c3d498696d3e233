// The twin of src/sources/raster/laid.ts. Its numbers are the scale, the shift, and the blur in cells.
#include "field/pyramid"

#if pointwise
fn rasterAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let numbers = terms[at].numbers[0];
  let found = numbers.x * pyramidAt(terms[at].pyramid, bitcast<vec2i>(cell.xz), fraction.xz, max(filterCells(at), numbers.z));
  return flatSample(found.xy, numbers.y + found.z);
}
#endif
