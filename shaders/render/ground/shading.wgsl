// Colours a height field from the depth buffer. A million vertices make triangles smaller than pixels, and a GPU
// shades at least four pixels for each triangle, so shading afterwards does a fraction of the work.
// The file that includes this one supplies `groundAt`, `wallAlong` and `holdsWater`.
#include "render/ground/light"
#include "render/ground/water"
#include "render/ground/coat"
#include "render/depths"
#if forest
#include "render/forest/canopy"
#endif
#if rivers
#include "render/ground/rivers"
#endif

struct Ground {
  place: vec2f,      // in grid steps
  spacing: f32,
  footprint: f32,    // the pixel's size, in grid steps
  meshSlope: vec2f,  // ∂h/∂x and ∂h/∂z of the geometry
  slope: vec2f,      // the same with the detail
  lift: f32,         // how far the land lies above the geometry. Far colours and shores go by the land
  light: vec3f,
  error: f32,        // as a share of the tolerance
#if rivers
  waterSpacing: f32, // between the vertices that give the depth of rivers, which in flight may be a blend
#endif
}

// A cut face of the block under a grid, or of the water over it. A depth of 0 is a miss.
struct Wall { normal: vec3f, depth: f32, below: f32, wet: bool }

const FAR = 1e30;

fn normalOf(slope: vec2f) -> vec3f { return normalize(vec3f(-slope.x, 1, -slope.y)); }

// How much of the pixel the triangles' edges cover. Lines closer than a few pixels melt into an even tone.
fn wireCover(ground: Ground, ray: vec3f, depth: f32) -> f32 {
  let normal = normalOf(ground.meshSlope);
  let slide = ray / dot(normal, ray);
  let alongX = (view.perPixelX - slide * dot(normal, view.perPixelX)).xz * (depth / ground.spacing);
  let alongY = (view.perPixelY - slide * dot(normal, view.perPixelY)).xz * (depth / ground.spacing);
  let lines = vec3f(ground.place, ground.place.x + ground.place.y);
  let width = abs(vec3f(alongX, alongX.x + alongX.y)) + abs(vec3f(alongY, alongY.x + alongY.y));
  let cover = mix(saturate(1 - abs(lines - round(lines)) / width), vec3f(0.25), smoothstep(vec3f(0.2), vec3f(0.5), width));
  return 1 - (1 - cover.x) * (1 - cover.y) * (1 - cover.z);
}

fn measuredColor(ground: Ground, ray: vec3f, depth: f32) -> vec3f {
  let normal = normalOf(ground.slope);
  let shade = 0.7 + 0.3 * dot(normal, look.sun);
#if wireframe
  let albedo = fromDisplay(heightColor((ray.y * depth - look.low) / look.span));
  return mix(BACKDROP, (albedo + 0.08) * shade, wireCover(ground, ray, depth));
#elif normal
  return fromDisplay(0.5 + 0.5 * normal);
#elif color
  return coatAt(ground, ray * depth, 0).color;
#elif slope
  return heatColor(degrees(atan(length(ground.slope))) / 60);
#else
  // Four decades up to the tolerance, and green beyond it.
  return select(heatColor(1 + log2(max(ground.error, 1e-6)) / log2(1e4)), vec3f(0, 1, 0), ground.error > 1) * shade;
#endif
}

// `gravel` is the share of the ground that water has washed bare.
fn litColor(ground: Ground, position: vec3f, gravel: f32) -> vec3f {
  let sunlit = sunlitAt(ground.light.xy, 0);
  let coat = coatAt(ground, position, gravel);
#if forest
  let canopy = canopyAt(position, normalOf(ground.meshSlope), ground.light, ground.spacing);
  let diffuse = mix(lightFrom(coat, position, sunlit * canopy.sun, ground.light.z * canopy.sky), canopy.light, canopy.share);
#else
  let diffuse = lightFrom(coat, position, sunlit, ground.light.z);
#endif
#if glossy
  return withGloss(diffuse, coat.normal, position, sunlit, look.gloss);
#else
  return diffuse;
#endif
}

