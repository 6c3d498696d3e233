import { sampleNormal } from '../../cpu/reference.js';
import { pointOn, samplingFor, sectionOf } from '../../cpu/section.js';
import { sampleSurface } from '../../cpu/surface.js';
import { messageOf } from '../../errors.js';
import { isAnimated, type Field } from '../../field/field.js';
import { columnX, resolveGrid, rowZ, type Grid } from '../../field/grid.js';
import type { ComputedGrid } from '../../gpu/grid/gpu-grid.js';
import { shrunkSize } from '../../recipe/overrides.js';
import { GridScene } from '../../render/grid/scene.js';
import type { App } from '../app.js';
import type { MapStyle } from '../flat-map.js';
import { element } from '../page.js';
import { draftOf } from '../state.js';
import { inWorker } from '../tasks.js';
import { wait } from '../timing.js';
import type { Plot } from './charts.js';
import { showKey } from './map-key.js';
import { MapView, type Spot } from './map-view.js';
import { describeGround } from './readings.js';
import { describeOmissions } from './section-curves.js';

/** In samples, for the map itself and for the small one beside a section. */
const [MAP_SIDE, INSET_SIDE] = [384, 160];

/** An instrument rests this many times as long as it worked, so that the picture keeps most of the time. */
const REST = 3;
const SHORTEST_REST_MS = 50;

/** The field at one moment. */
interface FieldAt {
  readonly field: Field;
  readonly time: number;
}

function placeOf(grid: Grid, [across, down]: Spot): [x: number, z: number] {
  return [columnX(grid, across * (grid.columns - 1)), rowZ(grid, down * (grid.rows - 1))];
}

function note(text: string): void {
  element('instrument-note', HTMLElement).textContent = text;
}

/** Shows one instrument at a time, and keeps it up to date. */
export class Instruments {
  readonly #app: App;
  readonly #map = new MapView(() => this.#readMap());
  #plot: Plot | undefined;
  /** What the map instrument shows, while it does. */
  #mapped: FieldAt | undefined;
  /** All that the instrument on the page depends on. */
  #shown: unknown[] = [];

  constructor(app: App) {
    this.#app = app;
    void this.#run();
  }

  async #run(): Promise<never> {
    for (;;) {
      const start = performance.now();
      await this.#update().catch((error: unknown) => this.#fail(messageOf(error)));
      await wait(Math.max(SHORTEST_REST_MS, REST * (performance.now() - start)));
    }
  }

  async #update(): Promise<void> {
    const { store, scene } = this.#app;
    const { mesh, flying, mapStyle, time } = store.state;
    const field = draftOf(store.state);
    const instrument = mesh || flying ? 'none' : store.state.instrument;
    const land = { field, time: isAnimated(field) ? time : 0 };
    const computed = instrument === 'spectrum' && scene instanceof GridScene ? scene.grid : undefined;
    const sources = instrument === 'spectrum' ? [computed?.contents] : [field, land.time, mapStyle, this.#map.line];
    const wanted = [instrument, ...sources];
    if (wanted.every((each, index) => each === this.#shown[index])) return;
    if (instrument !== this.#shown[0]) this.#switchTo(instrument);
    this.#shown = wanted;
    if (instrument === 'map') this.#showMap(land, mapStyle);
    else if (instrument === 'section') await this.#showSection(land);
    else if (instrument === 'spectrum') await this.#showSpectrum(computed);
  }

  #switchTo(instrument: string): void {
    element('instrument', HTMLElement).dataset.kind = instrument;
    this.#plot?.clear();
    this.#mapped = undefined;
    this.#map.drawsLine = instrument === 'section';
    this.#map.mark(undefined);
    note('');
  }

  /** What was shown before is of another land, so it goes. */
  #fail(reason: string): void {
    this.#plot?.clear();
    this.#map.clear();
    this.#mapped = undefined;
    note(reason);
  }

  #showMap(land: FieldAt, style: MapStyle): void {
    showKey(this.#map.draw(land.field, land.time, style, MAP_SIDE));
    this.#mapped = land;
    this.#readMap();
    const { columns, rows } = resolveGrid(land.field);
    const size = shrunkSize([columns, rows], MAP_SIDE);
    note(size[0] < columns ? `Drawn from ${size.join('×')} samples. Readings are of the whole grid.` : '');
  }

  #readMap(): void {
    if (!this.#mapped) return;
    const { field, time } = this.#mapped;
    const { pointed } = this.#map;
    const reading = element('map-reading', HTMLElement);
    this.#map.mark(pointed);
    if (!pointed) return void (reading.textContent = 'Point at the map to read the ground there.');
    const grid = resolveGrid(field);
    const [x, z] = placeOf(grid, pointed);
    const point = [x, sampleSurface(field, x, z, { time }), z] as const;
    reading.textContent = describeGround(point, sampleNormal(field, x, z, { time }), grid.spacing);
  }

  async #showSection({ field, time }: FieldAt): Promise<void> {
    const { Plot, showSection } = await import('./charts.js');
    const map = this.#map;
    const grid = resolveGrid(field);
    const line = { from: placeOf(grid, map.line.from), to: placeOf(grid, map.line.to) };
    const sampling = samplingFor(field, grid, line);
    map.draw(field, time, 'shaded', INSET_SIDE);
    showSection((this.#plot ??= new Plot()), field, sectionOf(field, sampling, line, sampling.count, time), (share) =>
      map.mark(share === undefined ? undefined : pointOn(map.line, share)),
    );
    note(['Drag on the map to draw the line.', ...describeOmissions(field, sampling)].join(' '));
  }

  async #showSpectrum(computed: ComputedGrid | undefined): Promise<void> {
    const contents = computed?.contents;
    if (!computed || !contents)
      return this.#fail('The spectrum is measured from the grid, once the GPU has computed it.');
    const [{ heights }, { Plot, showSpectrum, statedSpectrum }] = await Promise.all([
      computed.read(),
      import('./charts.js'),
    ]);
    // The worker is not sent the field, whose height maps would be copied at every edit.
    const measured = await inWorker('measuredSpectrum', [contents.grid, heights]);
    const spectrum = { ...measured, stated: statedSpectrum(contents.field, contents.grid) };
    showSpectrum((this.#plot ??= new Plot()), spectrum);
    note(
      `Measured over the middle ${spectrum.side}×${spectrum.side} vertices. A noise measures below its stated peak.`,
    );
  }
}
