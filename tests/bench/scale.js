// The figures of `npm run bench` that need Node: the CPU beside its peers, and large bakes. Each case runs in a
// process of its own, so that its peak memory is its own.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure } from './measure.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export function measureBakes(onStep) {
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

/** Each case's work and peer. The files in cpu/ say exactly what each side computes. */
const CONTESTS = {
  value: ['Eight octaves of value noise at 1024²', 'fastnoise-lite'],
  perlin2002: ['Eight octaves of perlin2002 at 1024²', "three.js's ImprovedNoise"],
  alpineHeights: ['The heights of alpine at 1024²', 'fastnoise-lite'],
  alpine: ['alpine at 1024² as a mesh', "three.js's TerrainGenerator"],
  mesh: ['Five octaves on a million vertices', "three.js's computeVertexNormals"],
  erosion: ['1024² cells of erosion', "three.js's TerrainGenerator with its erosion"],
  pointsAlpine: ['20,000 heights and normals on alpine', 'a loop over sampleHeight and sampleNormal'],
  pointsEroded: ['20,000 heights and normals on mountains', 'a loop over sampleHeight and sampleNormal'],
  pointsPlain: ['20,000 heights and normals on octaves', 'a loop over sampleHeight and sampleNormal'],
  repairPart: ['A block, cut into a million triangles', 'their displacement'],
  repairFine: ['A block that came as a million triangles', 'their displacement'],
  repairThin: ['A plate that is all thin wall, cut into a million triangles', 'their displacement'],
  scatterAlpine: ['A million objects on alpine', 'its heights at 2048²'],
  scatterEroded: ['A million objects on mountains', 'its heights at 2048²'],
  stamps: ['alpine at 1024² with 200 placed stamps', 'alpine alone'],
};

export function measureContests(names, { rounds = 9, onStep }) {
  return names.map((name) => {
    onStep(CONTESTS[name].join(', beside '));
    const { output, megabytes } = measure(here('./cpu/run-case.js'), name, String(rounds));
    return { name, ...JSON.parse(output), megabytes };
  });
}

export function describeContest({ name, ours, peer, octaves, megabytes }) {
  const [work, peerName] = CONTESTS[name];
  return (
    `${work}, on the CPU: ${ours.toFixed(1)} ms, or ${(peer / ours).toFixed(2)}× the speed of ${peerName}` +
    `${octaves ? ` with ${octaves} octaves` : ''} (${peer.toFixed(0)} ms), in ${megabytes} MB for both.`
  );
}

export function describeStamps({ ours, peer }) {
  return `${CONTESTS.stamps[0]}, on the CPU: ${ours.toFixed(1)} ms, or ${(ours / peer).toFixed(2)}× the time without (${peer.toFixed(1)} ms).`;
}

export function describeScatter({ name, ours, peer }) {
  const [work, peerName] = CONTESTS[name];
  return `${work}, on the CPU: ${ours.toFixed(0)} ms, or ${(ours / peer).toFixed(2)}× the time of ${peerName} (${peer.toFixed(0)} ms).`;
}

export function describeRepair({ name, ours, peer, megabytes }) {
  return `${CONTESTS[name][0]}: repaired and checked in ${ours.toFixed(0)} ms, or ${(ours / peer).toFixed(2)}× the time of their displacement (${peer.toFixed(0)} ms), in ${megabytes} MB for both.`;
}

export function describeBake({ format, seconds, megabytes, timeForTenfold }) {
  return `Bake of 16385² to .${format}: ${seconds.toFixed(1)} s in ${megabytes} MB, ${timeForTenfold.toFixed(1)}× the time of a tenth of the samples.`;
}
