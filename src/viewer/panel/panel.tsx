import { render, type VNode } from 'preact';
import type { App } from '../app.js';
import { Exporter } from '../export/exporter.js';
import { namedSources } from '../maps/open-map.js';
import { TERRAIN } from '../state.js';
import { batched } from '../timing.js';
import { keepingFocus } from './focus.js';
import { HintLine } from './hint-line.js';
import './panel.css';
import './widgets/widgets.css';
import { FormContext, surroundingsOf, type Form } from './recipe/form.js';
import { Body } from './sections/body.js';
import { Curve } from './sections/curve.js';
import { Export } from './sections/export.js';
import { Gate } from './sections/gate.js';
import { Grid } from './sections/grid.js';
import { Heightmap } from './sections/heightmap.js';
import { Layers } from './sections/layers.js';
import { Look } from './sections/look.js';
import { Materials } from './sections/materials.js';
import { Mesh } from './sections/mesh.js';
import { Presets } from './sections/presets.js';
import { Print } from './sections/print.js';
import { Scatter } from './sections/scatter.js';
import { Seed } from './sections/seed.js';
import { Time } from './sections/time.js';
import { Toolbar } from './sections/toolbar.js';
import { View } from './sections/view.js';
import { dismissRemark } from './widgets/row.js';

/** What the panel follows. A section that shows something which changes at every frame follows that with `useWatched`. */
const SHOWN = [
  ...TERRAIN,
  ...(['view', 'quality', 'instrument', 'mapStyle', 'moment', 'playing', 'cruising', 'walking'] as const),
  ...(['exportChoices', 'adapter', 'subdivided', 'readingMaps', 'keptMaps'] as const),
];

function Sections({ app, exporter }: { app: App; exporter: Exporter }): VNode {
  const { store } = app;
  const { mesh, recipe } = store.state;
  // Their section then comes first, where it is seen as soon as a map is opened.
  const hasMaps = namedSources(recipe).length > 0;
  return (
    <div class="sections">
      {hasMaps && <Heightmap app={app} />}
      <Presets store={store} />
      <Seed />
      <View app={app} />
      {mesh ? <Mesh store={store} mesh={mesh} /> : <Grid store={store} />}
      {mesh && <Print store={store} mesh={mesh} picker={app.facePicker} />}
      {mesh && <Body store={store} mesh={mesh} />}
      {!hasMaps && <Heightmap app={app} />}
      <Layers selection={app.selection} />
      <Curve />
      {!mesh && <Materials />}
      <Look store={store} />
      {!mesh && <Scatter />}
      <Time store={store} />
      <Gate />
      <Export store={store} exporter={exporter} />
    </div>
  );
}

/** Draws the controls from the state, and again whenever that changes. Those that remain keep their elements. */
export function mountPanel(container: HTMLElement, app: App): void {
  const { store } = app;
  const exporter = new Exporter(store);
  const drawSoon = batched(draw);

  const edit: Form['edit'] = (change, final = true) => {
    const recipe = structuredClone(store.state.recipe);
    change(recipe);
    // The end of a drag changes no state, but may change which controls show.
    drawSoon();
    store.edit({ recipe }, { final });
  };

  function draw(): void {
    const { recipe, field, mesh, flying } = store.state;
    const around = surroundingsOf(field, mesh ? 'mesh' : flying ? 'flight' : 'grid');
    const panel = (
      <FormContext.Provider value={{ recipe, rasters: field.rasters, around, dragging: store.dragging, edit }}>
        <Toolbar store={store} />
        <Sections app={app} exporter={exporter} />
        <HintLine container={container} />
      </FormContext.Provider>
    );
    keepingFocus(container, () => render(panel, container));
  }

  store.watch(SHOWN, drawSoon);
  store.watch(['recipe', 'mesh'], dismissRemark);
  draw();
}
