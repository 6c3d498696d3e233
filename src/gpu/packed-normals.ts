/** Unit x, y, z for each packed normal. The twin of shaders/grid/packed-normal.wgsl. */
export function unpackNormals(packed: Int16Array): Float32Array {
  const normals = new Float32Array((packed.length / 2) * 3);
  for (let from = 0, to = 0; from < packed.length; from += 2, to += 3) {
    const x = packed[from];
    const z = packed[from + 1];
    const y = Math.max(32767 - Math.abs(x) - Math.abs(z), 0);
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    normals[to] = x * scale;
    normals[to + 1] = y * scale;
    normals[to + 2] = z * scale;
  }
  return normals;
}
