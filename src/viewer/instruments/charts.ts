import type uPlot from 'uplot';
import type { Section } from '../../cpu/section.js';
import { formatFigure } from '../../format.js';
import type { Spectrum } from '../../verify/spectrum.js';
import { axis, type Plot } from './plot.js';

export { Plot } from './plot.js';

/** Measured amplitudes below this share of the largest are float32's rounding. */
const FAINTEST = 1e-6;

export function showSection(plot: Plot, { distances, sum, terms }: Section): void {
  const shown = terms.filter(({ heights }) => heights.some((height) => height !== 0));
  const series = shown.map(({ wavelength }, index) => ({
    label: `λ ${formatFigure(wavelength)}`,
    stroke: `hsl(${(200 + 47 * index) % 360} 75% 65% / 0.8)`,
  }));
  plot.show(
    {
      scales: { x: { time: false } },
      axes: [axis('distance along the line'), axis('height')],
      legend: { live: false },
      series: [{}, ...series, { label: 'sum', stroke: '#fff', width: 2 }],
    },
    [distances, ...shown.map(({ heights }) => heights), sum],
  );
}

export function showSpectrum(plot: Plot, { stated, bands, peaks }: Spectrum): void {
  const floor = FAINTEST * Math.max(...[...stated, ...bands].map(({ amplitude }) => amplitude));
  const kept = stated.map(({ wavelength, amplitude, kept }) => ({ wavelength, amplitude: amplitude * kept }));
  const lists = [stated, kept, bands, peaks];
  const points = lists
    .flatMap((list, owner) => list.map((point) => ({ ...point, owner })))
    .sort((a, b) => a.wavelength - b.wavelength);
  const dots = (label: string, stroke: string, size: number, fill: string): uPlot.Series => ({
    label,
    stroke,
    paths: () => null,
    points: { show: true, size, fill },
  });
  plot.show(
    {
      scales: { x: { time: false, distr: 3 }, y: { distr: 3 } },
      axes: [axis('wavelength'), axis('amplitude')],
      legend: { live: false },
      series: [
        {},
        dots('stated', '#fff', 10, 'transparent'),
        dots('kept by the gate', '#ffb454', 6, '#ffb454'),
        { label: 'measured by FFT', stroke: '#6cb6ff', width: 2, spanGaps: true, points: { show: false } },
        dots('measured peaks', '#7ee787', 4, '#7ee787'),
      ],
    },
    [
      points.map(({ wavelength }) => wavelength),
      ...lists.map((_, list) =>
        points.map(({ amplitude, owner }) => (owner === list && amplitude > floor ? amplitude : null)),
      ),
    ],
  );
}
