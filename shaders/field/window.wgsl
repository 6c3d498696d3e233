// The nodes of a lattice that src/gpu/term-table.ts has put into `lookups`: its first node, its columns, and its rows.
#include "field/frame"

// The weights of four nodes along one axis, and those of the slope.
alias Kernel = mat2x4f;

// The slopes per cell, and the value.
fn windowAt(window: u32, cell: vec2u, across: Kernel, down: Kernel) -> vec3f {
  let columns = lookups[window + 2];
  let first = window + 3 + (cell.y - 1 - lookups[window + 1]) * columns + (cell.x - 1 - lookups[window]);
  var found: vec3f;
  for (var row = 0u; row < 4; row++) {
    let line = operands4(first + row * columns) * across;
    found += vec3f(line.y * down[0][row], line.x * down[1][row], line.x * down[0][row]);
  }
  return found;
}

#if shading
// A pixel has no windows, and takes a mask's swing from a checkpoint. The words are its plane, and which half of that.
fn storedSwing(at: u32) -> Sample {
  let words = terms[at].words;
  if (words.x == NO_PLANE) { return Sample(); }
  return flatSample(vec2f(), storedSlope(words.x)[words.y]);
}
#endif
