// The largest mesh that a bake may write, in each format, and meshes of very many materials. It needs 5 GB of free disk.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { measure } from './measure.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const BAKE = [CLI, 'bake', 'octaves', '--size', '4097'];
const CASES = [['glb'], ['glb', '--detail', '2'], ['obj'], ['ply'], ['stl']];
const MATERIALS = [2000, 20_000];

/** The seconds from a Ctrl-C, sent once the file has begun to grow, to the command's end. */
async function measureStop(folder, args) {
  const child = spawn(process.execPath, args, { stdio: 'ignore' });
  const closed = once(child, 'close');
  const hasGrown = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size > 1e7;
  while (child.exitCode === null && !readdirSync(folder).some(hasGrown)) await setTimeout(20);
  const start = performance.now();
  child.kill('SIGINT');
  await closed;
  if (readdirSync(folder).length > 0) throw new Error(`Ctrl-C left ${readdirSync(folder)}.`);
  return (performance.now() - start) / 1000;
}

async function measureBake(folder, [format, ...flags]) {
  const file = join(folder, `out.${format}`);
  const args = [...BAKE, ...flags, '-o', file];
  const { seconds, megabytes } = measure(...args);
  const fileMegabytes = Math.round(statSync(file).size / 1e6);
  rmSync(file);
  const name = [`.${format}`, ...flags].join(' ');
  return { name, seconds, megabytes, fileMegabytes, stopSeconds: await measureStop(folder, args) };
}

/** A strip of triangles with a material each goes from OBJ to GLB, and back. */
function measureMaterials(folder, count) {
  const lines = (length, line) => Array.from({ length }, (_, index) => line(index)).join('\n');
  const vertices = lines(count + 2, (index) => `v ${index >> 1} 0 ${index % 2}`);
  const faces = lines(
    count,
    (index) => `usemtl m${index}\nf ${index + 1} ${index + 2 + (index % 2)} ${index + 3 - (index % 2)}`,
  );
  const [obj, glb, back] = ['in.obj', 'out.glb', 'back.obj'].map((name) => join(folder, name));
  writeFileSync(obj, `mtllib in.mtl\n${vertices}\n${faces}`);
  writeFileSync(
    join(folder, 'in.mtl'),
    lines(count, (index) => `newmtl m${index}\nKd ${index / count} 0 0`),
  );
  const relief = ['--wavelengths', '10', '--amplitudes', '1'];
  const convert = (from, to) => measure(CLI, 'displace', from, ...relief, '-o', to).seconds;
  return { count, toGlbSeconds: convert(obj, glb), toObjSeconds: convert(glb, back) };
}

export async function measureMeshExports(onStep) {
  const folder = mkdtempSync(join(tmpdir(), 'terrawave-bench-'));
  try {
    const bakes = [];
    for (const each of CASES) {
      onStep(`Baking a mesh of 4097² to .${each.join(' ')}`);
      bakes.push(await measureBake(folder, each));
    }
    onStep('Displacing meshes of many materials');
    return { bakes, materials: MATERIALS.map((count) => measureMaterials(folder, count)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function describeMeshExports({ bakes, materials }) {
  return [
    ...bakes.map(
      ({ name, seconds, megabytes, fileMegabytes, stopSeconds }) =>
        `Mesh of 4097² to ${name}: ${seconds.toFixed(1)} s in ${megabytes} MB, for a file of ${fileMegabytes} MB. Ctrl-C stops it in ${stopSeconds.toFixed(2)} s.`,
    ),
    ...materials.map(
      ({ count, toGlbSeconds, toObjSeconds }) =>
        `${count} materials: ${toGlbSeconds.toFixed(1)} s from OBJ to GLB, and ${toObjSeconds.toFixed(1)} s back.`,
    ),
  ].join('\n');
}
