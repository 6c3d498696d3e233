#include "erosion/sheet"

fn addedAt(at: i32) -> i32 {
  return clamp(words[sheet.surface + at] - words[sheet.upsampled + at], -6 * law.creep, 6 * law.creep);
}

// -1, 4, 10, 4 and -1.
fn lowPass(tap: i32) -> i32 {
  return 10 - 6 * abs(tap) + abs(tap) / 2;
}

fn newDetail(at: i32) -> i32 {
  var blurred = 0;
  for (var z = -2; z <= 2; z++) {
    for (var x = -2; x <= 2; x++) {
      blurred += part(addedAt(at + law.tapStep * indexOf(vec2i(x, z))), lowPass(x) * lowPass(z));
    }
  }
  return addedAt(at) - blurred;
}

fn floodBasin(at: i32, surface: i32, ground: i32) {
  let filled = surface - ground;
  let holdsLakes = law.isKept == 0 && ground > law.sea;
  if law.isTop != 0 {
    words[sheet.lake + at] = select(0, filled, holdsLakes) - law.lakeFill;
    let plain = part(clamp(filled / ((law.lakeFill >> 8u) + 1), -ONE, ONE), law.plain);
    words[sheet.floor + at] = max(words[sheet.floor + at], plain - ONE / 8);
  } else if holdsLakes {
    let fresh = surface - max(ground, words[sheet.goal + at]) - (law.lakeFill >> 1u);
    words[sheet.lake + at] = max(words[sheet.lake + at], fresh);
  }
}

// The rise across two cells.
fn slopeAt(here: i32) -> i32 {
  return lengthOf(vec2i(words[here + 1] - words[here - 1], words[here + sheet.columns] - words[here - sheet.columns]));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if !isInside(vec2i(id.xy), law.apron) { return; }
  let at = indexOf(vec2i(id.xy));
  let here = sheet.surface + at;
  let surface = words[here];
  let ground = words[sheet.input + at];
  if law.freshness != 0 { floodBasin(at, surface, ground); }
  let inFloor = words[sheet.floor + at];
  let inRiver = clamp(words[sheet.water + at], -2 * ONE, ONE);
  let inLake = clamp(words[sheet.lake + at] / ((law.lakeFill >> 11u) + 1), -2 * ONE, ONE);
  let inWater = max(inRiver, inLake);
  let depth = part(law.waterDepth, select(inWater, -2 * ONE, law.isDry != 0));

  let up = here - sheet.columns;
  let down = here + sheet.columns;
  let straight = words[up] + words[here - 1] + words[here + 1] + words[down] - 4 * surface;
  let diagonal = words[up - 1] + words[up + 1] + words[down - 1] + words[down + 1] - 4 * surface;
  let creep = part(clamp((straight >> 3u) + (diagonal >> 4u), -law.creep, law.creep), clamp(-inWater, 0, ONE));
  var shown = max(surface + creep - max(0, depth), min(ground, law.sea - law.waterDepth));
  if law.isKept != 0 { shown = ground; }
  if law.isDetail != 0 { shown = words[sheet.height + at] + newDetail(at); }

  let size = logOf(max(1, words[sheet.flow + at] >> 4u));
  let shore = ((slopeAt(sheet.input + at) + law.waterDepth) >> 8u) + 1;
  let mouth = clamp(max(max(inFloor, inRiver) + ONE, size - 4 * ONE), 0, 2 * ONE);
  let land = clamp((ground - law.sea) / shore + mouth, 0, 255);

  let steep = clamp((logOf(slopeAt(here) + 1) - law.talusDrop + 2 * ONE) >> 1u, 0, 255);
  let dry = clamp(-max(inFloor, inWater + ONE / 2), 0, ONE);
  let rough = (steep * dry * clamp((7 * ONE - size) >> 2u, 0, ONE)) >> 16u;
  let covered = clamp(inFloor + ONE / 2, 0, 4 * ONE);
  let sediment = part(law.floorBed, covered) + part(max(0, surface - ground), min(covered, ONE));

  words[sheet.height + at] = clamp(shown, -law.ceiling, law.ceiling);
  words[sheet.water + at] = depth;
  words[sheet.cover + at] = (logOf(1 + sediment) << 16u) | (rough << 8u) | land;
}
