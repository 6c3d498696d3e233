/** What a recipe may ask for. Each is far above real use; together they keep every result inside float32. */
export const limits = {
  layers: 500,
  nameLength: 200,
  /** Masks in one layer's list. */
  masks: 8,
  /** Masks by slope, curvature, flow, sediment or water, in all unmuted layers. Shading keeps a value of each at every vertex. */
  measuredMasks: 16,
  /** Of a path or a polygon. */
  points: 1024,
  variant: 1e6,
  wavesPerLayer: 256,
  octavesPerLayer: 32,
  warpOctaves: 4,
  curvePoints: 16,
  paletteStops: 8,
  materials: 16,
  scatterRules: 16,
  /** What a picture holds of them: tiles of objects, and maps of their crowns. */
  forest: { stands: 768, covers: 10 },
  /** That the library's functions may expect, the faces that they may make of them, and the count in a recipe's `body`. */
  boulders: 2e6,
  boulderFaces: 2e7,
  bodyBoulders: 200_000,
  /** Waves and octaves of all unmuted layers. */
  terms: 1024,
  /** Vertices along one side. Larger grids than memory holds are computed in windows. */
  gridSide: 2 ** 20 + 1,
  /** The shortest wavelength or extent. */
  shortest: 1e-9,
  /** The largest magnitude of any length, coordinate, speed or time. */
  largest: 1e12,
  /** The amplitude bound. */
  height: 1e15,
  recipeBytes: 2 ** 20,
  /** Brackets inside brackets, in a file. */
  recipeNesting: 16,
} as const;
