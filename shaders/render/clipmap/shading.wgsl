// What is at a point of a clipmap. Every value blends two levels as the geometry does, so none jumps at a border.
#include "render/ground/cell"
#include "render/ground/detail"
#include "render/clipmap/placement"
#if eroded
#include "render/clipmap/gullies"
#endif

@group(2) @binding(0) var<uniform> placement: ClipmapPlacement;
@group(2) @binding(7) var<uniform> clipmap: Clipmap;

// The pixel's cell in its own level and, where that has a share, in the next. Otherwise both are the same.
struct PixelCells { own: Cell, next: Cell, blend: f32 }
var<private> pixelCells: PixelCells;

// Before the planes come the heights that go with the normals.
fn planeStart(plane: u32) -> u32 { return (plane + 1) * (clipmap.top + 1) * clipmap.side * clipmap.side; }

// A pixel evaluates all that the coarser level lacks, so it is that level's slope which it goes on from.
fn storedSlope(plane: u32) -> vec2f { return checkpointSlope(planeStart(plane), pixelCells.next); }

fn storedSwings(plane: u32) -> vec2f {
  return mix(checkpointSlope(planeStart(plane), pixelCells.own), storedSlope(plane), pixelCells.blend);
}

fn inputIn(plane: u32, cell: Cell) -> vec3f { return checkpointInput(planeStart(plane), planeStart(plane + 1), cell); }

fn storedInput(plane: u32) -> vec3f {
  var found = inputIn(plane, pixelCells.own);
  if (pixelCells.blend > 0) {
    found = mix(found, inputIn(plane, pixelCells.next), pixelCells.blend);
  }
  return found;
}

#if rivers
// Water that the next level lacks keeps its shape and fades. Its depth, blended, would end it along a straight line.
fn storedWater(plane: u32) -> vec4f {
  let own = inputIn(plane, pixelCells.own);
  if (pixelCells.blend == 0) { return vec4f(own, 1); }
  let next = inputIn(plane, pixelCells.next);
  let lacked = 1 - smoothstep(-1.9, -1.2, next.z / look.riverDepth);
  return vec4f(mix(own, next, pixelCells.blend * (1 - lacked)), 1 - pixelCells.blend * saturate(2.5 * lacked));
}
#endif

fn gatedHeightIn(cell: Cell) -> f32 { return dot(bitcast<vec4f>(wordsAt(cell.corners)), cell.weights); }

// The next level's share of the light, at this many of a level's own cells from the focus.
fn lightBlendAt(cells: f32) -> f32 {
#if shadows
  return smoothstep(placement.lightFade.x, placement.lightFade.y, cells);
#elif occlusion
  return smoothstep(placement.lightFade.x, placement.lightFade.y, cells);
#else
  return 0;
#endif
}

fn groundAt(position: vec3f) -> Ground {
  let place = position.xz / placement.spacing;
  let distance = distanceTo(place);
  let level = levelReaching(distance);
  let scale = f32(1u << level);
  let blend = blendAt(level, distance / scale);
  let eye = eyeIn(level);
  var vertex = eye.vertex;
  var shift = eye.shift + place / scale;

  var ground: Ground;
  ground.place = shift;
  ground.spacing = placement.spacing * scale;
  ground.light = FULL_LIGHT;
  // The level itself, and then the next if it has a share of the slope or of the light.
  var shares = 1 - vec2f(blend, lightBlendAt(distance / scale));
  var at = level;
  var height = 0.0;
  loop {
    let cell = cellNear(levelAt(at), vertex, shift);
    if (at == level) { pixelCells.own = cell; }
    if (at == level || blend > 0) { pixelCells.next = cell; }
    ground.meshSlope += shares.x * slopeIn(cell);
    height += shares.x * gatedHeightIn(cell);
    ground.light += shares.y * (lightIn(cell) - FULL_LIGHT);
    shares = 1 - shares;
    shift = 0.5 * (vec2f(vertex & vec2u(1)) + shift);
    vertex >>= vec2u(1);
    at++;
    if (at > level + 1 || at > clipmap.top || all(shares == vec2f())) { break; }
  }
  ground.footprint = footprintAt(position, normalOf(ground.meshSlope)) / ground.spacing;
  pixelCells.blend = blend;
#if rivers
  ground.waterSpacing = ground.spacing * (1 + blend);
#endif
  var added = detailAt(place, ground.footprint * scale, placement.spacing, level, blend, height);
#if eroded
  var worn = ground.meshSlope;
#if water
  worn *= saturate(4 * (added.z - placement.eyeHeight - look.waterHeight) / (placement.spacing * exp2(f32(level) + blend)));
#endif
  added += gulliesAt(place, worn, f32(level) + blend, ground.footprint * scale);
#endif
  ground.slope = ground.meshSlope + added.xy;
  // Near the eye, a shore must lie where the water meets the triangles.
  ground.lift = smoothstep(1, 4, distance / f32(clipmap.rim)) * (added.z - placement.eyeHeight - position.y);
  return ground;
}

fn holdsWater(position: vec3f) -> bool { return true; }

fn wallAlong(ray: vec3f) -> Wall { return Wall(); }
