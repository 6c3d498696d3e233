// The noises of fine ground. They fill space, so no cliff stretches them. Lengths are in metres, and all repeat after
// 256 of the coarsest cells.
#include "render/view"

// Three times as fine, and turned. Whole numbers keep the repeat.
const FINER = mat3x3f(2, 1, 2, -2, 2, 1, -1, -2, 2);

const COARSEST = f32(GRAIN_CELL);

// The share of a pattern that shows, when a pixel is this many of its cells wide.
fn resolved(cells: f32) -> f32 { return saturate(2 - 5 * cells); }

fn scrambled(seeds: vec4u) -> vec4u {
  let mixed = (seeds ^ (seeds >> vec4u(15))) * 0x846ca68bu;
  return mixed ^ (mixed >> vec4u(14));
}

// Random words for the four corners of a cell, on its floor or its ceiling.
fn cornerWords(cell: vec3f, ceiling: u32) -> vec4u {
  let whole = bitcast<vec3u>(vec3i(cell));
  let across = ((whole.x + vec4u(0, 1, 0, 1)) & vec4u(255)) * 0x8da6b343u + ((whole.z + vec4u(0, 0, 1, 1)) & vec4u(255)) * 0xd8163841u;
  return scrambled(across + ((whole.y + ceiling) & 255) * 0xcb1ab31fu);
}

// Value noise from −1 to 1, after its slopes per cell.
fn lumps(place: vec3f) -> vec4f {
  let below = vec4f(bitcast<vec4i>(cornerWords(floor(place), 0))) * 0x1p-31;
  let above = vec4f(bitcast<vec4i>(cornerWords(floor(place), 1))) * 0x1p-31;
  let within = fract(place);
  let eased = within * within * (3 - 2 * within);
  let cut = mix(below, above, eased.y);
  let alongX = vec2f(1 - eased.x, eased.x);
  let alongZ = vec2f(1 - eased.z, eased.z);
  let weights = alongX.xyxy * alongZ.xxyy;
  let steps = vec3f(dot(cut.yw - cut.xz, alongZ), dot(above - below, weights), dot(cut.zw - cut.xy, alongX));
  return vec4f(6 * within * (1 - within) * steps, dot(cut, weights));
}

// Lumps of three sizes, each as its slopes and its value. What a pixel cannot show is left out.
struct Grain {
  place: vec3f,
  pixel: f32,
  near: f32,      // from 0, where none of it shows, to 1
  wall: f32,      // how far it takes the place of the map's own patterns, which a wall would draw out into streaks
  coarse: vec4f,  // 8 and 2.7 m
  middle: vec4f,  // 90 and 30 cm
  fine: vec4f,    // 10, 3 and 1 cm
}

fn grainAt(position: vec3f, footprint: f32) -> Grain {
  var grain: Grain;
  if (footprint >= look.grainPixel) { return grain; }
  // Scaled so that the first octave is just gone at the widest pixel.
  grain.pixel = 0.4 * COARSEST / 3 * footprint / look.grainPixel;
  grain.place = look.grainOrigin + position;
  grain.near = saturate(log2(look.grainPixel / footprint) / 3);
  var place = FINER * grain.place / COARSEST;
  var turn = FINER * (1.0 / 3);
  var cells = 3 * grain.pixel / COARSEST;
  for (var octave = 0; octave < 7 && cells < 0.4; octave++) {
    let found = lumps(place);
    let part = vec4f(found.xyz * turn, found.w) * resolved(cells);
    grain.coarse += part * f32(octave < 2);
    grain.middle += part * f32(octave == 2 || octave == 3);
    grain.fine += part * f32(octave > 3);
    place = FINER * place + 0.37;
    turn = FINER * turn * (1.0 / 3);
    cells *= 3;
  }
  return grain;
}

// Turns the share that one material has of a blend into patches of it, which cover about as much.
fn ragged(share: f32, grain: Grain) -> f32 {
#if near
  let half = mix(0.5, clamp(3 * grain.pixel, 0.025, 0.22), grain.near);
  let noise = 0.6 * grain.coarse.w + 0.55 * grain.middle.w + 0.3 * grain.fine.w;
  return saturate(0.5 + (share - 0.5 - (0.5 - half) * noise * inverseSqrt(0.35 + noise * noise)) / (2 * half));
#else
  return saturate(share);
#endif
}

// One of the blocks that random points cut space into.
struct Block {
  offset: vec3f, // from its point, in cells
  inside: f32,   // roughly how far its border is
  own: vec4f,    // random numbers from 0 to 1
}

fn blockAt(place: vec3f) -> Block {
  let within = fract(place);
  var block: Block;
  var nearest = vec2f(9);
  var word = 0u;
  for (var ceiling = 0u; ceiling < 2; ceiling++) {
    let words = cornerWords(floor(place), ceiling);
    let x = within.x - vec4f(0, 1, 0, 1) + 0.75 * (vec4f(words & vec4u(255)) / 255 - 0.5);
    let y = within.y - f32(ceiling) + 0.75 * (vec4f((words >> vec4u(8)) & vec4u(255)) / 255 - 0.5);
    let z = within.z - vec4f(0, 0, 1, 1) + 0.75 * (vec4f(words >> vec4u(24)) / 255 - 0.5);
    let squares = x * x + y * y + z * z;
    let least = min(min(squares.x, squares.y), min(squares.z, squares.w));
    let isLeast = squares == vec4f(least);
    let others = select(squares, vec4f(9), isLeast);
    if (least < nearest.x) {
      block.offset = vec4f(isLeast) * mat3x4f(x, y, z);
      word = dot(vec4u(isLeast), words);
    }
    nearest = vec2f(min(nearest.x, least), min(min(nearest.y, max(nearest.x, least)), min(min(others.x, others.y), min(others.z, others.w))));
  }
  block.inside = 0.5 * (nearest.y - nearest.x);
  block.own = unpack4x8unorm(word * 0x9e3779b1u);
  return block;
}
