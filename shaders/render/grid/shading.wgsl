// What is at a point of one grid, with the octaves that the gate left out, and the block that the grid sits on.
#include "render/ground/cell"
#include "render/ground/detail"
#include "render/grid/placement"

// The heights, or in the error view each vertex's error. No view needs both, and bindings are few.
@group(2) @binding(7) var<storage> values: array<f32>;

var<private> pixelCell: Cell;

fn storedSlope(plane: u32) -> vec2f { return checkpointSlope(plane * grid.planeLength, pixelCell); }

fn storedSwings(plane: u32) -> vec2f { return storedSlope(plane); }

fn storedWater(plane: u32) -> vec4f { return vec4f(storedInput(plane), 1); }

fn storedInput(plane: u32) -> vec3f {
  return checkpointInput(plane * grid.planeLength, (plane + 1) * grid.planeLength, pixelCell);
}

fn placeOnGrid(position: vec3f) -> vec2f { return (position.xz - grid.corner.xz) / grid.spacing; }

fn groundAt(position: vec3f) -> Ground {
  var ground: Ground;
  ground.place = placeOnGrid(position);
  let cell = cellAt(ground.place, grid.size);
  ground.spacing = grid.spacing;
  ground.meshSlope = slopeIn(cell);
  ground.slope = ground.meshSlope;
  ground.light = lightIn(cell);
  ground.footprint = footprintAt(position, normalOf(ground.meshSlope)) / grid.spacing;
  pixelCell = cell;
#if rivers
  ground.waterSpacing = grid.spacing;
#endif
  ground.slope += detailAt(position.xz / grid.spacing, ground.footprint, grid.spacing, 0, 0, 0).xy;
#if error
  ground.error = values[cell.corners[u32(round(cell.within.x) + 2 * round(cell.within.y))]];
#endif
  return ground;
}

fn holdsWater(position: vec3f) -> bool {
#if endless
  return true;
#else
  let place = placeOnGrid(position);
  return all(place >= vec2f()) && all(place <= vec2f(grid.size - 1));
#endif
}

// Where a ray enters the grid's outline, it may be under the ground or the water.
fn wallAlong(ray: vec3f) -> Wall {
  let along = select(ray.xz, vec2f(1e-9), abs(ray.xz) < vec2f(1e-9));
  let first = grid.corner.xz / along;
  let last = (grid.corner.xz + vec2f(grid.size - 1) * grid.spacing) / along;
  let enter = min(first, last);
  let leave = max(first, last);
  let depth = max(enter.x, enter.y);
  let position = ray * depth;
  if (depth <= 0 || depth > min(leave.x, leave.y) || position.y < grid.floor) { return Wall(); }

  let cell = cellAt(placeOnGrid(position), grid.size);
  let at = cell.corners;
  let below = grid.corner.y + dot(vec4f(values[at.x], values[at.y], values[at.z], values[at.w]), cell.weights) - position.y;
  let normal = -sign(ray) * select(vec3f(0, 0, 1), vec3f(1, 0, 0), enter.x > enter.y);
  var wet = false;
#if water
  wet = below < 0 && position.y < look.waterHeight && !holdsWater(position + normal * grid.spacing);
#endif
  return Wall(normal, select(0, depth, below >= 0 || wet), below, wet);
}
