// Grass stands in fringes along the lines of a fine grid. A ray crosses a few of them on its way down to the ground
// (after Habel, Wimmer and Jeschke, "Instant animated grass", 2007).
#include "render/ground/grain"

const MOST_FRINGES = 10;

// What the blades multiply the ground's colour by, which is 1 on the whole. `place` is where the ray meets the ground, and
// `back` how far it moves over the ground to rise by the tallest blade, both in cells. `pixel` is its width in cells.
fn bladesAlong(place: vec2f, back: vec2f, pixel: f32) -> vec3f {
  const BLADES = 9.0; // to a cell
  let run = select(-back, vec2f(1e-6), abs(back) < vec2f(1e-6));
  let top = place - run;
  let facing = abs(normalize(run));
  let apart = 1 / abs(run);
  // How far down each of the next two lines is met. A blade stands up to half a cell off its line, so that no rows show.
  var next = (floor(top - 0.5 * sign(run)) + step(vec2f(), run) - top) / run;
  var seen = vec3f();
  var clear = 1.0;
  for (var count = 0; count < MOST_FRINGES && clear > 0.05; count++) {
    let soonest = next - 0.5 * apart;
    if (min(soonest.x, soonest.y) >= 1) { break; }
    let isX = soonest.x < soonest.y;
    let down = select(next.y, next.x, isX);
    next += select(vec2f(0, 1), vec2f(1, 0), isX) * apart;
    let met = select((top + down * run).yx, top + down * run, isX);
    let line = (bitcast<u32>(i32(round(met.x))) & 255) * 0xd8163841u + u32(isX);
    let rise = clamp(1 - down, -0.5, 1.5);
    // Two rows of blades, which lean opposite ways, and the clump that each is in.
    let along = BLADES * met.y + vec2f(1.7, -2.3) * rise * (0.5 + 0.7 * abs(rise)) + f32(line >> 24) * vec2f(0.37, 0.61);
    let cells = bitcast<vec4u>(vec4i(floor(vec4f(along, along / BLADES)))) % vec4u(2304, 2304, 256, 256);
    let words = scrambled(cells * 0x8da6b343u + line + vec4u(0, 2, 4, 6) * 0xcb1ab31fu);
    let tall = vec4f(words >> vec4u(16)) / 65535;
    let tint = vec4f(words & vec4u(255)) / 255 - 0.5;
    let up = 1 - down + (vec2f((words.xy >> vec2u(8)) & vec2u(255)) / 255 - 0.5) * select(apart.y, apart.x, isX);
    let grown = up / ((0.3 + 0.7 * tall.xy) * (0.45 + 0.55 * tall.zw));
    let blur = BLADES * pixel / select(facing.y, facing.x, isX);
    let half = 0.36 * saturate(1 - grown * grown);
    let sharp = saturate((half - abs(fract(along) - 0.5)) / blur + 0.5) * saturate(2 * half / blur);
    let covers = sharp * saturate(2 - 1.5 * blur) * saturate(8 * up);
    let tones = (0.55 + 1.45 * saturate(up)) * (1 + 0.8 * tint.xy + 0.4 * tint.zw);
    let dry = 0.5 * tint.xy + 0.7 * tint.zw + 0.5 * saturate(up) - 0.15;
    let shares = clear * covers * vec2f(1, 1 - covers.x);
    seen += dot(shares, tones) + dot(shares, tones * dry) * vec3f(0.55, 0.05, 0.1);
    clear -= shares.x + shares.y;
  }
  // Between the blades lies shade. A ray that is too flat to get down to it would meet more of them.
  return seen + clear * mix(1, 0.7, saturate(1 - 0.08 * length(run)));
}
