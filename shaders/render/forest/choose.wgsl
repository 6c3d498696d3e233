// Stands each object on the ground as that is drawn, and lists those that show, or whose shadows may, by level of detail.
// The file that includes this one supplies `footAt`.
#include "render/ground/light"
#include "render/forest/forest"
#include "render/forest/lists"

// A point of the ground. With a spacing of 0 there is none.
struct Foot {
  height: f32,   // from the eye
  spacing: f32,
  slope: vec2f,
  light: vec3f,  // as `Ground` has it
}

// src/render/forest/choice.ts writes these three.
struct ForestSpecies { color: vec3f, firstList: u32, reaches: vec4f, heights: vec2f, side: f32, variety: f32 }
struct ForestStand { corner: vec2f, rule: u32, count: u32, firstStored: u32, firstPlaced: u32, unused: vec2u }
struct ForestChoice {
  sides: array<vec4f, 4>, // the inward normals of the view's sides
  species: array<ForestSpecies, MOST_RULES>,
  stands: array<ForestStand, MOST_STANDS>,
  sea: f32,
}

// The arguments of drawIndexedIndirect, and the list that it draws. An instance is a batch of objects, because software
// adapters pay dearly for each instance.
struct ForestDraw {
  indices: u32, batches: atomic<u32>, firstIndex: u32, baseVertex: u32, firstInstance: u32,
  count: atomic<u32>, start: u32, perBatch: u32,
}

@group(0) @binding(2) var<storage> heights: array<f32>;
@group(0) @binding(3) var<storage> shadows: array<u32>;
@group(0) @binding(4) var<storage> occlusions: array<f32>;

@group(1) @binding(0) var<uniform> forest: ForestView;
@group(1) @binding(1) var<uniform> choice: ForestChoice;
@group(1) @binding(2) var covers: texture_2d_array<f32>;
@group(1) @binding(3) var<storage> stored: array<vec2u>;
@group(1) @binding(4) var<storage, read_write> placed: array<Placed>;
@group(1) @binding(5) var<storage, read_write> lists: array<u32>;
@group(1) @binding(6) var<storage, read_write> draws: array<ForestDraw>;

// In an object's heights: how far from it a shadow is looked for.
const LONGEST_SHADOW = 5.0;

// On a cell's two triangles.
fn footIn(cell: Cell, spacing: f32) -> Foot {
  let at = cell.corners;
  let corners = vec4f(heights[at.x], heights[at.y], heights[at.z], heights[at.w]);
  let twist = dot(corners, vec4f(1, -1, -1, 1));
  let height = corners.x + dot(cell.within, corners.yz - corners.x) + twist * max(cell.within.x + cell.within.y - 1, 0);
  return Foot(height, spacing, (corners.yz - corners.x + twist * cell.within.yx) / spacing, lightIn(cell));
}

fn densityAt(place: vec2f) -> f32 {
  for (var level = 0u; level < forest.coverCount; level++) {
    let on = placeOnCover(level, place);
    if (on.z > 0.5) { return densityOf(textureLoad(covers, vec2u(saturate(on.xy) * (vec2f(textureDimensions(covers)) - 0.01)), level, 0).a); }
  }
  return 0;
}

// Whether a ball may be in view anywhere on its way from one point to another.
fn mayShow(start: vec3f, end: vec3f, radius: f32) -> bool {
  let sides = mat4x3f(choice.sides[0].xyz, choice.sides[1].xyz, choice.sides[2].xyz, choice.sides[3].xyz);
  return all(max(start * sides, end * sides) > vec4f(-radius));
}

fn enter(list: u32, object: u32) {
  let slot = atomicAdd(&draws[list].count, 1);
  lists[draws[list].start + slot] = object;
  if (slot % draws[list].perBatch == 0) { atomicAdd(&draws[list].batches, 1); }
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  let stand = choice.stands[group.y];
  if (id.x >= stand.count) { return; }
  let species = choice.species[stand.rule];
  let words = stored[stand.firstStored + id.x];
  let place = stand.corner + species.side * unpack2x16unorm(words.x);
  if (length(place) > species.reaches.w) { return; }
  let ground = footAt(place);
  let foot = vec3f(place.x, ground.height, place.y);
  let distance = length(foot);
  let chance = unpack4x8unorm((words.y ^ (words.y >> 15)) * 0x846ca68bu);
  let own = unpack2x16unorm(words.y);

  // Each shrinks away over its own stretch of the distance, and as a coarse shore sinks, so that none pops.
  let whole = mix(species.heights.x, species.heights.y, own.x);
  let left = saturate((mix(FIRST_GONE + 0.2, 1, chance.x) - distance / species.reaches.w) / 0.2);
  let height = whole * sqrt(left) * saturate((ground.height - choice.sea) / (0.01 * whole));
  if (ground.spacing == 0 || height == 0) { return; }

  // Each changes its level at its own distance too, so that no ring shows.
  let ends = species.reaches.xyz * (0.85 + 0.3 * chance.y) * min(2 * whole / (species.heights.x + species.heights.y), 1.3);
  let level = dot(vec3u(vec3f(distance) > ends), vec3u(1));
  let middle = foot + vec3f(0, 0.5 * height, 0);
  let shows = mayShow(middle, middle, 1.2 * height);
  var casts = false;
#if shadows
  casts = distance < forest.shadowReach && mayShow(middle, middle - LONGEST_SHADOW * height * forest.sun, 1.2 * height);
#endif
  if (!shows && !casts) { return; }

  let angle = radians(360.0) * own.y;
  let density = densityAt(place);
  let crowding = crowdingOf(density, normalize(vec3f(-ground.slope.x, 1, -ground.slope.y)));
  let tone = 1 + species.variety * (vec3f(0.22) * (chance.z - 0.5) + vec3f(0.2, 0.06, -0.1) * (chance.w - 0.5));
  let object = stand.firstPlaced + id.x;
  placed[object] = Placed(
    foot,
    height,
    pack2x16float(vec2f(cos(angle), sin(angle)) * (0.85 + 0.3 * fract(7 * chance.z))),
    pack4x8unorm(vec4f(species.color * tone, ground.light.z)),
    pack4x8unorm(vec4f(sunlitAt(ground.light.xy, 0.6 * height / ground.spacing), crowding / 16, density / 4, 0)),
  );
  if (shows) { enter(species.firstList + level, object); }
  if (casts) { enter(species.firstList + FOREST_LEVELS + min(level, FOREST_LEVELS - 2), object); }
}
