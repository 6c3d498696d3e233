// Measures each chunk's range of heights, and the error of each of its levels. A workgroup takes a chunk, and an
// invocation one column of one level's cells, which it compares with the next finer level.
#include "render/grid/chunk"

@group(1) @binding(0) var<uniform> gridSize: vec2u;
@group(1) @binding(1) var<storage> heights: array<f32>;
@group(1) @binding(2) var<storage, read_write> chunkBounds: array<ChunkBounds>;

// Levels 4, 3, 2 and 1 have 4, 8, 16 and 32 columns. A level with n columns has the numbers from n to 2n − 1.
const FIRST_NUMBER = 4u;

// The error, the lowest and the highest of each column.
var<workgroup> found: array<vec3f, CHUNK_CELLS>;

fn heightsAt(at: vec3u) -> vec3f { return vec3f(heights[at.x], heights[at.y], heights[at.z]); }

// The first, middle and last vertex of a cell along one axis.
fn clampedSpan(first: u32, stride: u32, count: u32) -> vec3u {
  return min(first + vec3u(0, stride / 2, stride), vec3u(count - 1));
}

// ½, unless the border cuts the cell short.
fn middleOf(span: vec3u) -> f32 { return f32(span.y - span.x) / max(f32(span.z - span.x), 1); }

// How far a cell's two triangles stray from the eight that join its 3 × 3 vertices.
fn cellError(top: vec3f, middle: vec3f, bottom: vec3f, u: f32, v: f32) -> f32 {
  let twist = top.x - top.z - bottom.x + bottom.z;
  let centre = top.x + u * (top.z - top.x) + v * (bottom.x - top.x) + twist * max(u + v - 1, 0);
  let starts = vec4f(top.x, bottom.x, top.xz);
  let ends = vec4f(top.z, bottom.z, bottom.xz);
  let sides = abs(vec4f(top.y, bottom.y, middle.xz) - mix(starts, ends, vec4f(u, u, v, v)));
  // In a whole cell the coarse diagonal runs along fine ones, so the error peaks at a vertex. In a short one it
  // crosses fine triangles, and its crease adds at most a quarter of the twist.
  let crease = select(abs(twist) / 4, 0, u == 0.5 && v == 0.5);
  return max(max(max(sides.x, sides.y), max(sides.z, sides.w)), abs(middle.y - centre)) + crease;
}

fn measureColumn(chunk: vec2u, number: u32) -> vec3f {
  let size = gridSize;
  let cells = 1u << firstLeadingBit(number);
  let stride = CHUNK_CELLS / cells;
  let columns = clampedSpan(CHUNK_CELLS * chunk.x + (number - cells) * stride, stride, size.x);
  var row = CHUNK_CELLS * chunk.y;
  var top = heightsAt(row * size.x + columns);
  var low = top;
  var high = top;
  var error = 0.0;
  loop {
    let rows = clampedSpan(row, stride, size.y);
    let middle = heightsAt(rows.y * size.x + columns);
    let bottom = heightsAt(rows.z * size.x + columns);
    error = max(error, cellError(top, middle, bottom, middleOf(columns), middleOf(rows)));
    low = min(low, min(middle, bottom));
    high = max(high, max(middle, bottom));
    top = bottom;
    row += stride;
    if (row >= CHUNK_CELLS * (chunk.y + 1)) { break; }
  }
  return vec3f(error, min(low.x, min(low.y, low.z)), max(high.x, max(high.y, high.z)));
}

@compute @workgroup_size(CHUNK_CELLS - FIRST_NUMBER)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) chunk: vec3u,
  @builtin(num_workgroups) chunks: vec3u,
) {
  found[FIRST_NUMBER + lane] = measureColumn(chunk.xy, FIRST_NUMBER + lane);
  workgroupBarrier();
  if (lane != 0) { return; }
  var bounds = ChunkBounds(vec4f(), found[FIRST_NUMBER].y, found[FIRST_NUMBER].z);
  for (var number = FIRST_NUMBER; number < CHUNK_CELLS; number++) {
    let column = found[number];
    let inLevel = vec4u(firstLeadingBit(number)) == vec4u(5, 4, 3, 2);
    let errors = max(bounds.errors, select(vec4f(), column.xxxx, inLevel));
    bounds = ChunkBounds(errors, min(bounds.low, column.y), max(bounds.high, column.z));
  }
  // A level strays from level 0 by no more than the sum of the steps between them.
  let steps = bounds.errors;
  bounds.errors = steps + vec4f(0, steps.xyz) + vec4f(0, 0, steps.xy) + vec4f(0, 0, 0, steps.x);
  chunkBounds[chunk.y * chunks.x + chunk.x] = bounds;
}
