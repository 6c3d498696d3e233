// What the pass that chooses objects leaves for those that draw them.

// An object, from the eye. Its model is 1 tall.
struct Placed {
  foot: vec3f,
  height: f32,
  turn: u32,   // as f16s: the cosine and the sine of its rotation, each times its girth
  color: u32,  // as unorm8s: its colour for display, and the share of the sky that the land leaves open
  light: u32,  // as unorm8s: the share of the sun that the land lets through, crowding / 16, and density / 4
}
