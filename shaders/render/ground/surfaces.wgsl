// The fine colour, relief and sheen of grass, rock, scree, sand and snow. On the whole each leaves its colour as it was.
#include "render/ground/blades"

struct Finish {
  tone: vec3f,  // multiplies the colour
  bump: vec3f,  // the gradient of its relief
  sheen: f32,
}

// The shares of grass, rock, scree and sand, and of snow. The rest is plain. A surface's number is its place in SURFACES.
struct Surfaces { shares: vec4f, snow: f32 }

const SCREE = 3.0;

fn withSurface(sum: Surfaces, surface: f32, share: f32) -> Surfaces {
  return Surfaces(sum.shares + share * vec4f(vec4f(surface) == vec4f(1, 2, 3, 4)), sum.snow + share * f32(surface == 5));
}

fn added(sum: Finish, part: Finish, share: f32) -> Finish {
  return Finish(sum.tone + share * (part.tone - 1), sum.bump + share * part.bump, sum.sheen + share * part.sheen);
}

fn grass(grain: Grain, position: vec3f, normal: vec3f) -> Finish {
  let dry = 0.5 * grain.coarse.w + 0.3 * grain.middle.w;
  let toEye = -normalize(position);
  // From straight above, the fringes of blades would show as lines. From the side, they hide the ground's own grain.
  let aslant = smoothstep(0.15, 0.5, length(toEye.xz));
  let low = 1 - 0.65 * aslant * saturate(2 - grain.pixel / 0.015);
  var tone = (1 + 0.12 * grain.coarse.w + low * (0.2 * grain.middle.w + 0.25 * grain.fine.w)) * (1 + dry * vec3f(0.42, 0.1, 0.12));
  let rise = dot(toEye, normal) / normal.y;
  let pixel = length(position) * length(view.perPixelX);
  // Tussocks, and then single blades.
  var cell = 0.5;
  var height = 0.32;
  for (var size = 0; size < 2 && pixel < 0.14 * cell; size++) {
    let share = saturate(2 - pixel / (0.07 * cell)) * aslant;
    let place = (grain.place.xz + cell * 0.9 * grain.coarse.w * vec2f(1, -0.7)) / cell;
    let blades = bladesAlong(place, toEye.xz * height * (1 + 0.25 * grain.coarse.w) / (cell * max(rise, 0.03)), pixel / cell);
    tone *= mix(vec3f(1), blades, share * select(1, smoothstep(0.006, 0.016, pixel), size == 0));
    cell = 0.125;
    height = 0.2;
  }
  return Finish(tone, 0.06 * grain.coarse.xyz + low * (0.11 * grain.middle.xyz + 0.08 * grain.fine.xyz), 0.1);
}

// Rock breaks into faces, each of which breaks again. Scree is stones, with smaller ones between them.
fn stone(grain: Grain, rock: f32) -> Finish {
  var faces = Finish(vec3f(1), 0.12 * grain.coarse.xyz + 0.12 * grain.middle.xyz + 0.13 * grain.fine.xyz, 0.35);
  var stones = Finish(vec3f(1), 0.04 * grain.coarse.xyz + 0.06 * grain.middle.xyz + 0.1 * grain.fine.xyz, 0.15);
  // Rock lies in beds, so its blocks are flat.
  var place = (grain.place * vec3f(1, 2, 1) + 0.45 * grain.coarse.w + 0.08 * grain.middle.w + 0.006 * grain.fine.w) / COARSEST;
  var turn = mat3x3f(1, 0, 0, 0, 1, 0, 0, 0, 1);
  var cells = 1.2 * grain.pixel / COARSEST;
  var between = 1.0;
  for (var octave = 0; octave < 7 && cells < 0.4; octave++) {
    let block = blockAt(place);
    let shown = min(resolved(cells), 3 * grain.near);
    let lean = block.own.xyz - 0.5;
    let outward = block.offset * turn;

    let fresh = shown * select(1, 0.55, octave > 3);
    // Faces meet without a step in their tone, and only some joints are open.
    let face = fresh * saturate(block.inside / cells);
    let width = select(0.03, 0.015, octave < 2) * saturate(0.3 + grain.middle.w * (0.5 - block.own.w) + 0.6 * grain.coarse.w * f32(1 - 2 * (octave & 1)));
    let joint = saturate(width / cells) * (1 - saturate(block.inside / (width + cells)));
    faces.tone *= (1 + face * (0.3 * (block.own.w - 0.5) + lean.y * vec3f(0.1, 0, -0.1))) * (1 - 0.7 * fresh * joint);
    faces.bump += face * (0.62 * lean - 0.15 * outward);

    // The larger the stones, the fewer.
    let chance = 0.05 * f32((octave - 1) * abs(octave - 1) - 2) * (1 + 0.6 * grain.coarse.w);
    let depth = min(block.inside - 0.03, 0.62 - length(block.offset));
    let here = between * shown * f32(block.own.w < chance);
    let body = here * saturate(0.5 + depth / cells);
    let shade = (here - body) * saturate(1 + depth / (0.05 + cells));
    stones.tone *= (1 + body * (0.22 + 0.9 * lean.x + lean.z * vec3f(0.16, 0, -0.16))) * (1 - 0.62 * shade);
    stones.bump += body * (0.7 * lean - outward * (0.6 + 1.6 * saturate(1 - 9 * depth)));
    between -= body;

    place = FINER * place + 0.37;
    turn = FINER * turn * (1.0 / 3);
    cells *= 3;
  }
  faces.tone *= (1 + 0.14 * grain.middle.w + 0.15 * grain.fine.w) * (1 + grain.coarse.w * vec3f(0.17, 0.12, 0.06));
  stones.tone *= 1 + 0.13 * grain.coarse.w + 0.12 * grain.middle.w + 0.14 * grain.fine.w;
  return added(added(Finish(vec3f(1), vec3f(), 0), faces, rock), stones, 1 - rock);
}

