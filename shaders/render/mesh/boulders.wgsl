// Draws a mesh's boulders, and gives their faces the roughness that their triangles lack.
#include "render/mesh/grit"
#include "render/mesh/light"
#include "render/mesh/seats"

// The coarsest grit has this many cells to the mesh's radius.
const GRIT_CELLS = 60.0;

struct BoulderPoint {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) offset: vec3f,
  @location(3) stone: vec2f, // its shade and its smoothness
  @location(4) color: vec3f,
}

@vertex
fn vertex(@location(0) offset: vec3f, @location(1) owner: u32, @location(2) normal: vec3f) -> BoulderPoint {
  let position = seated(offset, owner);
  let stone = vec2f(seats[owner].shade, seats[owner].smoothness);
#if skin
  let color = OWN_COLOR_EXPOSURE * fromDisplay(seats[owner].color);
#else
  let color = fromDisplay(heightColor(0.6));
#endif
  return BoulderPoint(view.projection * vec4f(mesh.origin + position, 1), position, normal, offset / mesh.radius, stone, color);
}

@fragment
fn fragment(point: BoulderPoint) -> @location(0) vec4f {
  let position = mesh.origin + point.position;
  let facet = normalize(cross(normalize(dpdy(point.offset)), normalize(dpdx(point.offset))));
  let geometric = normalize(mix(facet, normalize(point.normal), point.stone.y));
  var normal = geometric;
  var shade = point.stone.x;
#if detail
  let perLength = GRIT_CELLS / mesh.radius;
  let rough = gritOctaves(point.position * perLength, footprintAt(position, geometric) * perLength, 6, 0.8);
  normal = normalize(geometric - 0.2 * (rough.xyz - geometric * dot(rough.xyz, geometric)));
  shade *= 1 + 0.14 * rough.w;
#endif
#if normal
  return toDisplay(fromDisplay(0.5 + 0.5 * normal), point.clip.xy);
#else
  var sunlit = 1.0;
#if shadows
  sunlit = sunlitAt(point.position, geometric);
#endif
  return toDisplay(toneMap(meshLight(shade * point.color, normal, position, sunlit)), point.clip.xy);
#endif
}
