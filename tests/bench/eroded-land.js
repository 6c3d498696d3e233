// Hilly land, eroded with one cell for each vertex.

const CELL = 30;

export function erodedLand(seed, size = 1024) {
  return {
    version: 1,
    seed,
    grid: { size, extent: CELL * (size - 1) },
    layers: [
      { kind: 'fbm', noise: 'gradient', wavelength: 13_000, amplitude: 1500, octaves: 9, gain: 0.45, offset: 900 },
      { kind: 'erosion', cell: CELL },
    ],
  };
}
