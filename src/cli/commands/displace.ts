import { basename, dirname, join } from 'node:path';
import type { Command } from 'commander';
import { formatFigure, formatTable } from '../../format.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuMesh } from '../../gpu/mesh/gpu-mesh.js';
import { meshOutputs, writeMesh } from '../../io/mesh/formats.js';
import type { Model } from '../../io/mesh/model.js';
import { displaceField } from '../../mesh/displace.js';
import { checkMesh } from '../../mesh/mesh.js';
import { DEFAULT_MAX_FACES } from '../../mesh/subdivide.js';
import { areaOf, carriedShares, facesForEdge } from '../../mesh/survey.js';
import { withGpu } from '../dawn.js';
import { checkOutput, writeWhole } from '../files.js';
import { MESH_HELP, prepareMesh, withReliefFlags, type Prepared, type ReliefFlags } from '../mesh-argument.js';
import { printResult } from '../progress.js';
import { backendOption, withMomentFlags, withSeedFlag, type Backend, type RecipeFlags } from '../recipe-argument.js';

type DisplaceFlags = ReliefFlags & Pick<RecipeFlags, 'time' | 'json'> & { output: string; backend: Backend };

function displaceOnGpu({ model, field, sourceEdge }: Prepared, time?: number): Promise<Model> {
  return withGpu(async ({ device }) => {
    const mesh = await createGpuMesh(device, model, field, { weld: true, sourceEdge });
    submit(device, (encoder) => mesh.encode(encoder, { time }));
    return { ...model, positions: (await mesh.read()).positions };
  });
}

function advice(model: Model, targetEdge: number): string {
  const faces = facesForEdge(areaOf(checkMesh(model)), targetEdge);
  const cap = faces > DEFAULT_MAX_FACES / 1.2 ? ', which may need a higher --max-faces' : '';
  return `The mesh is too coarse for some octaves. --target-edge ${targetEdge} would keep them all, with about ${faces.toLocaleString('en')} triangles${cap}.`;
}

async function displace(source: string, flags: DisplaceFlags): Promise<void> {
  const { output, time } = flags;
  await checkOutput(output, meshOutputs);
  const prepared = await prepareMesh(source, flags);
  const { model, field, sourceEdge } = prepared;
  const displaced =
    flags.backend === 'gpu'
      ? await displaceOnGpu(prepared, time)
      : displaceField(model, field, { weld: true, sourceEdge, time });
  const files = (await writeMesh(displaced, basename(output))).map(({ name, bytes }) => ({
    path: join(dirname(output), name),
    chunks: [bytes],
  }));
  await writeWhole(files);

  const { octaves, targetEdge } = carriedShares(model, field);
  const triangles = model.indices.length / 3;
  const rows = octaves.map(({ wavelength, amplitude, carried }) => [
    formatFigure(wavelength),
    formatFigure(amplitude),
    `${(100 * carried).toFixed(1)}%`,
  ]);
  const lines = [
    formatTable([['Wavelength', 'Amplitude', 'Carried'], ...rows]),
    ...(targetEdge ? [advice(model, targetEdge)] : []),
    `Wrote ${files.map(({ path }) => path).join(', ')}: ${triangles.toLocaleString('en')} triangles`,
  ];
  printResult(
    flags,
    { files: files.map(({ path }) => path), triangles, octaves, suggestedTargetEdge: targetEdge ?? null },
    lines.join('\n'),
  );
}

export function addDisplace(program: Command): void {
  const command = program
    .command('displace')
    .description('give a mesh relief of stated sizes, with no aliasing and no cracks')
    .argument('<mesh>', MESH_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${meshOutputs.join(', .')}`);
  withMomentFlags(withSeedFlag(withReliefFlags(command)))
    .addOption(backendOption())
    .action(displace);
}
