import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatFigure } from '../../format.js';

const HEIGHT = 220;

export function axis(label: string): uPlot.Axis {
  const line = { stroke: '#ffffff18', width: 1 };
  const values = (_: uPlot, ticks: (number | null)[]): string[] =>
    ticks.map((tick) => (tick === null ? '' : formatFigure(tick, 4)));
  return {
    label,
    labelSize: 16,
    labelFont: '11px system-ui',
    font: '11px system-ui',
    stroke: '#97a4ba',
    grid: line,
    ticks: line,
    values,
  };
}

/** A chart that is built again only when its series or its width change. */
export class Plot {
  readonly #container: HTMLElement;
  #chart: uPlot | undefined;
  #shape = '';

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  show(options: Omit<uPlot.Options, 'width' | 'height'>, data: (number | null)[][]): void {
    const width = this.#container.clientWidth;
    const shape = JSON.stringify([width, options.series.map(({ label }) => label)]);
    if (shape === this.#shape) return this.#chart?.setData(data as uPlot.AlignedData);
    this.#chart?.destroy();
    this.#chart = new uPlot({ width, height: HEIGHT, ...options }, data as uPlot.AlignedData, this.#container);
    this.#shape = shape;
  }
}
