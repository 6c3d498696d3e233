// Loads a height map of 8193² in each format, in a process of its own, so that the peak memory is the load's.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure } from './measure.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const MOST_MEGABYTES = 1500;

export function measureLoads(onStep) {
  const folder = mkdtempSync(join(tmpdir(), 'terrawave-bench-'));
  try {
    return ['tif', 'png', 'r16'].map((format) => {
      onStep(`Loading 8193² from .${format}`);
      const file = join(folder, `map.${format}`);
      measure(here('../../dist/cli.js'), 'bake', 'octaves', '--size', '8193', '-o', file);
      const { output, megabytes } = measure(here('./load-heightmap.js'), file);
      return { format, fileMegabytes: Math.round(statSync(file).size / 1e6), ...JSON.parse(output), megabytes };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function describeLoad({ format, fileMegabytes, readSeconds, gridSeconds, megabytes }) {
  return (
    `Height map of 8193² from ${fileMegabytes} MB of .${format}: read in ${readSeconds.toFixed(1)} s, and a first grid of 1024² ` +
    `in ${gridSeconds.toFixed(1)} s, with a peak of ${megabytes} MB${megabytes < MOST_MEGABYTES ? '' : `, over the ${MOST_MEGABYTES} allowed`}.`
  );
}
