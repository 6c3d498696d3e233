import type { Command } from 'commander';
import { formatFigure, formatTable } from '../../format.js';
import { meshInfo } from '../../mesh/info.js';
import { loadMesh, MESH_HELP } from '../mesh-argument.js';
import { printResult } from '../progress.js';

async function info(source: string, flags: { json?: boolean }): Promise<void> {
  const result = meshInfo(await loadMesh(source));
  const { partly, fully } = result.shortestWavelength;
  const rows = [
    ['Triangles', String(result.triangles)],
    ['Vertices', `${result.vertices}, after welding`],
    ['Open edges', `${result.openEdges}${result.openEdges === 0 ? ': it is closed' : ''}`],
    ['Area', formatFigure(result.area, 6)],
    ['Size', `${result.size.map((side) => formatFigure(side)).join(' × ')}, diagonal ${formatFigure(result.diagonal)}`],
    [
      'Edge lengths',
      Object.entries(result.edgeLengths)
        .map(([name, length]) => `${name} ${formatFigure(length)}`)
        .join(', '),
    ],
    ['Shortest wavelength', `${formatFigure(fully)} in full, ${formatFigure(partly)} in part`],
  ];
  printResult(flags, result, formatTable(rows));
}

export function addInfo(program: Command): void {
  program
    .command('info')
    .description('describe a mesh, and the wavelengths that it can carry')
    .argument('<mesh>', MESH_HELP)
    .option('--json', 'print the result as JSON')
    .action(info);
}
