// One term at one point.
#include "field/source"

// A term at `shift` steps from an index, with its gradient per index step. Without `indexed`, the index is 0.
fn termAt(at: u32, index: vec3u, shift: vec3f) -> Sample {
#if indexed
  let exact = placeOf(at, index);
#else
  let exact = Places(vec4u(terms[at].cell.xyz, 0), vec4u(terms[at].fraction.xyz, 0));
#endif
  let step = terms[at].step;
  let moved = vec3f(dot(step.xz, shift.xz), 0, dot(step.wy, shift.xz));
  // Whole cells are split off first, so that a long shift rounds no more than it must.
  let place = toUnit(exact.fraction).xyz + (moved - floor(moved));
  let cell = exact.cell.xyz + bitcast<vec3u>(vec3i(floor(moved) + floor(place)));
  let fraction = place - floor(place);

  let source = terms[at].source;
  var sample: Sample;
  if (source == SOURCE_{{source}}) { sample = {{source}}At(at, cell, fraction); }
  let found = sample.found;
#if space
  let alongY = terms[at].stepY * found.y;
#else
  let alongY = 0.0;
#endif
  return Sample(vec4f(dot(step.xw, found.xz), alongY, dot(step.zy, found.xz), found.w), sample.damping);
}
