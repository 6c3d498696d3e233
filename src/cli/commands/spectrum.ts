import type { Command } from 'commander';
import { resolveGrid } from '../../field/grid.js';
import { formatFigure, formatTable } from '../../format.js';
import { wholeOf } from '../../io/bake/source.js';
import { defaultPreset } from '../../recipe/presets.js';
import { measureSpectrum } from '../../verify/spectrum.js';
import { withGpu } from '../dawn.js';
import { printResult } from '../progress.js';
import {
  backendOption,
  loadField,
  RECIPE_HELP,
  withRecipeFlags,
  type Backend,
  type RecipeFlags,
} from '../recipe-argument.js';

async function spectrum(source: string, flags: RecipeFlags & { backend: Backend }): Promise<void> {
  const field = await loadField(source, flags);
  const grid = resolveGrid(field);
  const compute = (device?: GPUDevice): ReturnType<typeof wholeOf> =>
    wholeOf({ field, time: flags.time ?? 0, device, pace: () => Promise.resolve() }, grid.window);
  const { heights } = await (flags.backend === 'gpu' ? withGpu(({ device }) => compute(device)) : compute());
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
    .description('print the stated amplitudes, the share that the gate keeps, and the spectrum measured by FFT')
    .argument('[recipe]', RECIPE_HELP, defaultPreset)
    .addOption(backendOption().default('gpu'))
    .action(spectrum);
}
