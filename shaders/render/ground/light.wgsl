// What the sun and the sky can reach, stored for each vertex of a height field as a word in each of two buffers.
// `shadows` holds how far the shadows of the sun's upper and lower edge lie above the vertex, in spacings.
// `occlusions` holds the share of the sky that is hidden. The file that includes this one binds both.
#include "grid/bilinear"

const FULL_LIGHT = vec3f(-1, -1, 1);

// The share of the sun that is seen `lift` spacings above the ground.
fn sunlitAt(shadows: vec2f, lift: f32) -> f32 {
  // Half a cell of slack hides the steps of the grid.
  return smoothstep(0, 1, (lift - shadows.x + 0.35) / (shadows.y - shadows.x + 0.5));
}

// The two shadows' heights, and the share of the sky that is open.
fn lightIn(cell: Cell) -> vec3f {
  var light = FULL_LIGHT;
  let at = cell.corners;
#if shadows
  let tops = mat4x2f(
    unpack2x16float(shadows[at.x]),
    unpack2x16float(shadows[at.y]),
    unpack2x16float(shadows[at.z]),
    unpack2x16float(shadows[at.w]),
  );
  light = vec3f(tops * cell.weights, 1);
#endif
#if occlusion
  light.z -= dot(vec4f(occlusions[at.x], occlusions[at.y], occlusions[at.z], occlusions[at.w]), cell.weights);
#endif
  return light;
}