// The light that arrives along a ray which meets the ground at `depth`, or nothing at FAR.
fn lightAlong(ray: vec3f, depth: f32, ground: Ground, wall: Wall) -> vec3f {
  var nearest = depth;
  var color = vec3f();
  var silt = 0.0;
#if rivers
  if (depth < FAR) {
    let position = ray * depth;
    let river = riverAt(ground, position);
    color = litColor(ground, position, river.bank);
    var isOpen = river.cover > 0;
#if water
    isOpen &= position.y + ground.lift >= look.waterHeight;
    silt = river.cover * river.murk;
#endif
    if (isOpen) { color = withRiver(color, river, ground, position); }
  }
#else
  if (depth < FAR) { color = litColor(ground, ray * depth, 0); }
#endif
  if (wall.depth > 0 && !wall.wet) {
    let rock = look.rock * (0.25 + 0.5 * exp(-4 * wall.below / look.span));
    color = lightOn(rock, wall.normal, 1, 1);
    nearest = wall.depth;
  }
#if water
  let surface = look.waterHeight / ray.y;
  let bed = nearest + ground.lift / ray.y;
  if (wall.depth > 0 && wall.wet) {
    color = mix(lightOn(look.waterColor, vec3f(0, 1, 0), 0.6, 1), color, exp(-4 * min(depth - wall.depth, 9 * look.span) / look.span));
    nearest = wall.depth;
  } else if (look.waterHeight < 0 && surface > 0 && surface < bed && holdsWater(ray * surface)) {
    let path = min(bed - surface, look.span / -ray.y);
    nearest = min(nearest, surface);
    // The shadow is that over the bed, which is near enough where the water is clear.
    let sunlit = select(1, sunlitAt(ground.light.xy, -ray.y * path / ground.spacing), depth < FAR);
    color = seaColor(ray * surface, color, -ray.y * path, path * length(ray), silt, sunlit);
  }
#endif
  if (nearest < FAR) { return toneMap(throughHaze(color, ray * nearest)); }
  return toneMap(skyColor(normalize(ray)));
}

// The colour along a ray, and the pixel's size there in grid steps.
fn colorAlong(ray: vec3f, stored: f32) -> vec4f {
  var ground: Ground;
  var depth = FAR;
  if (stored > 0) {
    depth = view.near / stored;
    ground = groundAt(ray * depth);
  }
#if lit
  return vec4f(lightAlong(ray, depth, ground, wallAlong(ray)), ground.footprint);
#else
  if (stored == 0) { return vec4f(BACKDROP, 0); }
  return vec4f(measuredColor(ground, ray, depth), ground.footprint);
#endif
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return pictureCorner(index); }

@fragment
fn fragment(@builtin(position) clip: vec4f) -> @location(0) vec4f {
  let pixel = vec2u(clip.xy);
#if multisampled
  const SAMPLE_PLACES = mat4x2f(0.375, 0.125, 0.875, 0.375, 0.125, 0.625, 0.625, 0.875);
  let stored = vec4f(
    textureLoad(depths, pixel, 0),
    textureLoad(depths, pixel, 1),
    textureLoad(depths, pixel, 2),
    textureLoad(depths, pixel, 3),
  );
#if overlay
  if (all(stored == vec4f())) { discard; }
#endif
  // One sample serves, unless the pixel holds a silhouette or more than about one cell.
  let walls = vec2f(wallAlong(rayThrough(clip.xy - vec2f(0, 0.5))).depth, wallAlong(rayThrough(clip.xy + 0.5)).depth);
  let silhouette = any(abs(stored - stored.x) > vec4f(0.01 * stored.x)) || (walls.x > 0) != (walls.y > 0);
  var sum = vec3f();
  var count = 0;
  loop {
    let found = colorAlong(rayThrough(vec2f(pixel) + SAMPLE_PLACES[count]), stored[count]);
    sum += saturate(found.rgb);
    count++;
    if (count == 4 || (count == 1 && !silhouette && found.a < 0.7)) { break; }
  }
  return toDisplay(sum / f32(count), clip.xy);
#else
  let stored = textureLoad(depths, pixel, 0);
#if overlay
  if (stored == 0) { discard; }
#endif
  return toDisplay(colorAlong(rayThrough(clip.xy), stored).rgb, clip.xy);
#endif
}
