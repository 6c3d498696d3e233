// Pass 1: the functions of x. A wave has two rows, sine and cosine. An octave has one for each lattice row that the
// tile touches, blended along x and time, and a second for its z slope where the noise has gradients.
#include "grid/tile"
#include "field/sine"
#include "noise/lattice"

@group(1) @binding(2) var<storage> jobs: array<Job>;
@group(1) @binding(3) var<storage, read_write> table: array<vec4f>;

// Four points of a lattice row, blended in time: their planes' heights at `x` cells from them, and their z slopes.
fn blendInTime(term: Term, cellX: vec4u, cellZ: u32, x: vec4f, eased: f32) -> mat2x4f {
  let below = corners(term.noise, cellX, term.origin.cell.y, vec4u(cellZ));
  let above = corners(term.noise, cellX, term.origin.cell.y + 1, vec4u(cellZ));
  let y = toUnit(term.origin.fraction).y;
  let low = below.value + below.dx * x + below.dy * y;
  let high = above.value + above.dx * x + above.dy * (y - 1);
  return mat2x4f(mix(low, high, eased), mix(below.dz, above.dz, eased));
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let stride = 2 * tile.blocks.x;
  if (id.x >= stride) { return; }
  let job = jobs[run.first + group.y];
  let term = terms[job.term];
  let x = alongX(term, tile.first.x + 4 * id.x + LANES);
  let start = job.tableRow * stride + id.x;
  if (term.noise.kind == KIND_wave) {
    table[start] = sine(x.fraction);
    table[start + stride] = sine(x.fraction + QUARTER_TURN);
    return;
  }

  let fraction = toUnit(x.fraction);
  let eased = ease(term.noise, fraction);
  let easedY = ease(term.noise, toUnit(term.origin.fraction)).y;
  let firstCell = alongZ(term, vec4u(tile.first.y)).cell.x;
  for (var row = job.first; row < job.first + job.count; row++) {
    let left = blendInTime(term, x.cell, firstCell + row, fraction, easedY);
    let right = blendInTime(term, x.cell + 1, firstCell + row, fraction - 1, easedY);
    let at = start + (row << term.noise.sloped) * stride;
    table[at] = mix(left[0], right[0], eased);
    if (term.noise.sloped != 0) { table[at + stride] = mix(left[1], right[1], eased); }
  }
}
