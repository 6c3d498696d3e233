import type uPlot from 'uplot';
import { formatFigure } from '../../format.js';
import type { Spectrum } from '../../verify/spectrum.js';
import { themeColor } from '../page.js';
import { axis, NO_VALUE, type Plot } from './plot.js';

/** Measured amplitudes below this share of the largest are float32's rounding. */
const FAINTEST = 1e-6;

/** The series have their points at different wavelengths, so the cursor picks the nearest point of each. */
function nearestPoint(chart: uPlot, series: number, nearest: number, wavelength: number): number {
  const distanceOf = (at: number): number =>
    chart.data[series][at] === null ? Infinity : Math.abs(Math.log(chart.data[0][at] / wavelength));
  return Array.from(chart.data[0], (_, at) => at).reduce(
    (best, at) => (distanceOf(at) < distanceOf(best) ? at : best),
    nearest,
  );
}

function value(chart: uPlot, amplitude: number | null, _: number, at: number | null): string {
  return amplitude === null || at === null
    ? NO_VALUE
    : `${formatFigure(amplitude)} at λ ${formatFigure(chart.data[0][at])}`;
}

function dots(label: string, stroke: string, size: number, fill = stroke): uPlot.Series {
  return { label, stroke, value, paths: () => null, points: { show: true, size, fill } };
}

export function showSpectrum(plot: Plot, { stated, bands, peaks }: Spectrum): void {
  const floor = FAINTEST * Math.max(...[...stated, ...bands].map(({ amplitude }) => amplitude));
  const kept = stated.map(({ wavelength, amplitude, kept }) => ({ wavelength, amplitude: amplitude * kept }));
  const lists = [stated, kept, bands, peaks];
  const points = lists
    .flatMap((list, owner) => list.map((point) => ({ ...point, owner })))
    .sort((a, b) => a.wavelength - b.wavelength);
  const line = { stroke: themeColor('accent'), width: 2, spanGaps: true, points: { show: false } };
  plot.show(
    {
      scales: { x: { time: false, distr: 3 }, y: { distr: 3 } },
      axes: [axis('wavelength', 20), axis('amplitude', 46)],
      cursor: { y: false, dataIdx: nearestPoint },
      series: [
        {
          label: 'wavelength',
          value: (_, figure: number | null) => (figure === null ? NO_VALUE : formatFigure(figure)),
        },
        dots('stated', '#fff', 10, 'transparent'),
        dots('kept by the gate', themeColor('warning'), 6),
        { label: 'measured by FFT', value, ...line },
        dots('measured peaks', themeColor('good'), 4),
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
