import { isAnimated } from '../../field/field.js';
import type { Baked } from '../../io/bake/bake.js';
import { describeMeshes, printingNote } from '../../io/bake/mesh/report.js';
import { CENTER_IT } from '../../io/mesh/losses.js';
import { extensionOf, listed } from '../../io/mesh/names.js';
import { writeRecipe } from '../../io/recipe-file.js';
import type { Recipe } from '../../recipe/schema.js';
import { download } from '../files.js';
import { attempt, copy, dismiss, say, type Text } from '../messages.js';
import { isSameTerrain, subdividedOf, TERRAIN } from '../state.js';
import type { Store } from '../store.js';
import { inWorker, Lane, type Task } from '../tasks.js';
import { describeInputs, planExport, type ExportPlan } from './plan.js';

/** The library advises an option here, which the viewer has only in the command that it shows. */
const CENTER_ADVICE = new RegExp(`${CENTER_IT}|Centre it with the option recenter`);

async function make({ work, recipe, name, time }: ExportPlan, task: Task): Promise<Baked> {
  if (work.mesh) return { files: await inWorker('displacedFiles', [work.mesh, recipe, time, name], task) };
  return inWorker('bake', [recipe, work.rasters, name, work.options], task);
}

function describe(plan: ExportPlan, { files, settings = {}, meshes = [] }: Baked, outdated: boolean): Text {
  const { name, work, summary, lacks, command, recipeFile } = plan;
  const { Note: note, Warning: warning, ...fields } = settings;
  // The card is too narrow for two columns.
  const rows = Object.entries(fields).map(([field, value]) => `${field}: ${value}`);
  const remarks = [
    `${summary}.`,
    ...(work.mesh
      ? []
      : [...describeMeshes(work.options, meshes), printingNote({ ...work.options, format: extensionOf(name) })]),
    outdated && 'It holds the terrain as it was when you asked for it, without your changes since.',
    ...(files[0].warnings ?? []).map((each) => each.replace(CENTER_ADVICE, 'Add --recenter to the command below')),
    warning,
    lacks,
  ];
  return [
    remarks.filter(Boolean).join('\n'),
    ...(rows.length > 0 && !work.mesh
      ? [`Import ${name} into ${work.options.engine} with:`, { code: rows.join('\n') }]
      : []),
    ...(note ? [String(note)] : []),
    `This command makes the same file${describeInputs(plan)}${recipeFile ? `, from the recipe saved as ${recipeFile}` : ''}:`,
    { code: command },
  ];
}

export function saveRecipe(name: string, recipe: Recipe): void {
  download(name, writeRecipe(recipe));
}

/** Makes the file that the state describes, and tells what it holds. */
export class Exporter {
  readonly #store: Store;
  readonly #lane = new Lane('export', { errorTopic: 'input' });
  #last: ExportPlan | undefined;

  constructor(store: Store) {
    this.#store = store;
    // A result goes with the terrain that it tells of. An export under way is still wanted, so that goes on.
    store.watch([...TERRAIN, 'moment'], () => this.#lane.busy || this.#lane.clear());
  }

  download(): void {
    const { state } = this.#store;
    if (state.mesh && !subdividedOf(state)) void this.#lane.run((task) => this.#downloadOnceShown(task));
    else attempt(() => this.#start(planExport(state)));
  }

  /** If the subdivision does not come about, nothing is downloaded. */
  async #downloadOnceShown(task: Task): Promise<void> {
    const store = this.#store;
    const { mesh } = store.state;
    this.#last = undefined;
    task.progress('The download starts once the mesh is subdivided');
    await new Promise<void>((resolve) => {
      const stop = store.watch(['mesh', 'subdivided'], () => {
        stop();
        resolve();
      });
    });
    if (!task.signal.aborted && store.state.mesh === mesh) this.download();
  }

  #start(plan: ExportPlan): void {
    if (plan.refusal) return say('input', plan.refusal);
    const store = this.#store;
    // Whatever moves by itself stops, so that the screen shows what the file holds and the next file matches it.
    if (isAnimated(store.state.field)) store.setMoment(plan.time);
    store.set({ cruising: false });
    const last = this.#last;
    const isRepeat = last?.command === plan.command && last.recipe === plan.recipe && last.work.mesh === plan.work.mesh;
    if (isRepeat && this.#lane.busy) return;

    this.#last = plan;
    const asked = store.state;
    dismiss('input');
    void this.#lane.run(async (task) => {
      task.progress(`Exporting ${plan.name}`);
      const made = await make(plan, task);
      for (const { name, bytes } of made.files) download(name, bytes);
      const { command, recipe, recipeFile } = plan;
      const outdated = !isSameTerrain(asked, store.state) || asked.moment !== store.state.moment;
      task.result(describe(plan, made, outdated), {
        title: `Saved ${listed(made.files.map(({ name }) => name))}`,
        buttons: {
          'Copy command': (button) => void copy(command, button),
          ...(recipeFile && { [`Save ${recipeFile}`]: () => saveRecipe(recipeFile, recipe) }),
        },
      });
    });
  }
}
