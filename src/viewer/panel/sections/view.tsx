import type { VNode } from 'preact';
import type { App } from '../../app.js';
import { mapStyles } from '../../flat-map.js';
import { qualities } from '../../quality.js';
import { instrumentNames, viewsOf } from '../../state.js';
import { useWatched } from '../watched.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { CheckRow, SelectRow } from '../widgets/choices.js';
import { Section } from '../widgets/section.js';

function SaveCamera({ app }: { app: App }): VNode {
  const { orbit } = useWatched(app.store, ['orbit']);
  return (
    <Button
      label="Save camera"
      hint={orbit ? "Makes this view the recipe's opening view." : "This view is the recipe's opening view already."}
      disabled={!orbit}
      onClick={() => app.orbit.saveInRecipe()}
    />
  );
}

export function View({ app }: { app: App }): VNode {
  const { store } = app;
  const { state } = store;
  const { mesh, flying, instrument } = state;
  const onGpu = state.adapter !== 'none';
  const onGrid = !mesh && !flying;
  return (
    <Section title="View" hint="How the land is looked at. These change no height." open>
      {!mesh && (onGpu || flying) && (
        <SelectRow
          label="mode"
          hint="Orbit one square of the land, or fly over it without end."
          value={flying ? 'fly' : 'orbit'}
          options={['orbit', 'fly']}
          onChange={(mode) => store.edit({ flying: mode === 'fly' })}
        />
      )}
      {flying && onGpu && (
        <CheckRow
          label="cruise"
          hint="Flies on, level, with no key held (C)."
          value={state.cruising}
          onChange={(cruising) => store.set({ cruising })}
        />
      )}
      {flying && onGpu && (
        <CheckRow
          label="walk"
          hint="Keeps the eye 1.7 above the ground, at a walker's pace (G)."
          value={state.walking === true}
          onChange={(walking) => store.set({ walking })}
        />
      )}
      <SelectRow
        label="view"
        hint="What the colours show: the lit land, or a measure of it."
        value={state.view}
        options={viewsOf(state)}
        onChange={(view) => store.set({ view })}
      />
      {onGpu && (
        <SelectRow
          label="quality"
          hint="How many pixels are drawn. Auto draws as many as there is time for."
          value={state.quality}
          options={qualities}
          onChange={(quality) => store.set({ quality })}
        />
      )}
      {onGrid && (
        <SelectRow
          label="instrument"
          hint="Shows a cut through the land, a map of it, or the wavelengths in it."
          value={instrument}
          options={instrumentNames.filter((name) => onGpu || name !== 'spectrum' || name === instrument)}
          onChange={(name) => store.set({ instrument: name })}
        />
      )}
      {onGrid && instrument === 'map' && (
        <SelectRow
          label="map style"
          hint="The colours of the map."
          value={state.mapStyle}
          options={mapStyles}
          onChange={(mapStyle) => store.set({ mapStyle })}
        />
      )}
      <Buttons>
        {(onGpu || mesh) && (
          <Button label="Home" hint="Goes back to the opening view (Home)." onClick={() => app.goHome()} />
        )}
        {(onGpu || mesh) && !flying && <SaveCamera app={app} />}
        {onGpu && !mesh && (
          <Button label="Verify" hint="Compares the GPU's heights with the exact ones." onClick={() => app.verify()} />
        )}
        {onGpu && <Button label="Benchmark" hint="Times this machine's GPU." onClick={() => app.benchmark()} />}
      </Buttons>
    </Section>
  );
}
