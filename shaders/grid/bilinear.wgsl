// A point in a cell of a height field: the addresses of the four corners, and their weights there.

struct Cell { index: vec2u, within: vec2f, corners: vec4u, weights: vec4f }

fn cellOf(index: vec2u, within: vec2f, corners: vec4u) -> Cell {
  return Cell(index, within, corners, vec2f(1 - within.x, within.x).xyxy * vec2f(1 - within.y, within.y).xxyy);
}
