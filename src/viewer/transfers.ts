// What the Open, Save and Download buttons do.
import { blaming, messageOf } from '../errors.js';
import { formatFigure, formatTable } from '../format.js';
import { readRecipeFile, requireSizeOfRecipeFile } from '../io/any-file.js';
import type { BakeOptions } from '../io/bake/bake.js';
import { isMeshName } from '../io/mesh/formats.js';
import { stemOf } from '../io/mesh/names.js';
import { writeRecipe } from '../io/recipe-file.js';
import { boxOf } from '../mesh/mesh.js';
import { spectrumFor, spectrumRecipe } from '../mesh/spectrum.js';
import { presetOf } from './address.js';
import type { Editor } from './editor.js';
import { download } from './files.js';
import { refiningOf } from './mesh-subject.js';
import { dismiss, say } from './page.js';
import { Cancelled, runTask } from './tasks.js';

/** Starts an action, and shows its error if it fails. */
function attempt(action: () => Promise<void>): void {
  action().catch((error: unknown) => error instanceof Cancelled || say('input', messageOf(error)));
}

function stemFor({ state: { mesh, recipe } }: Editor): string {
  return mesh ? `${stemOf(mesh.name)}-displaced` : (presetOf(recipe) ?? 'terrain');
}

async function openMesh(editor: Editor, file: File, others: File[]): Promise<void> {
  const model = await runTask(`Reading ${file.name}`, 'read', file, others);
  const diagonal = boxOf(model.positions).diagonal || 1;
  const mesh = { name: file.name, model };
  if (!editor.apply(spectrumRecipe(spectrumFor(diagonal)), 'load', { mesh, sizeGiven: false })) return;
  const scaled = `${file.name}: the spectrum is scaled to its diagonal of ${formatFigure(diagonal)}. Tune it under Layers.`;
  say('task', [scaled, ...(model.warnings ?? [])].join('\n'));
}

/** Opens a mesh with the files that came with it, or else a recipe. A recipe applies to the mesh that is showing, if any. */
export function openFiles(editor: Editor, files: File[]): void {
  attempt(async () => {
    const mesh = files.find(({ name }) => isMeshName(name));
    if (mesh) return openMesh(editor, mesh, files);
    const [file] = files;
    blaming(file.name, () => requireSizeOfRecipeFile(file.name, file.size));
    const bytes = new Uint8Array(await file.arrayBuffer());
    editor.apply(
      blaming(file.name, () => readRecipeFile(file.name, bytes)),
      'load',
      { sizeGiven: false },
    );
  });
}

export function saveRecipe(editor: Editor): void {
  download(`${stemFor(editor)}.json`, writeRecipe(editor.state.recipe));
}

export function downloadTerrain(editor: Editor, format: string, options: BakeOptions): void {
  attempt(async () => {
    const name =
      stemFor(editor) + (options.map && options.map !== 'height' ? `-${options.map}` : '') + (format && `.${format}`);
    const { files, settings } = await runTask('Exporting', 'bake', editor.state.recipe, name, options);
    dismiss('input');
    for (const { name, bytes } of files) download(name, bytes);
    if (files[0].warnings) say('task', files[0].warnings.join('\n'));
    if (settings)
      say(
        'task',
        `Import into ${options.engine} with:\n${formatTable(Object.entries(settings).map(([field, value]) => [`${field}:`, String(value)]))}`,
      );
  });
}

export function downloadMesh(editor: Editor, format: string, time: number): void {
  attempt(async () => {
    const { mesh, recipe } = editor.state;
    if (!mesh) return;
    const refining = refiningOf(mesh) ?? { targetEdge: mesh.targetEdge ?? 0, onlyMissing: mesh.onlyMissing ?? false };
    const files = await runTask(
      'Displacing',
      'displace',
      mesh.model,
      refining,
      recipe,
      time,
      `${stemFor(editor)}.${format}`,
    );
    for (const { name, bytes } of files) download(name, bytes);
    if (files[0].warnings) say('task', files[0].warnings.join('\n'));
  });
}
