// The twin of src/noise/hash.ts, for four points of one plane at a time.

fn stir(word: vec4u) -> vec4u {
  let once = (word ^ (word >> vec4u(16))) * 0x7feb352du;
  return (once ^ (once >> vec4u(15))) * 0x846ca68bu;
}

fn stirOne(word: u32) -> u32 {
  let once = (word ^ (word >> 16)) * 0x7feb352du;
  return (once ^ (once >> 15)) * 0x846ca68bu;
}

fn hashPoints(key: u32, x: vec4u, y: u32, z: vec4u) -> vec4u {
  let line = vec4u(stirOne(key ^ (y * 0xd8163841u))) ^ z;
  return stir(line * (line * 0x9e3779bau + 0xcb1ab31fu) + x * 0x8da6b343u);
}

// The top ten bits, as an odd multiple of ½ from −511.5 to 511.5.
fn topTen(word: vec4u) -> vec4f {
  return vec4f(bitcast<vec4i>(word & vec4u(0xffc00000))) * 0x1p-22 + 0.5;
}
