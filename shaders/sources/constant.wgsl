// The twin of src/sources/constant.ts.

#if pointwise
fn constantAt(at: u32, cell: vec3u, fraction: vec3f) -> Sample { return Sample(vec4f(0, 0, 0, 1), vec2f()); }
#endif

#if tabled
fn constantFour(at: u32, places: FourPlaces, damps: bool) -> FourSamples { return FourSamples(vec4f(1), vec4f(), vec4f()); }
#endif

#if factors
fn constantFactors(term: Term, x: Places, job: Job) { storeFactor(0, vec4f(1)); }
#endif

#if weights
fn constantWeights(term: Term, upper: Places, lower: Places, product: u32) -> Weights {
  return Weights(0, mat2x4f(vec4f(1), vec4f(1)));
}
#endif
