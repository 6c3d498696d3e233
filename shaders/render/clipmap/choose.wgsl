// Lists each chunk that may show. A workgroup takes a chunk, and an invocation the box around one tile of it.
#include "render/clipmap/wedges"
#include "render/draw"

const TILES = 4u;

struct Box { low: vec3f, high: vec3f }

@group(1) @binding(1) var<storage> horizons: array<f32>;
@group(1) @binding(2) var<storage> candidates: array<Chunk>;
@group(1) @binding(3) var<storage, read_write> listed: array<atomic<u32>>;
@group(1) @binding(4) var<storage, read_write> draw: Draw;
@group(1) @binding(5) var<storage, read_write> chosen: array<Chunk>;

// `range`, widened to hold the heights of a rectangle.
fn widened(range: vec2f, level: Level, first: vec2u, last: vec2u) -> vec2f {
  var found = range;
  var vertex = first;
  loop {
    let height = heights[addressOf(level, vertex)];
    found = vec2f(min(found.x, height), max(found.y, height));
    vertex = select(vertex + vec2u(1, 0), vec2u(first.x, vertex.y + 1), vertex.x == last.x);
    if (vertex.y > last.y) { break; }
  }
  return found;
}

// A drawn height lies between its level's and the next one's. Stitching can move a vertex back to an even one.
fn boxAround(chunk: Chunk, tile: vec2u) -> Box {
  let pair = pairAt(chunk.level);
  let start = chunk.first & vec2u(~1u);
  let first = start + (chunk.last - start) * tile / TILES;
  let last = start + (chunk.last - start) * (tile + 1) / TILES;
  let low = vertexPlace(pair, first);
  let high = vertexPlace(pair, last);
  var range = widened(vec2f(3e38, -3e38), pair.own, first, last);
  if (blendAt(chunk.level, max(distanceTo(low), distanceTo(high)) / f32(pair.scale)) > 0) {
    range = widened(range, pair.next, first / 2, (last + 1) / 2);
  }
  range -= placement.eyeHeight;
  return Box(vec3f(low, range.x).xzy, vec3f(high, range.y).xzy);
}

fn isInView(box: Box) -> bool {
  let units = 0.5 * vec3f(placement.spacing, 1, placement.spacing);
  let rows = transpose(sight.projection);
  let sides = mat4x4f(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
  let reaches = mat4x4f(abs(sides[0]), abs(sides[1]), abs(sides[2]), abs(sides[3]));
  return all(vec4f((box.high + box.low) * units, 1) * sides + vec4f((box.high - box.low) * units, 0) * reaches >= vec4f());
}

// Whether one of a wedge's first `lines` lines stops every ray of this rise.
fn isStopped(wedge: u32, lines: u32, rise: f32) -> bool {
  var left = lines;
  while (left > 0) {
    let ring = (left - 1) / LINES;
    if (horizons[horizonAddress(wedge, ring, (left - 1) % LINES)] > rise) { break; }
    left = ring * LINES;
  }
  return left > 0;
}

fn isHidden(box: Box, level: u32) -> bool {
  let gaps = max(box.low.xz, -box.high.xz);
  let spans = max(-box.low.xz, box.high.xz);
  let nearest = max(gaps.x, gaps.y);
  // A line may have been moved out by a cell.
  let lines = linesWithin(nearest - f32(1u << level));
  if (lines == 0 || sight.hiding == 0) { return false; }
  let top = box.high.y / select(max(spans.x, spans.y), nearest, box.high.y > 0);
  // A pixel higher, since a rasteriser rounds the crest that hides it.
  let rise = top + sight.pixel * (placement.spacing + top * top / placement.spacing);

  let corners = vec4f(
    bearingOf(box.low.xz),
    bearingOf(box.high.xz),
    bearingOf(vec2f(box.low.x, box.high.z)),
    bearingOf(vec2f(box.high.x, box.low.z)),
  );
  // Within half a turn of the first, and a turn on so that none is negative.
  let bearings = corners + f32(WEDGES) * (1 - round((corners - corners.x) / f32(WEDGES)));
  var wedge = u32(min(min(bearings.x, bearings.y), min(bearings.z, bearings.w)));
  let last = u32(max(max(bearings.x, bearings.y), max(bearings.z, bearings.w)));
  while (wedge <= last && isStopped(wedge % WEDGES, lines, rise)) { wedge++; }
  return wedge > last;
}

@compute @workgroup_size(TILES, TILES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) tile: vec3u) {
  let chunk = candidates[group.x];
  let box = boxAround(chunk, tile.xy);
  if (!isInView(box) || isHidden(box, chunk.level)) { return; }
  if (atomicExchange(&listed[group.x], 1) == 0) { chosen[atomicAdd(&draw.instances, 1)] = chunk; }
}