// Ripples that the wind has made, with `count` to a metre along x and z: the gradient, and then the height.
fn windRipples(grain: Grain, count: vec2f, bend: f32) -> vec4f {
  let phase = radians(360) * fract(dot(grain.place.xz, count) + bend);
  // The lee side is the steeper.
  let slope = (cos(phase) + 0.35 * cos(2 * phase)) * normalize(count);
  return vec4f(slope.x, 0, slope.y, sin(phase)) * resolved(1.6 * grain.pixel * length(count));
}

fn sand(grain: Grain) -> Finish {
  let small = windRipples(grain, vec2f(6, 3), 1.6 * grain.coarse.w + 0.5 * grain.middle.w) * saturate(0.8 + 0.5 * grain.coarse.w);
  let large = windRipples(grain, vec2f(0.625, 0.25), 0.55 * grain.coarse.w);
  let tone = 1 + 0.05 * grain.coarse.w + 0.04 * grain.middle.w + 0.1 * grain.fine.w - 0.08 * small.w - 0.035 * large.w;
  return Finish(vec3f(tone), 0.17 * small.xyz + 0.05 * large.xyz + 0.015 * grain.coarse.xyz + 0.04 * grain.fine.xyz, 0.1);
}

fn snow(grain: Grain) -> Finish {
  let drifts = windRipples(grain, vec2f(1, 0.375), 1.1 * grain.coarse.w + 0.25 * grain.middle.w) * saturate(0.4 + grain.coarse.w);
  let bump = 0.1 * grain.coarse.xyz + 0.08 * grain.middle.xyz + 0.09 * grain.fine.xyz + 0.16 * drifts.xyz;
  // Its hollows are blue.
  let height = 0.06 * drifts.w + 0.04 * grain.coarse.w + 0.065 * grain.middle.w + 0.08 * grain.fine.w;
  return Finish(1 + height * vec3f(1, 0.8, 0.4), bump, 1);
}

fn finishOf(surfaces: Surfaces, grain: Grain, position: vec3f, normal: vec3f) -> Finish {
  var finish = Finish(vec3f(1), vec3f(), 0);
  // Nothing loose lies on a wall, whatever its colour.
  let loose = surfaces.shares * vec4f(1, 0, 1, 1) * ragged(smoothstep(0.5, 0.75, normal.y), grain);
  let stony = dot(surfaces.shares, vec4f(1)) - loose.x - loose.w;
  if (loose.x > 0) { finish = added(finish, grass(grain, position, normal), loose.x); }
  if (stony > 1e-4) { finish = added(finish, stone(grain, 1 - loose.z / stony), stony); }
  if (loose.w > 0) { finish = added(finish, sand(grain), loose.w); }
  if (surfaces.snow > 0) { finish = added(finish, snow(grain), surfaces.snow); }
  finish.sheen *= grain.near;
  return finish;
}
