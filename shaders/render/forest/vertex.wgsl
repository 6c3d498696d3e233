// Finds the object and the corner of its model that an index stands for.
#include "render/forest/lists"

// src/render/forest/meshes.ts writes one for each list.
struct ForestList {
  bark: vec3f,       // linear
  leafy: f32,
  countAt: u32,      // words of `draws`
  startAt: u32,
  perBatch: u32,
  firstVertex: u32,
  vertices: f32,
  middle: f32,       // the height of the crown's
  width: f32,        // of the crown, over its height
  leaves: f32,       // how many single leaves span its height, or 0
  needles: f32,      // whether they are needles
}

@group(0) @binding(0) var<uniform> list: ForestList;
// Each is four pairs of f16s: the position and the tone, and the normal and whether it is wood.
@group(0) @binding(1) var<storage> vertices: array<vec4u>;
@group(0) @binding(2) var<storage> placed: array<Placed>;
@group(0) @binding(3) var<storage> lists: array<u32>;
@group(0) @binding(4) var<storage> draws: array<u32>;

struct ModelCorner { object: Placed, local: vec3f, tone: f32, normal: vec3f, wood: f32 }

// What a batch has beyond the end of its list has no height, and so no area.
fn cornerOf(index: u32, batch: u32) -> ModelCorner {
  // No GPU divides integers quickly, and float32 is exact enough for 16 bits.
  let copy = u32((f32(index) + 0.5) / list.vertices);
  let slot = batch * list.perBatch + copy;
  let last = draws[list.countAt] - 1;
  let words = vertices[list.firstVertex + index - copy * u32(list.vertices)];
  let first = vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
  let second = vec4f(unpack2x16float(words.z), unpack2x16float(words.w));
  var object = placed[lists[draws[list.startAt] + min(slot, last)]];
  object.height *= f32(slot <= last);
  return ModelCorner(object, first.xyz, first.w, second.xyz, second.w);
}

// Clockwise from above.
fn turned(vector: vec3f, object: Placed) -> vec3f {
  let turn = unpack2x16float(object.turn);
  return vec3f(turn.x * vector.x - turn.y * vector.z, vector.y, turn.y * vector.x + turn.x * vector.z);
}
