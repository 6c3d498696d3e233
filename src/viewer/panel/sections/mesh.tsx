import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { rounded } from '../../../format.js';
import { boxOf } from '../../../mesh/mesh.js';
import { lookOf } from '../../../recipe/look.js';
import type { MeshChoice } from '../../state.js';
import type { Store } from '../../store.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { CheckRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';
import { Section } from '../widgets/section.js';

export function Mesh({ store, mesh }: { store: Store; mesh: MeshChoice }): VNode {
  const choose = (change: Partial<MeshChoice>): void => store.edit({ mesh: { ...mesh, ...change } });
  const { targetEdge = 0, onlyMissing = false } = mesh;
  const { recipe, subdivided } = store.state;
  const look = lookOf(recipe);
  // Subdividing takes seconds, so it waits for the end of a drag.
  const [dragged, setDragged] = useState<number>();
  return (
    <Section title="Mesh" hint="How finely the mesh is cut before it is displaced." open>
      <NumberRow
        label="target edge"
        hint="Triangles are cut until their edges are about this long. 0 leaves them as they are."
        value={dragged ?? targetEdge}
        min={0}
        proportional
        reach={() => boxOf(mesh.model.positions).diagonal / 20}
        onChange={(edge, final) => {
          setDragged(final ? undefined : edge);
          if (final) choose({ targetEdge: edge });
        }}
      />
      <CheckRow
        label="only missing"
        hint="Adds only the wavelengths that the original triangles were too large to hold."
        value={onlyMissing}
        onChange={(on) => choose({ onlyMissing: on })}
      />
      {subdivided?.skin && (
        <CheckRow
          label="own colours"
          hint="Draws the mesh's own textures and colours, in place of the palette."
          value={look.texture !== false}
          onChange={(on) => store.edit({ recipe: { ...recipe, look: { ...look, texture: on ? undefined : false } } })}
        />
      )}
      <Buttons>
        <Button
          label="Finer"
          hint="Cuts the mesh into smaller triangles."
          onClick={() => choose({ targetEdge: rounded(targetEdge / 1.5, 2) || undefined })}
        />
        <Button
          label="Coarser"
          hint="Cuts the mesh into larger triangles."
          disabled={targetEdge === 0}
          onClick={() => choose({ targetEdge: rounded(targetEdge * 1.5, 2) })}
        />
        <Button
          label="Original"
          hint="Keeps the mesh's own triangles."
          disabled={mesh.targetEdge === 0}
          onClick={() => choose({ targetEdge: 0 })}
        />
      </Buttons>
    </Section>
  );
}
