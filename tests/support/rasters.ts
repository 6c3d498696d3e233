export function rasterOf(columns, rows, heightAt, rest = {}) {
  const samples = new Float32Array(columns * rows).map((_, at) => heightAt(at % columns, Math.floor(at / columns)));
  return { columns, rows, samples, ...rest };
}

export const RASTERS = {
  hills: rasterOf(37, 22, (i, j) => 5 + 3 * Math.sin(i / 3) * Math.cos(j / 2) + ((i * 7 + j * 13) % 5) / 4, {
    spacing: [1.5, 2],
  }),
  grey: rasterOf(16, 16, (i, j) => ((i * i + 3 * j) % 11) / 10, { plain: true }),
};
