// What all the passes of a forest share. src/render/forest/uniform.ts writes this, and the includer binds it as `forest`.

struct ForestView {
  // For each map of the crowns: its corner from the eye, 1 / its width, and 1 if it is there.
  covers: array<vec4f, MOST_COVERS>,
  focus: vec3f,       // where the shadow map is finest
  knee: f32,          // the distance from there at which its texels are twice as long
  across: vec3f,      // its axes, which are square to the sun
  warp: f32,          // 1 / log(1 + its radius / knee)
  along: vec3f,
  perDepth: f32,
  sun: vec3f,
  shadowReach: f32,   // from the eye
  shadowTexel: f32,   // as a share of the map
  reach: f32,         // where the last of the chief rule's objects has given way to the tint
  height: f32,        // of those
  coverCount: u32,
  roving: u32,        // 1 if the maps follow the eye
}

// Objects shrink away between this share of their reach and all of it.
const FIRST_GONE = 0.55;

// From a cover's alpha: the share of the ground that crowns would hide from above, if none overlapped.
fn densityOf(alpha: f32) -> f32 { return 4 * alpha * alpha; }

// A place on a cover, from 0 to 1, and how much of what finer ones have left it gives there.
fn placeOnCover(level: u32, place: vec2f) -> vec3f {
  let cover = forest.covers[level];
  let within = (place - cover.xy) * cover.z;
  let margin = min(within, 1 - within);
  // A roving one gives way by the distance from the eye, so nothing changes when it moves.
  let near = saturate(5 - 12.5 * max(abs(place.x), abs(place.y)) * cover.z) * saturate(30 * min(margin.x, margin.y));
  return vec3f(within, cover.w * select(1, near, forest.roving == 1));
}

// From −1 to 1 across the shadow map, the depth, which grows towards the sun, and the length of a texel there.
fn placeInShadow(position: vec3f) -> vec4f {
  let offset = position - forest.focus;
  let plane = vec2f(dot(offset, forest.across), dot(offset, forest.along));
  let radius = length(plane) + 1e-3 * forest.knee;
  let texel = 2 * forest.shadowTexel * (radius + forest.knee) / forest.warp;
  return vec4f(plane * (forest.warp * log(1 + radius / forest.knee) / radius), 0.5 + dot(offset, forest.sun) * forest.perDepth, texel);
}

// How far the shadow map has given way to the mean shade of a stand.
fn shadowGoneAt(distance: f32) -> f32 { return smoothstep(0.6, 0.95, distance / forest.shadowReach); }

// How many crowns a ray of the sun passes on its way to ground with this normal.
fn crowdingOf(density: f32, normal: vec3f) -> f32 { return 1.3 * density * normal.y / max(dot(normal, forest.sun), 0.1); }
