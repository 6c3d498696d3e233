// What the sun and the sky can reach, stored for each vertex of a height field as a word in each of two buffers.
// `shadows` holds how far the shadows of the sun's upper and lower edge lie above the vertex, in spacings.
// `occlusions` holds the share of the sky that is hidden.

// The share of the sun that is seen `lift` spacings above the ground.
fn sunlitAt(shadows: vec2f, lift: f32) -> f32 {
  // Half a cell of slack hides the steps of the grid.
  return smoothstep(0, 1, (lift - shadows.x + 0.35) / (shadows.y - shadows.x + 0.5));
}
