// What a kernel that runs over a rectangle of one level is given.
#include "clipmap/levels"

// `planeLength` is that of a grid of the patch's size.
struct Patch { first: vec2u, size: vec2u, level: u32, planeLength: u32, firstPlane: u32 }

@group(0) @binding(0) var<uniform> clipmap: Clipmap;
@group(1) @binding(0) var<uniform> part: Patch;
