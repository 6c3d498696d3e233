// Picks a term's noise. Only the noises that the field uses are compiled in.
#include "noise/ease"
#include "noise/wrap"
#include "noise/{{noise}}"

// The values and gradients of four lattice points.
struct Corners { value: vec4f, dx: vec4f, dy: vec4f, dz: vec4f }

fn corners(noise: Noise, points: LatticePoints, y: u32) -> Corners {
  var found: Corners;
  if (noise.kind == NOISE_{{noise}}) { found = {{noise}}Corners(noise.key, points.x, y, points.z); }
  return found;
}
