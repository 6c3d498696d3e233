// Draws the small pictures that the viewer's panel offers the presets by. Names given as arguments limit it to those.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import jpeg from 'jpeg-js';
import { presets } from '../dist/index.js';

/** Twice the size at which they are shown, for dense screens. */
const [WIDTH, HEIGHT] = [168, 112];
const JPEG_QUALITY = 80;

/** Each pixel is the mean of this many along a side. */
const SAMPLES = 3;

function shrunk({ width, channels, data }) {
  const sums = new Float32Array(4 * WIDTH * HEIGHT);
  for (let pixel = 0; pixel < data.length / channels; pixel++) {
    const [x, y] = [pixel % width, pixel / width].map((at) => Math.floor(at / SAMPLES));
    for (const channel of [0, 1, 2]) sums[4 * (y * WIDTH + x) + channel] += data[channels * pixel + channel];
  }
  return { width: WIDTH, height: HEIGHT, data: Uint8Array.from(sums, (sum) => Math.round(sum / SAMPLES ** 2)) };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : [...Object.keys(presets), 'asteroid', 'rubble-pile'];
const folder = mkdtempSync(join(tmpdir(), 'terrawave-'));
try {
  for (const name of names) {
    const large = join(folder, `${name}.png`);
    const detail = name === 'asteroid' ? ['--target-edge', '0.02'] : [];
    const size = ['--width', `${SAMPLES * WIDTH}`, '--height', `${SAMPLES * HEIGHT}`];
    execFileSync(process.execPath, ['dist/cli.js', 'render', name, '-o', large, ...size, ...detail]);
    const file = `src/viewer/panel/pictures/${name}.jpg`;
    writeFileSync(file, jpeg.encode(shrunk(decode(readFileSync(large))), JPEG_QUALITY).data);
    console.log(`Wrote ${file}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
