// What covers a point of a height field: its materials, and from near by their fine colour and relief.
#include "render/ground/surfaces"
#if materials
#include "render/ground/materials"
#else
#include "render/ground/palette"
#endif

const DARKEST_GRASS = 0.085;

// The colour is linear.
struct Paint { color: vec3f, surfaces: Surfaces }

struct Coat { color: vec3f, normal: vec3f, sheen: f32 }

// `gravel` is the share of the ground that water has washed bare.
fn coatAt(found: Ground, position: vec3f, gravel: f32) -> Coat {
  var ground = found;
  var grain: Grain;
#if near
  grain = grainAt(position, ground.footprint * ground.spacing);
  grain.wall = grain.near * smoothstep(0.9, 2, length(ground.meshSlope));
  ground.slope = mix(ground.slope, ground.meshSlope, 0.85 * grain.wall);
#endif
  let normal = normalOf(ground.slope);
  // Every small bump would otherwise be a cliff of its own.
  ground.slope = mix(ground.slope, ground.meshSlope, 0.7 * grain.near);
  var paint = paintAt(ground, position, grain);
#if rivers
  let washed = ragged(gravel, grain);
  paint.color = mix(paint.color, 0.7 * look.rock + 0.05, 0.7 * washed);
  paint.surfaces = withSurface(Surfaces(paint.surfaces.shares * (1 - washed), paint.surfaces.snow * (1 - washed)), SCREE, washed);
#endif
#if near
  if (grain.near > 0) {
#if water
    // Grass gives way to pebbles at the shore.
    let drowned = paint.surfaces.shares.x * ragged(saturate(0.5 + 2 * (look.waterHeight - position.y - ground.lift)), grain);
    paint.surfaces.shares += drowned * vec4f(-1, 0, 1, 0);
#endif
    let finish = finishOf(paint.surfaces, grain, position, normalOf(ground.meshSlope));
    let bumped = normalize(normal - finish.bump + normal * dot(finish.bump, normal));
    // A dark green stands for woods and their shadows. Underfoot, no grass is so dark.
    let lighter = mix(1, clamp(DARKEST_GRASS / max(paint.color.g, 1e-3), 1, 2.5), grain.near * grain.near * paint.surfaces.shares.x);
    return Coat(lighter * paint.color * max(finish.tone, vec3f(0.05)), bumped, finish.sheen);
  }
#endif
  return Coat(paint.color, normal, 0);
}

// The light that leaves it. `openness` is 1 on a crest, and less in a hollow.
fn lightFrom(coat: Coat, position: vec3f, sunlit: f32, openness: f32) -> vec3f {
  // The sky is brighter on one side, so that slopes in shadow keep their form.
  let form = 1 + dot(coat.normal.xz, look.brightSide);
  var light = lightOn(coat.color, coat.normal, sunlit, openness * sqrt(form));
#if fine
  // Sunlit land all around lightens the shade.
  let shade = 1 - sunlit * saturate(2 * dot(coat.normal, look.sun));
  light += coat.color * look.sunlight * (look.fill * shade * form * openness);
#endif
#if near
  let halfway = normalize(look.sun - normalize(position));
  let highlight = pow(saturate(dot(coat.normal, halfway)), 12 + 30 * coat.sheen) * saturate(4 * dot(coat.normal, look.sun));
  light += 0.07 * coat.sheen * sunlit * highlight * look.sunlight;
#endif
  return light;
}
