import type { FrameTimes } from '../../gpu/frame-timer.js';
import { element, themeColor } from '../page.js';
import type { Resolution } from '../quality.js';

const BARS = 100;

/** Figures that change more often cannot be read. */
const REFRESH_MS = 100;

/** The adapter's name, what is drawn, and a graph of frame times with compute stacked under draw. */
export class Hud {
  readonly #graph = element('graph', HTMLCanvasElement);
  readonly #colors = ['compute', 'draw'].map(themeColor);
  #recent: FrameTimes[] = [];
  #refreshing = false;

  describe(adapter: string, vertices: number, note = ''): void {
    element('note', HTMLElement).textContent = note;
    element('hud', HTMLElement).hidden = false;
    element('hud', HTMLElement).style.visibility = '';
    element('adapter', HTMLElement).textContent = adapter;
    element('vertices', HTMLElement).textContent = vertices.toLocaleString('en');
  }

  /** Its figures go with their device. It keeps its room, so that the picture keeps its size. */
  hide(): void {
    element('hud', HTMLElement).style.visibility = 'hidden';
  }

  /** `standInVertices` are those of the picture, where it shows a smaller scene than the real one. */
  showPicture({ width, height, samples }: Resolution, standInVertices?: number): void {
    element('stand-in', HTMLElement).textContent = standInVertices ? `${standInVertices.toLocaleString('en')} of ` : '';
    element('drawn', HTMLElement).textContent = `${width}×${height} pixels${samples > 1 ? ', antialiased' : ''}`;
    element('progress', HTMLElement).textContent = '';
  }

  /** `done` is the share of the next picture that has been drawn. */
  showProgress(done: number): void {
    element('progress', HTMLElement).textContent = `next ${Math.round(100 * done)}%`;
  }

  add(times: FrameTimes): void {
    this.#recent = [...this.#recent, times].slice(-BARS);
    if (!this.#refreshing) setTimeout(() => this.#refresh(), REFRESH_MS);
    this.#refreshing = true;
  }

  #refresh(): void {
    const times = this.#recent[this.#recent.length - 1];
    this.#refreshing = false;
    for (const half of ['compute', 'draw'] as const) {
      element(half, HTMLElement).textContent = `${half} ${times[half].toFixed(times[half] < 10 ? 2 : 0)} ms`;
    }
    // Drawn in software, so that the graph stays out of the times that it shows.
    const context = this.#graph.getContext('2d', { willReadFrequently: true });
    if (!context) return;
    const { width, height } = this.#graph;
    const scale = height / Math.max(1, ...this.#recent.map(({ compute, draw }) => 1.1 * (compute + draw)));
    context.clearRect(0, 0, width, height);
    this.#recent.forEach(({ compute, draw }, index) => {
      const left = width - ((this.#recent.length - index) * width) / BARS;
      [compute + draw, compute].forEach((top, layer) => {
        context.fillStyle = this.#colors[1 - layer];
        context.fillRect(left, height - top * scale, width / BARS - 1, top * scale);
      });
    });
  }
}
