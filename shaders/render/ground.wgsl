// Colours a height field from the depth buffer. A million vertices make triangles smaller than pixels, and a GPU
// shades at least four pixels for each triangle, so shading afterwards does a fraction of the work.
// The file that includes this one supplies `groundAt`.
#include "render/palette"

struct Ground {
  place: vec2f,      // in grid steps
  spacing: f32,
  footprint: f32,    // the pixel's size, in grid steps
  level: f32,        // 0 at the lowest ground, 1 at the peaks
  meshSlope: vec2f,  // ∂h/∂x and ∂h/∂z of the geometry
  slope: vec2f,      // the same with the detail
  error: f32,        // as a share of the tolerance
}

#if multisampled
@group(3) @binding(0) var depths: texture_depth_multisampled_2d;
#else
@group(3) @binding(0) var depths: texture_depth_2d;
#endif

fn normalOf(slope: vec2f) -> vec3f { return normalize(vec3f(-slope.x, 1, -slope.y)); }

// A slanted pixel covers a long, thin patch. This is the side of a square of that area.
fn footprintAt(position: vec3f, normal: vec3f) -> f32 {
  return length(position) * length(view.perPixelX) * inverseSqrt(max(abs(dot(normalize(position), normal)), 0.02));
}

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

// The colour along a ray, and the pixel's size there in grid steps.
fn colorAlong(ray: vec3f, stored: f32) -> vec4f {
  if (stored == 0) { return vec4f(skyColor(normalize(ray)), 0); }
  let depth = view.near / stored;
  let ground = groundAt(ray * depth);
  let normal = normalOf(ground.slope);
  let albedo = heightColor(ground.level);
  let relief = 0.7 + 0.3 * dot(normal, view.sun);
#if wireframe
  let color = mix(vec3f(0.004, 0.007, 0.018), (albedo + 0.08) * relief, wireCover(ground, ray, depth));
#elif normal
  let color = fromDisplay(0.5 + 0.5 * normal);
#elif slope
  let color = heatColor(degrees(atan(length(ground.slope))) / 60);
#elif error
  // Four decades up to the tolerance, and green beyond it.
  let color = select(heatColor(1 + log2(max(ground.error, 1e-6)) / log2(1e4)), vec3f(0, 1, 0), ground.error > 1) * relief;
#else
  let color = shade(albedo / (1 + 0.45 * (abs(ground.slope.x) + abs(ground.slope.y))), normal, ray * depth);
#endif
  return vec4f(color, ground.footprint);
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
  // One sample serves, unless the pixel holds a silhouette or more than about one cell.
  let silhouette = any(abs(stored - stored.x) > vec4f(0.01 * stored.x));
  var sum = vec3f();
  var count = 0;
  loop {
    let found = colorAlong(rayThrough(vec2f(pixel) + SAMPLE_PLACES[count]), stored[count]);
    sum += saturate(found.rgb);
    continuing {
      count++;
      break if count == 4 || (count == 1 && !silhouette && found.a < 0.7);
    }
  }
  return toDisplay(sum / f32(count), clip.xy);
#else
  return toDisplay(colorAlong(rayThrough(clip.xy), textureLoad(depths, pixel, 0)).rgb, clip.xy);
#endif
}
