import type { Command } from 'commander';
import { InputError } from '../../errors.js';
import { formatFigure, formatTable } from '../../format.js';
import { isHeightmapName } from '../../io/heightmap/formats.js';
import { epsgOf } from '../../io/heightmap/geo-keys.js';
import { pointAt } from '../../io/heightmap/locate.js';
import { listed, quoted } from '../../io/mesh/names.js';
import { meshInfo } from '../../mesh/info.js';
import { meshFaults } from '../../mesh/repair/faults.js';
import { placementOf } from '../../recipe/layers/heightmap.js';
import {
  firstGiven,
  HEIGHTMAP_HELP,
  layerKeysOf,
  loadHeightmap,
  withScaleFlags,
  type HeightmapFlags,
} from '../heightmap-argument.js';
import { isMeshArgument, loadMesh, MESH_HELP } from '../mesh-argument.js';
import { printResult, showStep } from '../progress.js';

type InfoFlags = HeightmapFlags & { json?: boolean };

async function describeHeightmap(path: string, flags: InfoFlags): Promise<void> {
  const { map } = await loadHeightmap(path, flags);
  const { columns, rows, voids, notes, place } = map;
  const { spacing, range, assumed } = placementOf(layerKeysOf(flags), map);
  const inLevels = assumed.includes('range');
  const heightOf = (sample: number): number => {
    if (inLevels) return sample * (map.levels?.top ?? 1);
    const [low, high] = map.plain ? [0, 1] : [map.min, map.max];
    return flags.sourceRange ? range[0] + ((sample - low) / (high - low || 1)) * (range[1] - range[0]) : sample;
  };
  const [min, max] = [map.min, map.max].map((sample) => (inLevels ? Math.round(heightOf(sample)) : heightOf(sample)));
  const mean = heightOf(map.samples.reduce((sum, sample) => sum + sample, 0) / map.samples.length);
  const extent = [(columns - 1) * spacing[0], (rows - 1) * spacing[1]];
  const middle = place ? pointAt(place, (columns - 1) / 2, (rows - 1) / 2) : null;
  const epsg = (place && epsgOf(place.geoKeys)) ?? null;
  const figures = (values: readonly number[], joint: string): string =>
    values.map((value) => formatFigure(value, 7)).join(joint);
  const table = [
    ['Samples', `${columns} × ${rows}`],
    ['Cells', `${figures(spacing, ' × ')}${assumed.includes('extent') ? ', assumed: set --source-extent' : ''}`],
    ['Size', figures(extent, ' × ')],
    [inLevels ? 'Levels' : 'Heights', `${figures([min, max], ' to ')}, mean ${formatFigure(mean, 7)}`],
    ...(inLevels ? [['Black to white', `${figures(range, ' to ')}, assumed: set --source-range`]] : []),
    ['Voids', String(voids)],
    ['Middle', middle ? `${figures(middle, ', ')}${epsg ? ` in EPSG:${epsg}` : ''}` : 'The file gives no place'],
  ];
  const result = { columns, rows, spacing, extent, min, max, mean, range, voids, assumed, middle, epsg, notes };
  printResult(flags, result, formatTable(table));
}

async function describeMesh(source: string, flags: InfoFlags): Promise<void> {
  const stray = firstGiven(withScaleFlags, flags);
  if (stray) throw new InputError(`${stray} applies to a height map, and ${source} is none. Leave it out.`);
  if (!isMeshArgument(source))
    throw new InputError(`${source} is not named as a height map or a mesh. Give ${HEIGHTMAP_HELP}, or ${MESH_HELP}.`);
  const model = await loadMesh(source);
  showStep('Checking');
  const { unit, parts, materials = [] } = model;
  const result = {
    ...meshInfo(model),
    ...meshFaults(model),
    unit: unit ?? null,
    parts: parts?.map(({ name, triangles }) => ({ name, triangles })) ?? [],
    materials: materials.map(({ name }) => name),
  };
  const mendable = (count: number): string => `${count}${count > 0 ? ': see displace --repair' : ''}`;
  const { partly, fully } = result.shortestWavelength;
  const rows = [
    ['Triangles', String(result.triangles)],
    ['Vertices', `${result.vertices}, after welding`],
    ['Open edges', `${result.openEdges}${result.openEdges === 0 ? ': it is closed' : ''}`],
    ['T-junctions', mendable(result.tJunctions)],
    ['Reversed facets', mendable(result.reversedFacets)],
    ['Non-manifold edges', mendable(result.nonManifoldEdges)],
    ['Crossing triangles', String(result.crossingTriangles)],
    ...(unit ? [['Unit', unit]] : []),
    ...(parts
      ? [
          [
            'Parts',
            [parts.length, listed(parts.flatMap(({ name }) => (name ? quoted(name) : [])))].filter(Boolean).join(': '),
          ],
        ]
      : []),
    ...(materials.length > 0 ? [['Materials', listed(result.materials.map(quoted))]] : []),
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
  withScaleFlags(program.command('info'))
    .description('describe a height map, or a mesh with its faults and the finest relief that it can hold')
    .argument('<heightmap|mesh>', `${HEIGHTMAP_HELP}, ${MESH_HELP}`)
    .option('--json', 'print the result as JSON')
    .action((source: string, flags: InfoFlags) =>
      (isHeightmapName(source) ? describeHeightmap : describeMesh)(source, flags),
    );
}
