import type { VNode } from 'preact';
import type { App } from '../../app.js';
import { chooseFiles } from '../../files.js';
import { Button, Buttons } from '../widgets/buttons.js';

export function Toolbar({ app }: { app: App }): VNode {
  const { store } = app;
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
        <Button label="Save" hint="Saves the recipe as a JSON file." onClick={() => app.saveRecipe()} />
      </Buttons>
    </header>
  );
}
