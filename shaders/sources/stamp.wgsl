// The twin of src/sources/stamp.ts. Its words are the wrap, where its operands start, its key, and 0 for one stamp, 1 for
// many or 2 for many that turn. Its numbers are the transform to shares of the radius; then its shortest and longest
// radius, and the variation. Its operands are an image's cells to a radius, scale and shift; the drops' count; and the drops.
#include "field/frame"
#include "noise/hash"
#if pyramids
#include "field/pyramid"
#endif

#if pointwise
// The slope and the height.
fn profileAt(operands: u32, distance: f32, least: f32) -> vec2f {
  var found: vec2f;
  let last = operands + 4 + 3 * u32(operand(operands + 3));
  for (var at = operands + 4; at < last; at += 3) {
    let width = min(1, max(least, operand(at + 2) - operand(at + 1)));
    let end = max(width, min(1, (operand(at + 1) + operand(at + 2) + width) / 2));
    let t = saturate((end - distance) / width);
    found += operand(at) * t * vec2f(6 * (t - 1) / width, t * (3 - 2 * t));
  }
  return found;
}

// The slopes and the height of one stamp, at a place in cells from its middle.
fn oneStamp(at: u32, place: vec2f, size: f32) -> vec3f {
  let transform = mat2x2f(terms[at].numbers[0].xy, terms[at].numbers[0].zw);
  let own = place * transform / size;
  let distance = length(own);
  if (distance >= 1) { return vec3f(); }
  let operands = terms[at].words.y;
  let least = filterCells(at) / terms[at].numbers[1].x;
  let profile = profileAt(operands, distance, least / size);
  var found = vec3f(own * (profile.x / max(distance, 1e-6)), profile.y);
#if pyramids
  let cells = operand(operands);
  if (cells > 0) {
    let pixel = vec2f(pairAt(terms[at].pyramid + 5)) / 2 + own * cells;
    let whole = least * cells / (1 - terms[at].numbers[1].z);
    let image = operand(operands + 1) * pyramidAt(terms[at].pyramid, vec2i(floor(pixel)), fract(pixel), whole);
    found = found * (image.z + operand(operands + 2)) + vec3f(image.xy * cells * found.z, 0);
  }
#endif
  return vec3f(transform * found.xy, found.z * size);
}

fn stampAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let words = terms[at].words;
  let farthest = terms[at].numbers[1].y;
  // One loop serves a single stamp too, so that it is compiled in once.
  let first = select(vec2i(), vec2i(floor(fraction.xz - farthest)), words.w > 0);
  let counts = select(vec2i(1), vec2i(floor(fraction.xz + farthest)) - first + 1, words.w > 0);
  var sum: vec3f;
  var step = vec2i();
  while (step.y < counts.y) {
    var place: vec2f;
    var size = 1.0;
    var turn = vec2f(1, 0);
    if (words.w == 0) {
      place = cellInFrame(at, cell, fraction) + fraction.xz;
    } else {
      var own = bitcast<vec2i>(cell.xz) + first + step;
      if (words.x > 0) { own = modulo(own, vec2i(i32(words.x))); }
      let key = bitcast<vec2u>(own);
      let hash = hashPoints(words.z, key.xxxx, 0, key.yyyy).x;
      let random = f32(hash & 1023) / 1023;
      place = fraction.xz - vec2f(first + step) - vec2f(f32(hash >> 21), f32((hash >> 10) & 2047)) / 2048;
      size = 1 - terms[at].numbers[1].z * (1 - random * random);
      if (words.w == 2) {
        let other = hashPoints(words.z, key.xxxx, 1, key.yyyy).x;
        turn = normalize(vec2f(bitcast<vec2i>(vec2u(other, other << 10)) >> vec2u(22)) + 0.5);
      }
    }
    let turning = mat2x2f(turn, vec2f(-turn.y, turn.x));
    let found = oneStamp(at, place * turning, size);
    sum += vec3f(turning * found.xy, found.z);
    step = select(step + vec2i(1, 0), vec2i(0, step.y + 1), step.x + 1 == counts.x);
  }
  return flatSample(sum.xy, sum.z);
}
#endif
