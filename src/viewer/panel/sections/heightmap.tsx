import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatFigure, rounded } from '../../../format.js';
import { extensionOf } from '../../../io/mesh/names.js';
import { placementOf } from '../../../recipe/layers/heightmap.js';
import type { App } from '../../app.js';
import { fileLane } from '../../files.js';
import { toggleAmplify } from '../../maps/amplify.js';
import { chooseAddition, chooseLand, chooseMissing } from '../../maps/choosing.js';
import { copyLink, describeRange, LINK_NOTE } from '../../maps/notes.js';
import { namedSources, usesOf, type OpenMap } from '../../maps/open-map.js';
import {
  heightmapLayersOf,
  withMapAsLayer,
  withMapAsMask,
  withMapAsStamp,
  withScale,
  type HeightmapLayer,
  type Scale,
} from '../../maps/recipes.js';
import type { Store } from '../../store.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { SelectRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';
import { Group, Note, Section } from '../widgets/section.js';

const AUTOMATIC = 'automatic';
const ASSUMED = { extent: 'its width', range: 'its heights' };

interface LayerProps {
  app: App;
  map: OpenMap;
  layer: HeightmapLayer;
  index: number;
}

function MapLayer({ app, map, layer, index }: LayerProps): VNode {
  const { store } = app;
  const { spacing, range, assumed } = placementOf(layer, map.raster);
  const change = (keys: Scale, final = true): void => {
    store.edit({ recipe: withScale(store.state.recipe, index, map.raster, keys) }, { final });
    // The card about the opened file gives the old scale, so it goes.
    if (!fileLane.busy) fileLane.clear();
  };
  const heightRow = (label: string, hint: string, end: 0 | 1): VNode => (
    <NumberRow
      {...{ label, hint }}
      value={layer.range?.[end]}
      placeholder={rounded(range[end], 6)}
      onChange={(height, final) => change({ range: end ? [range[0], height] : [height, range[1]] }, final)}
      onClear={() => change({ range: undefined })}
    />
  );
  return (
    <>
      <Note>
        Cell {[...new Set(spacing.map((each) => formatFigure(each, 4)))].join(' by ')}, heights {describeRange(range)}.
        {assumed.length > 0 && ` Assumed: ${assumed.map((key) => ASSUMED[key]).join(' and ')}.`}
      </Note>
      {extensionOf(map.name) === 'png' && (
        <SelectRow
          label="read as"
          hint="How the picture holds heights. Map tiles pack metres into their colours."
          value={layer.encoding ?? AUTOMATIC}
          options={[AUTOMATIC, 'terrain-rgb', 'terrarium']}
          onChange={(name) => change({ encoding: name === AUTOMATIC ? undefined : name })}
        />
      )}
      <NumberRow
        label="map width"
        hint="From the map's first column to its last. A grid that fits the map follows it."
        value={layer.extent}
        placeholder={rounded(spacing[0] * (map.raster.columns - 1), 6)}
        min={0}
        proportional
        onChange={(extent, final) => change({ extent }, final)}
        onClear={() => change({ extent: undefined })}
      />
      {heightRow('lowest', 'The height of black, or of the lowest sample if the file has heights.', 0)}
      {heightRow('highest', 'The height of white, or of the highest sample if the file has heights.', 1)}
      <Buttons>
        <Button
          label={layer.amplify ? 'Amplify off' : 'Amplify'}
          hint="Adds the detail that is finer than the map's cells: more on steep ground, and none on lakes."
          onClick={() => toggleAmplify(app, index, spacing[0])}
        />
      </Buttons>
    </>
  );
}

function Source({ app, source }: { app: App; source: string }): VNode {
  const { store } = app;
  const { recipe, maps, keptMaps, readingMaps } = store.state;
  const map = maps.get(source);
  if (!map) {
    const use = usesOf(recipe).find((each) => each.source === source) ?? { source };
    return (
      <Group label={source}>
        <Note>{`${source} ${readingMaps ? 'is being read' : 'is not here'}.`}</Note>
        <Buttons>
          <Button label="Find it" hint="Gives the recipe this file." onClick={() => chooseMissing(store, use)} />
        </Buttons>
      </Group>
    );
  }
  const { raster, checksum } = map;
  const { voids } = raster;
  return (
    <Group label={source}>
      <Note>
        {source}: {raster.columns}×{raster.rows},{' '}
        {voids === 0 ? 'no voids' : `${voids.toLocaleString('en')} void${voids > 1 ? 's' : ''} filled`}.
        {keptMaps.includes(checksum) && ' Kept for a reload.'}
      </Note>
      {heightmapLayersOf(recipe).map(
        ({ layer, index }) => layer.source === source && <MapLayer key={index} {...{ app, map, layer, index }} />,
      )}
    </Group>
  );
}

function Additions({ store }: { store: Store }): VNode {
  const { layers } = store.state.recipe;
  const [chosen, choose] = useState(Infinity);
  const masked = Math.min(chosen, layers.length - 1);
  return (
    <>
      <Buttons>
        <Button
          label="Add as layer"
          hint="Raises a height map from the middle of the present land."
          onClick={() => chooseAddition(store, 'a layer, sized to fit the land', withMapAsLayer)}
        />
        <Button
          label="Add as stamp"
          hint="Repeats a height map over the present land."
          onClick={() => chooseAddition(store, 'a repeated stamp', withMapAsStamp)}
        />
        <Button
          label="Add as mask"
          hint="Shows the layer that is chosen below only where an image is white."
          disabled={masked < 0}
          onClick={() =>
            chooseAddition(store, `a mask of layer ${masked + 1}`, (recipe, source) =>
              withMapAsMask(recipe, source, masked),
            )
          }
        />
      </Buttons>
      {layers.length > 1 && (
        <SelectRow
          label="layer to mask"
          hint="The layer that Add as mask gives the image to."
          value={String(masked)}
          options={layers.map(({ name, kind }, at) => ({ value: String(at), text: `${at + 1}. ${name ?? kind}` }))}
          onChange={(index) => choose(Number(index))}
        />
      )}
    </>
  );
}

export function Heightmap({ app }: { app: App }): VNode {
  const { store } = app;
  const sources = namedSources(store.state.recipe);
  return (
    <Section
      title="Height map"
      hint="Starts from real ground, or from a picture of your own."
      detail={sources.length > 1 ? String(sources.length) : sources[0]}
      open={sources.length > 0}
    >
      {sources.map((source) => (
        <Source key={source} {...{ app, source }} />
      ))}
      <Buttons>
        <Button
          label="Open a map"
          hint="Shows a height map as the whole land. Or drop it on the page."
          onClick={() => chooseLand(store)}
        />
        {sources.length > 0 && (
          <Button label="Copy link" hint={`Copies the address. ${LINK_NOTE}`} onClick={() => void copyLink(sources)} />
        )}
      </Buttons>
      {!store.state.mesh && <Additions store={store} />}
    </Section>
  );
}
