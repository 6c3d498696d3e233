// The twin of src/erosion/integers.ts. Each file in this folder is the twin of the one of its name there, which explains it.

const ONE = 256i;

fn logOf(value: i32) -> i32 {
  let zeros = countLeadingZeros(u32(value));
  return ((31 - i32(zeros)) << 8u) | i32(((u32(value) << zeros) >> 23u) & 255u);
}

fn expOf(logarithm: i32) -> i32 {
  let held = clamp(logarithm, 0, 28 * ONE);
  return ((ONE | (held & 255)) << 20u) >> u32(28 - (held >> 8u));
}

fn part(value: i32, share: i32) -> i32 {
  return (value >> 8u) * share + (((value & 255) * share) >> 8u);
}

fn lengthOf(vector: vec2i) -> i32 {
  let most = max(abs(vector.x), abs(vector.y));
  let least = min(abs(vector.x), abs(vector.y));
  return max(most + (least >> 3u), most - (most >> 3u) - (most >> 5u) + (least >> 1u) + (least >> 4u));
}

fn mixed(word: i32) -> i32 {
  let bits = bitcast<u32>(word);
  let once = (bits ^ (bits >> 16u)) * 0x7feb352du;
  let twice = (once ^ (once >> 15u)) * 0x846ca68bu;
  return bitcast<i32>(twice ^ (twice >> 16u));
}

fn signedByte(hash: i32, index: u32) -> i32 {
  return bitcast<i32>(bitcast<u32>(hash) << (8u * index)) >> 24u;
}
