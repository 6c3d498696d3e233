// `node load-heightmap.js <file>` reads a height map, makes a field of it and a first grid of 1024², and prints the
// seconds that each took as JSON. It checks the map against the recipe that it was baked from.
import { existsSync, readFileSync } from 'node:fs';
import { createField, generateGrid, presets, sampleHeight } from 'terrawave';
import { readRasters } from 'terrawave/io';
import { requireNear } from './cpu/contest.js';

const [source] = process.argv.slice(2);
const recipe = { version: 1, layers: [{ kind: 'heightmap', source }] };
const start = performance.now();
const rasters = await readRasters(recipe, (path) => (existsSync(path) ? readFileSync(path) : undefined));
const read = performance.now();
const { heights } = generateGrid(createField(recipe, { rasters }), { size: 1024, extent: presets.octaves.grid.extent });
const end = performance.now();

const { columns, samples, spacing, min, max } = rasters[source];
const baked = createField({ ...presets.octaves, grid: { ...presets.octaves.grid, size: columns } });
for (let at = 0; at < samples.length; at += 100_003) {
  const [x, z] = [at % columns, Math.floor(at / columns)].map((index) => spacing[0] * (index - (columns - 1) / 2));
  requireNear(`Sample ${at}`, samples[at], sampleHeight(baked, x, z), (max - min) / 65535);
}
requireNear(
  "The grid's highest point",
  heights.reduce((a, b) => Math.max(a, b)),
  max,
  0.02 * (max - min),
);
console.log(JSON.stringify({ readSeconds: (read - start) / 1000, gridSeconds: (end - read) / 1000 }));
