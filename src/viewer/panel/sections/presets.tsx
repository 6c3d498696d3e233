import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { meshSceneNames, type MeshSceneName } from '../../../mesh/scenes.js';
import { presetNames, type PresetName } from '../../../recipe/presets.js';
import { attempt } from '../../messages.js';
import { openPreset } from '../../opening.js';
import { presetNameOf } from '../../state.js';
import type { Store } from '../../store.js';
import { Section } from '../widgets/section.js';
import './presets.css';

const HINTS: Record<PresetName | MeshSceneName, string> = {
  alpine: 'Snowy peaks above lakes, slowly moving.',
  islands: 'Green islands in an endless sea.',
  dunes: 'Sand dunes under a low sun.',
  canyons: 'A river between terraced cliffs.',
  ocean: 'Sharp-crested waves in motion.',
  mountains: 'An eroded range, whose rivers cross a plain to a lake.',
  volcano: 'A volcanic island, cut by streams that run to the sea.',
  badlands: 'Striped rock, worn into gullies above a dry plain.',
  'volcanic-island': 'Eight named layers, placed by hand: a volcano, a valley, a bay, a town site and a road.',
  moon: 'Craters of every size, from a few stamps that repeat.',
  highlands: 'Plain layers of every kind: a simple place to start.',
  'additive-waves': 'A few sine waves and a little noise, in motion.',
  octaves: "Eight octaves of Perlin's noise, and nothing else.",
  'plains-and-mountains': 'The same octaves, under a mask that flattens them in places.',
  asteroid: 'Relief on a closed mesh, in place of a grid.',
  'rubble-pile': 'An asteroid of boulders, with craters and smooth ponds.',
};

/** `npm run pictures` draws them. */
const PICTURES = import.meta.glob<string>('../pictures/*.jpg', { eager: true, query: '?url', import: 'default' });

export function Presets({ store }: { store: Store }): VNode {
  const { recipe, mesh } = store.state;
  const chosen = useMemo(() => presetNameOf(store.state), [recipe, mesh]);
  return (
    <Section title="Presets" hint="Ready-made land to start from." detail={chosen ?? mesh?.name ?? 'custom'} open>
      <div class="presets" role="radiogroup" aria-label="preset" data-label="preset">
        {[...presetNames, ...meshSceneNames].map((name) => (
          <label key={name} title={`${name}: ${HINTS[name]}`}>
            <input
              type="radio"
              name="preset"
              value={name}
              title={`${name}: ${HINTS[name]}`}
              checked={name === chosen}
              onChange={() => attempt(() => openPreset(store, name))}
            />
            <img src={PICTURES[`../pictures/${name}.jpg`]} alt="" draggable={false} />
            <span>{name}</span>
          </label>
        ))}
      </div>
    </Section>
  );
}
