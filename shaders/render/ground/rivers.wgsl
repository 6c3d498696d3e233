// An erosion's rivers and lakes. They are so shallow that their surface is drawn where the ray meets their bed.
#include "render/ground/water"

struct River {
  cover: f32,   // the share of the pixel that is wet
  bank: f32,    // the share that is wet or is gravel
  murk: f32,
  fall: vec2f,  // the slope of the surface along the stream
}

// How far across a pixel reaches on a plane with this normal, along a unit direction of the map.
fn pixelReach(position: vec3f, normal: vec3f, direction: vec2f) -> f32 {
  let slide = position / min(dot(normal, position), -0.02 * length(position));
  let alongX = (view.perPixelX - slide * dot(normal, view.perPixelX)).xz;
  let alongY = (view.perPixelY - slide * dot(normal, view.perPixelY)).xz;
  return length(position) * length(vec2f(dot(alongX, direction), dot(alongY, direction)));
}

fn riverAt(ground: Ground, position: vec3f) -> River {
  // Near a shore, the depth grows by `riverDepth` with each cell of the erosion's level that the geometry reads.
  let stored = waterDepth();
  let inside = stored.z / look.riverDepth;
  if (inside < -1.5) { return River(); }
  let cell = max(look.riverCell, 1.25 * ground.waterSpacing);
  let inward = stored.xy * cell / look.riverDepth;
  let nearShore = saturate(2 * length(inward));
  let across = normalize(inward + vec2f(1e-9, 0));

  // The shore blurs to a pixel's width. Where pixels are too large to find a thin river, only wide water is left.
  let pixel = mix(ground.footprint * ground.spacing, pixelReach(position, normalOf(ground.meshSlope), across), nearShore) / cell;
  let blur = clamp(0.7 * pixel, 0.02, 0.9);
  let wet = smoothstep(mix(-blur, 0.5, smoothstep(1.5, 5, pixel)), blur, inside);
  // A coarse level makes every river at least a cell wide. So there only its middle, where the depth is level, is drawn.
  let fine = look.riverCell / cell;
  let middle = 1 - smoothstep(0.5 * fine, 0.3 + 1.5 * fine, length(inward));
  var solid = stored.w * mix(mix(middle * pow(fine, 0.2), 1, fine * fine), 1, smoothstep(0.45, 0.7, inside));

  var murk = saturate(inside + 0.5 * blur + 0.4 * (1 - fine));
  murk *= 0.11 + 0.1 * murk * murk;
#if water
  // A river clears towards its mouth, as the sea does towards the shore, and is lost a little way out.
  let overSea = (position.y - look.waterHeight) / look.span;
  murk *= 0.35 + 0.65 * smoothstep(0, 0.012, overSea);
  solid *= smoothstep(-0.012, 0, overSea);
#endif
  // Open water is calm.
  let surface = ground.meshSlope + stored.xy;
  let slope = surface / (1 + 80 * length(surface) * smoothstep(0.9, 1, inside));
  let bank = smoothstep(-0.6, 0.1, inside) * solid * saturate(2 - pixel);
  return River(wet * solid, bank, murk, slope - nearShore * across * dot(slope, across));
}

// Ripples that are carried at `velocity`, in cells for each turn of the phase. Two copies take turns to start again, so
// that neither is drawn out (Vlachos, "Water flow in Portal 2", 2010).
fn currentAt(position: vec3f, velocity: vec2f) -> vec3f {
  let place = look.riverOrigin + position.xz / look.riverCell;
  let footprint = footprintAt(position, UP) / look.riverCell;
  let phase = fract(look.riverPhase + pattern(0.125 * place).z + vec2f(0, 0.5));
  let weights = 1 - abs(2 * phase - 1);
  let first = patternOctaves(0.5 * (place - velocity * (phase.x - 0.5)), 0.3 * footprint, 5, 0.8);
  let second = patternOctaves(0.5 * (place - velocity * (phase.y - 0.5)) + 77, 0.3 * footprint, 5, 0.8);
  return (weights.x * first + weights.y * second) / length(weights);
}

// `land` is the light that the ground there would send up if it were dry.
fn withRiver(land: vec3f, river: River, ground: Ground, position: vec3f) -> vec3f {
  let steepness = length(river.fall);
  let running = steepness / (steepness + 0.003);
  let current = currentAt(position, -river.fall / (steepness + 0.003) * (1.2 + 1.5 * saturate(5 * steepness)));
  let tilt = mix(0.035 * ripplesAt(position).xy, 0.05 * current.xy, running) - 0.5 * river.fall;
  let white = smoothstep(0.04, 0.5, steepness);
  let foam = running * (0.03 + 0.6 * white) * smoothstep(0.1 - 0.7 * white, 1.1, current.z);
  let water = surfaceColor(position, tilt, land, river.murk, foam, sunlitAt(ground.light.xy, 0));
  return mix(land, water, river.cover);
}
