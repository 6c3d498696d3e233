// What a forest does to the ground: it shades it, and from afar it stands in for the objects that are no longer drawn.
#include "render/ground/light"
#include "render/forest/light"

@group(3) @binding(4) var forestCovers: texture_2d_array<f32>;
@group(3) @binding(5) var forestFilter: sampler;

struct Canopy {
  sun: f32,      // the shares of the sun and the sky that reach the ground
  sky: f32,
  light: vec3f,  // from the crowns that are not drawn
  share: f32,    // of the pixel that they fill
}

// The crowns' colour and their density.
fn coverAt(place: vec2f) -> vec4f {
  var sum = vec4f();
  var left = 1.0;
  for (var level = 0u; level < forest.coverCount && left > 0; level++) {
    let on = placeOnCover(level, place);
    if (on.z > 0) { sum += left * on.z * textureSampleLevel(forestCovers, forestFilter, on.xy, level, 0); }
    left *= 1 - on.z;
  }
  return vec4f(sum.rgb / max(1 - left, 1e-3), densityOf(sum.a));
}

// `normal` is the geometry's, and `light` and `spacing` are the ground's.
fn canopyAt(position: vec3f, normal: vec3f, light: vec3f, spacing: f32) -> Canopy {
  let cover = coverAt(position.xz);
  let distance = length(position);
  let crowding = crowdingOf(cover.a, normal);
  var canopy = Canopy(1, skyInStand(cover.a, 0), vec3f(), 0);
#if shadows
  canopy.sun = exp(-crowding);
  let gone = shadowGoneAt(distance);
  if (gone < 1) {
    let place = placeInShadow(position);
    let near = sunThroughObjects(place, vec2f(0.5, 0.2), 0.3) + sunThroughObjects(place, vec2f(-0.5, -0.2), 0.3);
    // Some light always finds a way between the leaves.
    canopy.sun = mix(max(0.5 * near, 0.1 * saturate(4 * cover.a)), canopy.sun, gone);
  }
#endif
  let missing = cover.a * smoothstep(FIRST_GONE, 1, distance / forest.reach);
  if (missing > 0) {
    // Clumps of crowns, as far as a pixel can show them. A whole number of them to a cell keeps the pattern's repeat.
    let cells = ceil(look.patternSize / (12 * forest.height));
    let footprint = footprintAt(position, normal) * cells / look.patternSize;
    let clumps = patternOctaves((look.patternOrigin + position.xz / look.patternSize) * cells, 0.3 * footprint, 4, 1.15);
    let slant = normal.y / max(-dot(normal, position) / distance, 0.05);
    canopy.share = 1 - exp(-1.3 * missing * slant * max(1 + 0.35 * clumps.z, 0));
    // The denser the stand and the lower the eye, the more it sees only the tops.
    let level = 0.45 + 0.25 * canopy.share;
    var sun = sunlitAt(light.xy, 0.6 * forest.height / spacing);
#if shadows
    sun *= sunInStand(crowding, level);
#endif
    let albedo = fromDisplay(cover.rgb) * (1 + 0.13 * clumps.z);
    canopy.light = lightOnObject(albedo, normalize(crownNormal(position)), sun, light.z * skyInStand(cover.a, level), 1);
  }
  return canopy;
}
