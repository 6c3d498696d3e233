import type { VNode } from 'preact';
import { saveRecipe } from '../../export/exporter.js';
import { recipeFileName } from '../../export/names.js';
import { chooseFiles } from '../../files.js';
import type { Store } from '../../store.js';
import { Button, Buttons } from '../widgets/buttons.js';

export function Toolbar({ store }: { store: Store }): VNode {
  return (
    <header class="toolbar">
      <h1>terrawave</h1>
      <Buttons>
        <Button
          icon="undo"
          label="Undo"
          hint="Undo: takes back the last change to the terrain (Ctrl+Z)."
          disabled={!store.canUndo}
          onClick={() => store.undo()}
        />
        <Button
          icon="redo"
          label="Redo"
          hint="Redo: makes the change that was undone again (Ctrl+Y)."
          disabled={!store.canRedo}
          onClick={() => store.redo()}
        />
        <Button
          label="Open"
          hint="Opens a recipe, a height map, a sidecar or a mesh. Or drop it on the page."
          onClick={chooseFiles}
        />
        <Button
          label="Save"
          hint="Saves the recipe as a JSON file."
          onClick={() => saveRecipe(recipeFileName(store.state), store.state.recipe)}
        />
      </Buttons>
    </header>
  );
}
