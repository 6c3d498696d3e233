// Where a clipmap's vertices are stored. src/gpu/clipmap/store.ts writes this, and the includer binds it as `clipmap`.
// Vertices are counted from an anchor that lies before every window, on a vertex of every level.
#include "grid/bilinear"

// See src/gpu/clipmap/layout.ts. Each of `wraps` takes a vertex of its level's window to a slot, or one side past it.
struct Clipmap { side: u32, top: u32, half: u32, rim: u32, wraps: array<vec4u, MOST_LEVELS> }

// All that an address needs, to be loaded once for many.
struct Level { wrap: vec2u, start: u32, side: u32 }

fn levelAt(level: u32) -> Level {
  return Level(clipmap.wraps[level].xy, level * clipmap.side * clipmap.side, clipmap.side);
}

// The top level stands in for its own next, and must then be given no weight.
fn levelAfter(level: u32) -> Level { return levelAt(min(level + 1, clipmap.top)); }

fn slotOf(level: Level, vertex: vec2u) -> vec2u {
  let unwrapped = vertex + level.wrap;
  // Below `side` the difference wraps to a huge number.
  return min(unwrapped, unwrapped - level.side);
}

fn addressOf(level: Level, vertex: vec2u) -> u32 {
  let slot = slotOf(level, vertex);
  return level.start + slot.y * level.side + slot.x;
}

// The cell of a level that lies `shift` cells from one of its vertices.
fn cellNear(level: Level, vertex: vec2u, shift: vec2f) -> Cell {
  let index = vertex + bitcast<vec2u>(vec2i(floor(shift)));
  let slots = vec4u(slotOf(level, index), slotOf(level, index + 1));
  return cellOf(index, shift - floor(shift), level.start + slots.yyww * level.side + slots.xzxz);
}

// The same point in the next level.
fn coarserCellNear(level: u32, vertex: vec2u, shift: vec2f) -> Cell {
  return cellNear(levelAfter(level), vertex >> vec2u(1), 0.5 * (vec2f(vertex & vec2u(1)) + shift));
}
