// The twin of src/sources/disc.ts. A cell is one radius, and cell 0 starts at the centre.

#if pointwise
fn discAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample {
  let away = vec2f(bitcast<vec2i>(cell.xz)) + fraction.xz;
  let distance = length(away);
  return Sample(vec4f(-vec3f(away.x, 0, away.y) / max(distance, 1e-6), 1 - distance), vec2f());
}
#endif

#if tabled
fn discFour(at: u32, places: FourPlaces, damps: bool) -> FourSamples {
  let x = f32(bitcast<i32>(places.cell.x)) + places.cellsX + places.x;
  let z = f32(bitcast<i32>(places.cell.y)) + places.cellsZ + places.z;
  return FourSamples(1 - sqrt(x * x + z * z), vec4f(), vec4f());
}
#endif
