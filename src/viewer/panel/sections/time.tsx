import type { VNode } from 'preact';
import { showsTime } from '../../state.js';
import type { Store } from '../../store.js';
import { useForm, useSteady } from '../recipe/form.js';
import { RecipeKeys } from '../recipe/recipe-keys.js';
import { useWatched } from '../watched.js';
import { CheckRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';
import { Note, Section } from '../widgets/section.js';

function Clock({ store }: { store: Store }): VNode {
  const { time, playing } = useWatched(store, ['time']);
  return (
    <>
      <CheckRow label="playing" hint="Lets time run (Space)." value={playing} onChange={(on) => store.setPlaying(on)} />
      <NumberRow
        label="time"
        hint="The seconds on screen. Changing them stops time there."
        value={time}
        live={playing}
        reach={() => 5}
        onChange={(seconds) => store.setMoment(seconds)}
      />
    </>
  );
}

export function Time({ store }: { store: Store }): VNode {
  const { around } = useForm();
  const animated = useSteady(() => showsTime(store.state));
  return (
    <Section title="Time" hint="How the land moves." detail={animated ? '' : 'still'}>
      {animated && <Clock store={store} />}
      <RecipeKeys keys={['timeScale']} />
      {!around.moving && <Note>Nothing in this land moves. Give a layer a speed, and it will.</Note>}
    </Section>
  );
}
