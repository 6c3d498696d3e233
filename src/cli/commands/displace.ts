import type { Command } from 'commander';
import { formatFigure, formatTable } from '../../format.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuMesh } from '../../gpu/mesh/gpu-mesh.js';
import { meshOutputs, writeMesh } from '../../io/mesh/formats.js';
import type { Model } from '../../io/mesh/model.js';
import { displaceField } from '../../mesh/displace.js';
import { checkMesh } from '../../mesh/mesh.js';
import { DEFAULT_MAX_FACES } from '../../mesh/subdivide.js';
import { areaOf, carriedShares, facesForEdge } from '../../mesh/info.js';
import { onBackend, type Backend } from '../dawn.js';
import { checkOutput, writeWhole } from '../files.js';
import { MESH_HELP } from '../mesh-argument.js';
import { printResult, showStep } from '../progress.js';
import { backendOption, withMomentFlags, withSeedFlag, type RecipeFlags } from '../recipe-argument.js';
import { prepareMesh, withReliefFlags, type Prepared, type ReliefFlags } from '../relief.js';

type DisplaceFlags = ReliefFlags & Pick<RecipeFlags, 'time' | 'json'> & { output: string; backend: Backend };

async function displaceOn(
  device: GPUDevice | undefined,
  { model, field, sourceEdge }: Prepared,
  time?: number,
): Promise<Model> {
  if (!device) return displaceField(model, field, { weld: true, sourceEdge, time });
  const mesh = await createGpuMesh(device, model, field, { weld: true, sourceEdge });
  submit(device, (encoder) => mesh.encode(encoder, { time }));
  return { ...model, positions: (await mesh.read()).positions };
}

function advice(model: Model, targetEdge: number): string {
  const faces = facesForEdge(areaOf(checkMesh(model)), targetEdge);
  const cap = faces > DEFAULT_MAX_FACES / 1.2 ? ', which may need a higher --max-faces' : '';
  return `The mesh is too coarse for some octaves. --target-edge ${targetEdge} would keep them all, with about ${faces.toLocaleString('en')} triangles${cap}.`;
}

async function displace(source: string, flags: DisplaceFlags): Promise<void> {
  const { output, time, backend } = flags;
  await checkOutput(output, meshOutputs);
  const prepared = await prepareMesh(source, flags);
  const { model, field, sourceEdge } = prepared;
  const triangles = model.indices.length / 3;
  showStep(`Displacing ${triangles.toLocaleString('en')} triangles`);
  const displaced = await onBackend(backend, (device) => displaceOn(device, prepared, time));
  showStep('Writing');
  const files = await writeMesh(displaced, output);
  await writeWhole(files.map(({ name, bytes }) => ({ path: name, chunks: [bytes] })));

  const { octaves, targetEdge } = carriedShares(model, field, sourceEdge);
  const stated = octaves.map(({ wavelength, amplitude, carried, inSource }) => ({
    wavelength,
    amplitude,
    kept: carried,
    ...(sourceEdge && { inSource }),
  }));
  const rows = stated.map(({ wavelength, amplitude, kept, inSource }) => [
    formatFigure(wavelength),
    formatFigure(amplitude),
    ...[kept, inSource].flatMap((share) => (share === undefined ? [] : `${(100 * share).toFixed(1)}%`)),
  ]);
  const lines = [
    formatTable([['Wavelength', 'Amplitude', 'Kept', ...(sourceEdge ? ['In the source'] : [])], ...rows]),
    ...(targetEdge ? [advice(model, targetEdge)] : []),
    `Wrote ${files.map(({ name }) => name).join(', ')}: ${triangles.toLocaleString('en')} triangles`,
  ];
  printResult(
    flags,
    {
      files: files.map(({ name }) => ({ file: name })),
      triangles,
      backend,
      stated,
      suggestedTargetEdge: targetEdge ?? null,
    },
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
