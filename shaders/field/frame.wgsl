// What the placed sources share. The twin of src/sources/frame.ts.
#include "field/terms"

// For the term that is being evaluated, the shortest wavelength to keep whole, in index steps.
var<private> filterSteps: f32;

// The same in its own cells.
fn filterCells(at: u32) -> f32 { return filterSteps * max(length(terms[at].step.xz), length(terms[at].step.wy)); }

fn modulo(cell: vec2i, count: vec2i) -> vec2i {
  // The remainder of a negative number differs between drivers.
  let rest = select(cell, -1 - cell, cell < vec2i()) % count;
  return select(rest, count - 1 - rest, cell < vec2i());
}

// A point's cell, counted from the middle of the nearest copy of the shape. A term's first word is its cells to a period.
fn cellInFrame(at: u32, cell: vec3u, fraction: vec3f) -> vec2f {
  var own = bitcast<vec2i>(cell.xz);
  let wrap = i32(terms[at].words.x);
  if (wrap > 0) {
    own = modulo(own, vec2i(wrap));
    own -= select(vec2i(), vec2i(wrap), vec2f(2 * own - wrap) + 2 * fraction.xz >= vec2f());
  }
  return vec2f(own);
}

fn operands4(at: u32) -> vec4f { return vec4f(operand(at), operand(at + 1), operand(at + 2), operand(at + 3)); }

// The weights of Catmull and Rom's cubic, and those of its slope.
fn cubicAt(t: f32) -> mat2x4f {
  return mat2x4f(
    vec4f(0, 1, 0, 0) + t * (vec4f(-0.5, 0, 0.5, 0) + t * (vec4f(1, -2.5, 2, -0.5) + t * vec4f(-0.5, 1.5, -1.5, 0.5))),
    vec4f(-0.5, 0, 0.5, 0) + t * (vec4f(2, -5, 4, -1) + t * vec4f(-1.5, 4.5, -4.5, 1.5)),
  );
}

fn flatSample(slope: vec2f, value: f32) -> Sample { return Sample(vec4f(slope.x, 0, slope.y, value), vec2f()); }
