import { Pane, type FolderApi } from 'tweakpane';
import { rounded } from '../../format.js';
import { ASTEROID } from '../../mesh/asteroid.js';
import { boxOf } from '../../mesh/mesh.js';
import { formatSize, parseSize } from '../../recipe/overrides.js';
import { presetNames, presets, requirePresetName } from '../../recipe/presets.js';
import { gridSchema, parseRecipe, recipeSchema, type Recipe } from '../../recipe/schema.js';
import { gateOn } from '../../recipe/values.js';
import { clipmapModes, groundModes, meshModes } from '../../render/scene.js';
import { asteroidSelection, presetOf } from '../address.js';
import type { App } from '../app.js';
import { chooseFiles } from '../files.js';
import { mapStyles } from '../flat-map.js';
import { instrumentNames, type Instruments } from '../instruments/instruments.js';
import { refiningOf, type MeshChoice } from '../mesh-subject.js';
import { qualities } from '../quality.js';
import { saveRecipe } from '../transfers.js';
import { addCurve } from './curve-controls.js';
import { addExport } from './export-controls.js';
import { addLayers } from './layer-controls.js';
import { addLook } from './look-controls.js';
import { addControl, addControls } from './schema-controls.js';
import { addButtons, addSwitch, listOptions, numberOptions, type Form } from './widgets.js';

const SIZES = ['64', '128', '256', '512', '1024', '2048', '4097'];
const CUSTOM = 'custom';
const REFRESH_MS = 200;

/** The controls. They edit a draft of the recipe, and are built again whenever its shape changes. */
export class Panel {
  readonly #app: App;
  readonly #instruments: Instruments['settings'];
  readonly #container: HTMLElement;
  readonly #expanded = new Map<string, boolean>();
  #pane: Pane | undefined;
  /** Brings the controls that change by themselves up to date. */
  #refresh: (() => void)[] = [];

