import type { Command } from 'commander';
import { resolveGrid, type Grid, type GridWindow } from '../../field/grid.js';
import { formatFigure, formatTable } from '../../format.js';
import { compute } from '../../io/bake/compute.js';
import { defaultPreset } from '../../recipe/presets.js';
import { measureSpectrum } from '../../verify/spectrum.js';
import { backendOption, withRecipeFlags, type RecipeFlags } from '../common-flags.js';
import { onBackend, type Backend } from '../dawn.js';
import { printResult } from '../progress.js';
import { loadField, RECIPE_HELP } from '../recipe-argument.js';

/** No more than this many vertices each way are measured, so no more are computed. */
const LARGEST_SIDE = 1024;

function middleOf(grid: Grid): GridWindow {
  const [columns, rows] = [grid.columns, grid.rows].map((side) => Math.min(side, LARGEST_SIDE));
  return { column: (grid.columns - columns) >> 1, row: (grid.rows - rows) >> 1, columns, rows };
}

async function spectrum(source: string, flags: RecipeFlags & { backend: Backend }): Promise<void> {
  const field = await loadField(source, flags);
  const grid = resolveGrid(field, { window: middleOf(resolveGrid(field)) });
  const { heights } = await onBackend(flags.backend, (device) =>
    compute({ field, time: flags.time ?? 0, device, pace: () => Promise.resolve() }, grid.window, false),
  );
  const result = measureSpectrum(field, grid, heights);
  const figures = ({ wavelength, amplitude }: { wavelength: number; amplitude: number }): string[] => [
    formatFigure(wavelength),
    formatFigure(amplitude),
  ];
  const sections = [
    `Stated\n${formatTable([['Wavelength', 'Amplitude', 'Kept'], ...result.stated.map((term) => [...figures(term), `${(100 * term.kept).toFixed(0)}%`])])}`,
    `Measured over ${result.side}² vertices, in half-octave bands\n${formatTable([['Wavelength', 'Amplitude'], ...result.bands.map(figures)])}`,
  ];
  if (result.peaks.length > 0) {
    sections.push(
      `Peaks\n${formatTable([['Wavelength', 'Amplitude', 'Frequency'], ...result.peaks.map((peak) => [...figures(peak), peak.frequency.map((each) => formatFigure(each)).join(', ')])])}`,
    );
  }
  printResult(flags, result, sections.join('\n\n'));
}

export function addSpectrum(program: Command): void {
  withRecipeFlags(program.command('spectrum'))
    .description('show how tall the features of each size are: as the recipe states, and as measured on its grid')
    .argument('[recipe]', RECIPE_HELP, defaultPreset)
    .addOption(backendOption())
    .action(spectrum);
}
