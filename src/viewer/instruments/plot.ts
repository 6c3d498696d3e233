import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { formatFigure } from '../../format.js';
import { element, themeColor } from '../page.js';

/** An arrow key moves the cursor by this share of the chart, and with Shift by a pixel. */
const KEY_STEP = 1 / 50;

/** Where a chart's legend has no value to show. */
export const NO_VALUE = '–';

/** `size` is the room for the figures, in pixels. */
export function axis(label: string, size: number): uPlot.Axis {
  const line = { stroke: '#ffffff14', width: 1 };
  const font = '11px system-ui';
  const values = (_: uPlot, ticks: (number | null)[]): string[] =>
    ticks.map((tick) => (tick === null ? '' : formatFigure(tick, 6)));
  const ticks = { ...line, size: 3 };
  return {
    label,
    labelSize: 15,
    labelFont: font,
    font,
    size,
    gap: 3,
    stroke: themeColor('dim'),
    grid: line,
    ticks,
    values,
  };
}

/**
 * A chart that fills its container, with the values under the cursor in a legend of its own. A mouse, a finger or the
 * arrow keys move the cursor. It is built again only when its series change.
 */
export class Plot {
  readonly #container = element('plot', HTMLElement);
  readonly #legend = element('legend', HTMLElement);
  #chart: uPlot | undefined;
  #labels = '';

  constructor() {
    const container = this.#container;
    new ResizeObserver(() => container.clientWidth > 0 && this.#chart?.setSize(this.#size)).observe(container);
    for (const type of ['pointerdown', 'pointermove'] as const)
      container.addEventListener(type, (event) => event.pointerType === 'touch' && this.#touch(event));
    container.addEventListener('keydown', (event) => this.#press(event));
  }

  show(options: Omit<uPlot.Options, 'width' | 'height'>, data: (number | null)[][]): void {
    const labels = JSON.stringify(options.series.map(({ label }) => label));
    if (this.#chart && labels === this.#labels) return this.#update(this.#chart, data as uPlot.AlignedData);
    this.clear();
    const legend: uPlot.Legend = { mount: (_, table) => this.#legend.append(table) };
    const padding: uPlot.Padding = [8, 14, 0, 0];
    this.#chart = new uPlot({ ...this.#size, legend, padding, ...options }, data as uPlot.AlignedData, this.#container);
    this.#labels = labels;
  }

  clear(): void {
    this.#chart?.destroy();
    this.#chart = undefined;
  }

  get #size(): { width: number; height: number } {
    return { width: this.#container.clientWidth, height: this.#container.clientHeight };
  }

  /** A zoom lasts while the data span the same stretch, as they do when only time runs. */
  #update(chart: uPlot, data: uPlot.AlignedData): void {
    const spanOf = ([xs]: uPlot.AlignedData): string => [xs[0], xs[xs.length - 1]].join();
    const sameSpan = spanOf(chart.data) === spanOf(data);
    chart.setData(data, !sameSpan);
    if (sameSpan) chart.redraw();
  }

  #moveCursor(chart: uPlot, left: number): void {
    const { clientWidth, clientHeight } = chart.over;
    chart.setCursor({ left: Math.min(clientWidth, Math.max(0, left)), top: clientHeight / 2 });
  }

  #touch({ clientX }: PointerEvent): void {
    if (this.#chart) this.#moveCursor(this.#chart, clientX - this.#chart.over.getBoundingClientRect().left);
  }

  #press(event: KeyboardEvent): void {
    const chart = this.#chart;
    const direction = Number(event.key === 'ArrowRight') - Number(event.key === 'ArrowLeft');
    if (!chart || direction === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const { left = -1 } = chart.cursor;
    const step = event.shiftKey ? 1 : KEY_STEP * chart.over.clientWidth;
    this.#moveCursor(chart, left < 0 ? 0 : left + direction * step);
  }
}
