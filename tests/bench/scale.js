// The figures of `npm run bench` that need Node: a large mesh beside three.js, and large bakes. Each case runs in a
// process of its own, so that its peak memory is its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit", () => console.log("\\n" + process.resourceUsage().maxRSS))';

function measure(...args) {
  const start = performance.now();
  const lines = execFileSync(process.execPath, ['--import', REPORT_MEMORY, ...args], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return {
    output: lines[0],
    seconds: (performance.now() - start) / 1000,
    megabytes: Math.round((Number(lines.at(-1)) * 1024) / 1e6),
  };
}

function measureBakes(onStep) {
  const folder = mkdtempSync(join(tmpdir(), 'terrawave-bench-'));
  try {
    return ['r16', 'npy'].map((format) => {
      onStep(`Baking 16385² to .${format}`);
      // 16385² is ten times as many samples as 5181².
      const [small, large] = [5181, 16385].map((size) =>
        measure(
          here('../../dist/cli.js'),
          'bake',
          'octaves',
          '--size',
          String(size),
          '-o',
          join(folder, `out.${format}`),
        ),
      );
      return {
        format,
        seconds: large.seconds,
        megabytes: large.megabytes,
        timeForTenfold: large.seconds / small.seconds,
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function measureScale(onStep) {
  onStep('Displacing a million vertices');
  const { output, megabytes } = measure(here('./mesh-case.js'));
  return { mesh: { ...JSON.parse(output), megabytes }, bakes: measureBakes(onStep) };
}

export function describeScale({ mesh, bakes }) {
  return [
    `Mesh of ${mesh.vertices.toLocaleString('en')} vertices, five octaves, on the CPU: ${mesh.ours.toFixed(0)} ms, or ` +
      `${(mesh.ours / mesh.three).toFixed(2)}× the time of three.js's computeVertexNormals (${mesh.three.toFixed(0)} ms), in ${mesh.megabytes} MB.`,
    ...bakes.map(
      ({ format, seconds, megabytes, timeForTenfold }) =>
        `Bake of 16385² to .${format}: ${seconds.toFixed(1)} s in ${megabytes} MB, ${timeForTenfold.toFixed(1)}× the time of a tenth of the samples.`,
    ),
  ].join('\n');
}
