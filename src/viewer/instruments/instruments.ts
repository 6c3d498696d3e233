import { sectionOf, type Line } from '../../cpu/section.js';
import { messageOf } from '../../errors.js';
import { isAnimated } from '../../field/field.js';
import { columnX, resolveGrid, rowZ, type Grid } from '../../field/grid.js';
import { GridScene } from '../../render/grid/scene.js';
import type { App } from '../app.js';
import { drawFlatMap, type MapStyle } from '../flat-map.js';
import { element, say } from '../page.js';
import { runTask } from '../tasks.js';
import type { Plot } from './charts.js';

export const instrumentNames = ['none', 'section', 'map', 'spectrum'] as const;

const [MAP_SIDE, INSET_SIDE, SECTION_POINTS] = [384, 128, 240];

/** An instrument rests this many times as long as it worked, so that the picture keeps most of the time. */
const REST = 3;
const SHORTEST_REST_MS = 50;

/** Shows one instrument at a time, and keeps it up to date. */
export class Instruments {
  readonly settings = { instrument: 'none' as (typeof instrumentNames)[number], mapStyle: 'shaded' as MapStyle };
  readonly #app: App;
  readonly #map = element('map', HTMLCanvasElement);
  /** The section's line, in shares of the grid's width and depth. */
  #line: Line = { from: [0, 0.5], to: [1, 0.5] };
  #plot: Plot | undefined;
  #shown: unknown[] = [];

  constructor(app: App) {
    this.#app = app;
    const shareAt = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
      offsetX / this.#map.clientWidth,
      offsetY / this.#map.clientHeight,
    ];
    let from: [number, number] = [0, 0];
    this.#map.addEventListener('pointerdown', (event) => (from = shareAt(event)));
    this.#map.addEventListener('pointermove', (event) => {
      if (event.buttons !== 0 && shareAt(event).join() !== from.join()) this.#line = { from, to: shareAt(event) };
    });
    void this.#run();
  }

  async #run(): Promise<never> {
    for (;;) {
      const start = performance.now();
      await this.#update().catch((error: unknown) => say('task', messageOf(error)));
      await new Promise((resolve) =>
        setTimeout(resolve, Math.max(SHORTEST_REST_MS, REST * (performance.now() - start))),
      );
    }
  }

  async #update(): Promise<void> {
    const { editor, view, scene } = this.#app;
    const { field, mesh, flying } = editor.state;
    const { mapStyle } = this.settings;
    const instrument = mesh || flying ? 'none' : this.settings.instrument;
    const computed = scene instanceof GridScene ? scene.grid : undefined;
    const state = [
      instrument,
      mapStyle,
      field,
      this.#line,
      isAnimated(field) && view.time,
      computed?.contents,
      innerWidth,
    ];
    if (state.every((each, index) => each === this.#shown[index])) return;
    this.#shown = state;
    element('instrument', HTMLElement).dataset.kind = instrument;
    if (instrument === 'none') return;
    if (instrument === 'map') return void drawFlatMap(this.#map, field, view.time, mapStyle, MAP_SIDE);

    const { Plot, showSection, showSpectrum } = await import('./charts.js');
    this.#plot ??= new Plot(element('plot', HTMLElement));
    const contents = computed?.contents;
    if (instrument === 'section') {
      const grid = contents?.grid ?? resolveGrid(field);
      drawFlatMap(this.#map, field, view.time, 'shaded', INSET_SIDE);
      showSection(this.#plot, sectionOf(field, grid, this.#traceLine(grid), SECTION_POINTS, view.time));
    } else if (computed && contents) {
      showSpectrum(
        this.#plot,
        await runTask(undefined, 'spectrum', contents.field.recipe, contents.grid, (await computed.read()).heights),
      );
    }
  }

  /** Draws the line on the map, and gives it in world coordinates. */
  #traceLine(grid: Grid): Line {
    const context = this.#map.getContext('2d');
    const [from, to] = [this.#line.from, this.#line.to].map(([across, down]): [number, number] => {
      context?.lineTo(across * this.#map.width, down * this.#map.height);
      return [columnX(grid, across * (grid.columns - 1)), rowZ(grid, down * (grid.rows - 1))];
    });
    if (context) Object.assign(context, { strokeStyle: '#ff5a5a', lineWidth: 2 }).stroke();
    return { from, to };
  }
}
