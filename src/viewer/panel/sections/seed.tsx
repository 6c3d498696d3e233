import type { VNode } from 'preact';
import { followsSeed } from '../../../field/follows-seed.js';
import { reseed } from '../../../recipe/seeds.js';
import { replaceSeedlessNoises, SEEDED_NOISE, seedlessNoises } from '../../../recipe/unseeded.js';
import type { Shaping } from '../../../recipe/layer-keys.js';
import type { Recipe } from '../../../recipe/schema.js';
import { useForm, useSteady } from '../recipe/form.js';
import { RecipeKeys } from '../recipe/recipe-keys.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Note } from '../widgets/section.js';
import './seed.css';

/** Whether any seed changes the land: the recipe's, or one that a layer, a warp or a mask has of its own. */
function hasAnySeed(recipe: Recipe): boolean {
  const copy = structuredClone(recipe);
  for (const part of copy.layers.flatMap((layer: Shaping) => [layer, layer.warp, layer.mask].flat())) delete part?.seed;
  return followsSeed(copy);
}

export function Seed(): VNode {
  const { recipe, edit } = useForm();
  const { follows, seeded, seedless } = useSteady(() => ({
    follows: followsSeed(recipe),
    seeded: hasAnySeed(recipe),
    seedless: seedlessNoises(recipe),
  }));
  const unchanged = seeded ? 'New seed leaves that part as it is' : 'no seed can change this land';
  return (
    <div class="seed">
      {follows && <RecipeKeys keys={['seed']} />}
      {seeded && (
        <Buttons>
          <Button label="New seed" hint="Gives every random layer another shape." onClick={() => edit(reseed)} />
        </Buttons>
      )}
      {seedless.length > 0 && (
        <>
          <Note>
            The noise {seedless.join(', ')} has no seed, so {unchanged}.
          </Note>
          <Buttons>
            <Button
              label="Use a seeded noise"
              hint={`Puts ${SEEDED_NOISE} noise in its place, which looks alike and follows the seed.`}
              onClick={() => edit(replaceSeedlessNoises)}
            />
          </Buttons>
        </>
      )}
    </div>
  );
}