  constructor(container: HTMLElement, app: App, instruments: Instruments['settings']) {
    this.#app = app;
    this.#instruments = instruments;
    this.#container = container;
    this.#build();
    // Tweakpane is still inside its own handler when an edit arrives.
    app.editor.onChange((change) => change !== 'tweak' && queueMicrotask(() => this.#build()));
    setInterval(() => this.#refresh.forEach((refresh) => refresh()), REFRESH_MS);
  }

  #build(): void {
    const app = this.#app;
    const { scrollTop } = this.#container;
    const expanded = this.#pane?.expanded ?? !matchMedia('(max-width: 700px)').matches;
    this.#pane?.dispose();
    this.#refresh = [];
    const pane = (this.#pane = new Pane({ container: this.#container, title: 'terrawave', expanded }));
    const draft = structuredClone(app.editor.state.recipe);
    const form = this.#createForm(draft);

    this.#addPreset(pane, draft);
    addControl(pane, form, recipeSchema, draft, 'seed');
    const { mesh, flying } = app.editor.state;
    const orbiting = !mesh && !flying;
    if (!mesh) this.#addMode(pane, draft);
    const modes: readonly string[] = mesh ? meshModes : flying ? clipmapModes : groundModes;
    if (!modes.includes(app.view.mode)) app.view.mode = 'lit';
    pane.addBinding(app.view, 'mode', { label: 'view', ...listOptions(modes) });
    pane.addBinding(app.editor, 'quality', listOptions(qualities));
    if (orbiting) pane.addBinding(this.#instruments, 'instrument', listOptions(instrumentNames));
    addButtons(pane, {
      Undo: () => app.editor.undo(),
      Redo: () => app.editor.redo(),
      'New seed': () => form.edit(() => (draft.seed = Math.floor(Math.random() * 1e6))),
    });
    addButtons(pane, {
      Open: chooseFiles,
      Save: () => saveRecipe(app.editor),
      Home: () => app.goHome(),
    });
    addButtons(pane, { ...(orbiting && { Verify: () => app.verify() }), Benchmark: () => app.benchmark() });
    if (mesh) this.#addMesh(form.folder(pane, 'Mesh', true), draft, mesh);
    else this.#addGrid(form.folder(pane, 'Grid', true), form, draft);
    this.#addTime(form.folder(pane, 'Time'), form, draft);
    const gate = form.folder(pane, 'Gate');
    addSwitch(gate, form, 'on', draft.gate !== false, (on) => (draft.gate = on && gateOn.parse({})));
    if (draft.gate) addControls(gate, form, gateOn, draft.gate);
    addLayers(form.folder(pane, 'Layers', mesh !== undefined), form, draft);
    addCurve(form.folder(pane, 'Height curve'), form, draft);
    const look = form.folder(pane, 'Look');
    addLook(look, form, draft, mesh !== undefined);
    if (orbiting) look.addBinding(this.#instruments, 'mapStyle', { label: 'flat map', ...listOptions(mapStyles) });
    addExport(form.folder(pane, 'Export'), app);
    this.#container.scrollTop = scrollTop;
  }

  #createForm(draft: Recipe): Form {
    const { editor } = this.#app;
    const paths = new Map<FolderApi, string>();
    // After a refusal the controls go back to the last good recipe.
    const revert = (): void => queueMicrotask(() => this.#build());
    return {
      tweak: (final) => {
        if (!editor.apply(draft, 'tweak', { final }) && final) revert();
      },
      edit: (change) => {
        change();
        if (!editor.apply(draft, 'edit')) revert();
      },
      folder: (parent, title, expanded = false) => {
        const path = `${paths.get(parent) ?? ''}/${title}`;
        const folder = parent.addFolder({ title, expanded: this.#expanded.get(path) ?? expanded });
        paths.set(folder, path);
        return folder.on('fold', (event) => this.#expanded.set(path, event.expanded));
      },
    };
  }

  #addPreset(pane: Pane, draft: Recipe): void {
    const { editor } = this.#app;
    const shown = {
      preset: editor.state.mesh
        ? editor.state.mesh.name === ASTEROID
          ? ASTEROID
          : CUSTOM
        : (presetOf(draft) ?? CUSTOM),
    };
    const binding = pane
      .addBinding(shown, 'preset', listOptions([...presetNames, ASTEROID, CUSTOM]))
      .on('change', ({ value }) => {
        if (value === CUSTOM) return;
        if (value === ASTEROID) {
          const { recipe, ...rest } = asteroidSelection();
          return void editor.apply(recipe, 'load', rest);
        }
        const recipe = parseRecipe(presets[requirePresetName(value)]);
        if (editor.state.sizeGiven) recipe.grid.size = draft.grid.size;
        editor.apply(recipe, 'load', { mesh: undefined });
      });
    const built = editor.state;
    this.#refresh.push(() => {
      if (editor.state === built || built.mesh || shown.preset === CUSTOM) return;
      shown.preset = CUSTOM;
      binding.refresh();
    });
  }

  #addMode(pane: Pane, draft: Recipe): void {
    const { editor, flight } = this.#app;
    const { flying } = editor.state;
    pane
      .addBinding({ mode: flying ? 'fly' : 'orbit' }, 'mode', listOptions(['orbit', 'fly']))
      .on('change', ({ value }) => {
        if (!editor.apply(draft, 'edit', { flying: value === 'fly' })) queueMicrotask(() => this.#build());
      });
    if (!flying) return;
    const cruise = pane.addBinding(flight, 'cruise');
    this.#refresh.push(() => cruise.refresh());
  }

  #addGrid(folder: FolderApi, form: Form, draft: Recipe): void {
    const { editor } = this.#app;
    const own = formatSize(draft.grid.size);
    const automatic = `automatic (${own})`;
    const choices = [...(editor.state.sizeGiven ? [] : [automatic]), ...new Set([...SIZES, own])];
    folder
      .addBinding({ size: editor.state.sizeGiven ? own : automatic }, 'size', listOptions(choices))
      .on('change', ({ value }) => {
        draft.grid.size = parseSize('size', value);
        editor.apply(draft, 'edit', { sizeGiven: true });
      });
    for (const key of ['extent', 'center']) addControl(folder, form, gridSchema, draft.grid, key);
  }

  #addMesh(folder: FolderApi, draft: Recipe, mesh: MeshChoice): void {
    const { editor } = this.#app;
    const choose = (change: Partial<MeshChoice>): boolean =>
      editor.apply(draft, 'edit', { mesh: { ...mesh, ...change } });
    const inEffect = (): number => mesh.targetEdge ?? refiningOf(mesh)?.targetEdge ?? 0;
    const shown = { edge: inEffect(), missing: mesh.onlyMissing ?? false };
    const edge = folder.addBinding(shown, 'edge', {
      label: 'target edge',
      ...numberOptions(boxOf(mesh.model.positions).diagonal / 300, { min: 0 }),
    });
    edge.on('change', ({ value, last }) => last && value !== inEffect() && choose({ targetEdge: value }));
    folder
      .addBinding(shown, 'missing', { label: 'only missing' })
      .on('change', ({ value }) => choose({ onlyMissing: value }));
    addButtons(folder, {
      Finer: () => choose({ targetEdge: rounded(inEffect() / 1.5, 2) || undefined }),
      Coarser: () => choose({ targetEdge: rounded(inEffect() * 1.5, 2) }),
      Original: () => choose({ targetEdge: 0 }),
    });
    this.#refresh.push(() => {
      if (shown.edge !== 0 || inEffect() === 0) return;
      shown.edge = inEffect();
      edge.refresh();
    });
  }

  #addTime(folder: FolderApi, form: Form, draft: Recipe): void {
    const { view } = this.#app;
    const bindings = [folder.addBinding(view, 'playing'), folder.addBinding(view, 'time', numberOptions(1))];
    this.#refresh.push(() => {
      if (!bindings[1].element.contains(document.activeElement)) bindings.forEach((binding) => binding.refresh());
    });
    addControl(folder, form, recipeSchema, draft, 'timeScale');
  }
}
