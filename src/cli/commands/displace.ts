import type { Command } from 'commander';
import { formatFigure, formatTable } from '../../format.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuMesh } from '../../gpu/mesh/gpu-mesh.js';
import { fixedOriginOf, meshOutputs, streamMesh } from '../../io/mesh/formats.js';
import { CENTER_IT } from '../../io/mesh/losses.js';
import type { Model } from '../../io/mesh/model.js';
import { boxOf } from '../../mesh/mesh.js';
import { displaceSurface, finished, relieved } from '../../mesh/prepare.js';
import { reportOn } from '../../mesh/repair/report.js';
import { carriedShares } from '../../mesh/shares.js';
import { backendOption, withMomentFlags, withSeedFlag, type RecipeFlags } from '../common-flags.js';
import { onBackend, type Backend } from '../dawn.js';
import { MESH_HELP } from '../mesh-argument.js';
import { checkOutput, writeWhole } from '../output-files.js';
import { printNote, printResult, showStep } from '../progress.js';
import { prepareMesh, withReliefFlags, type Prepared, type ReliefFlags } from '../relief.js';
import { adviseEdge } from '../target-edge.js';

interface DisplaceFlags extends ReliefFlags, Pick<RecipeFlags, 'time' | 'json'> {
  output: string;
  backend: Backend;
  recenter?: boolean;
}

async function displaceOn(device: GPUDevice | undefined, prepared: Prepared, time?: number): Promise<Model> {
  const { model, field, sourceEdge, weights } = prepared;
  if (!device) return displaceSurface(prepared, field, time);
  const mesh = await createGpuMesh(device, model, field, { weld: true, sourceEdge, weights });
  submit(device, (encoder) => mesh.encode(encoder, { time }));
  return { ...model, positions: (await mesh.read()).positions };
}

/** Moves a model by minus `origin`. */
function measuredFrom(origin: readonly number[], model: Model): Model {
  return { ...model, positions: Float64Array.from(model.positions, (value, at) => value - origin[at % 3]) };
}

async function displace(source: string, flags: DisplaceFlags): Promise<void> {
  const { output, time, backend } = flags;
  await checkOutput(output, meshOutputs);
  const prepared = await prepareMesh(source, flags, backend === 'gpu');
  const { read, model, field, sourceEdge } = prepared;
  const groundTriangles = model.indices.length / 3;
  showStep(`Displacing ${groundTriangles.toLocaleString('en')} triangles`);
  const rough = await onBackend(backend, (device) => displaceOn(device, prepared, time));
  showStep('Checking');
  const origin = flags.recenter ? boxOf(read.positions).center : undefined;
  const result = relieved(prepared, rough, origin ?? fixedOriginOf(output));
  const [report, displaced, { boulders }] = [reportOn(read, result, '--repair'), finished(result), result];
  const triangles = displaced.indices.length / 3;
  showStep('Writing');
  const { files, warnings } = await streamMesh(origin ? measuredFrom(origin, displaced) : displaced, output);
  await writeWhole(files.map(({ name, chunks }) => ({ path: name, chunks, mayReplace: source })));
  for (const warning of report.warnings) printNote(`${source}: ${warning}`);
  for (const warning of warnings) printNote(`${output}: ${warning.replace(CENTER_IT, 'Centre it with --recenter')}`);

  const shares = carriedShares(model, field, sourceEdge);
  const advice = adviseEdge(read, groundTriangles, shares, flags, backend === 'gpu');
  const stated = shares.octaves.map(({ wavelength, amplitude, carried, inSource }) => ({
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
    ...(advice ? [advice.text] : []),
    ...report.done,
    ...(boulders
      ? [`Strewed ${boulders.faces.length.toLocaleString('en')} boulders, each a closed shape sunk in the ground.`]
      : []),
    ...(origin ? [`Centred it: add ${origin.join(', ')} to put it back.`] : []),
    `Wrote ${files.map(({ name }) => name).join(', ')}: ${triangles.toLocaleString('en')} triangles`,
  ];
  printResult(
    flags,
    {
      files: files.map(({ name }) => ({ file: name })),
      triangles,
      ...(boulders && { boulders: boulders.faces.length }),
      ...report.counts,
      backend,
      stated,
      suggestedTargetEdge: advice?.targetEdge ?? null,
      ...(origin && { origin }),
    },
    lines.join('\n'),
  );
}

export function addDisplace(program: Command): void {
  const command = program
    .command('displace')
    .description('add bumps of stated sizes to a mesh, without cracking it')
    .argument('<mesh>', MESH_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${meshOutputs.join(', .')}`);
  withMomentFlags(withSeedFlag(withReliefFlags(command)))
    .option('--recenter', "move the mesh's middle to the origin, where an STL is most precise")
    .addOption(backendOption())
    .action(displace);
}
