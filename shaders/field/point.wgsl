// One term at one point.
#include "field/source"

struct Spot { cell: vec3u, fraction: vec3f }

// Where a term is at `shift` steps from an index. Without `indexed`, the index is 0.
fn spotOf(at: u32, index: vec3u, shift: vec3f) -> Spot {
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
  return Spot(cell, place - floor(place));
}

// Turns a gradient per cell into one per index step.
fn perStep(at: u32, sample: Sample) -> Sample {
  let step = terms[at].step;
  let found = sample.found;
#if space
  let alongY = terms[at].stepY * found.y;
#else
  let alongY = 0.0;
#endif
  return Sample(vec4f(dot(step.xw, found.xz), alongY, dot(step.zy, found.xz), found.w), sample.damping);
}

// A term of a sum. The placed sources are large, and are compiled in only where an overlay can have them.
fn termAt(at: u32, index: vec3u, shift: vec3f) -> Sample {
  let spot = spotOf(at, index, shift);
  let source = terms[at].source;
  var sample: Sample;
  if (source == SOURCE_{{unplaced}}) { sample = {{unplaced}}At(at, spot.cell, spot.fraction); }
  return perStep(at, sample);
}

#if overlays
fn overlayTermAt(at: u32, index: vec3u, shift: vec3f) -> Sample {
  let spot = spotOf(at, index, shift);
  let source = terms[at].source;
  var sample: Sample;
  if (source == SOURCE_{{source}}) { sample = {{source}}At(at, spot.cell, spot.fraction); }
  return perStep(at, sample);
}
#endif
