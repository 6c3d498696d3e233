// The settings in the viewer's URL: the view, the quality, the instrument, the time and the cameras.
import { InputError, messageOf } from '../errors.js';
import { parseNumber } from '../recipe/overrides.js';
import { show } from '../recipe/validate.js';
import type { Orbit } from '../render/camera.js';
import type { ViewMode } from '../render/scene.js';
import { eyeOf, facingOf, figuresOfOrbit, orbitOfFigures } from './camera/figures.js';
import { mapStyles } from './flat-map.js';
import { qualities } from './quality.js';
import { readChoice, readSwitch, readTriple, withParameters } from './query.js';
import { instrumentNames, type Settings, type State } from './state.js';

function readOrbit(query: URLSearchParams): Orbit | undefined {
  const text = query.get('orbit');
  if (text === null) return undefined;
  const [azimuth, elevation, distance] = readTriple('orbit', text, 'azimuth,elevation,distance', '145,30,2000');
  if (distance <= 0) throw new InputError(`orbit is ${show(text)}. Give a distance above 0 as its third number.`);
  const target = readTriple('target', query.get('target') ?? '0,0,0', 'x,y,z', '0,50,0');
  return orbitOfFigures({ azimuth, elevation, distance, target });
}

/**
 * `views` are those that the link's terrain has, and `autoplay` is whether time runs where the link says nothing of it.
 * A bad setting takes its default and is listed in `faults`, so that it loses nothing else.
 */
export function readSettings(
  { searchParams: query }: URL,
  views: readonly ViewMode[],
  autoplay: boolean,
): { settings: Omit<Settings, 'pose'>; faults: string[] } {
  const faults: string[] = [];
  const tolerating = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      faults.push(`This link: ${messageOf(error)}`);
      return undefined;
    }
  };
  const choice = <Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined =>
    tolerating(() => readChoice(query, name, choices));
  const isOn = (name: string): boolean | undefined => tolerating(() => readSwitch(query, name));
  const time = query.get('time');
  const settings = {
    view: choice('view', views) ?? 'lit',
    quality: choice('quality', qualities) ?? 'auto',
    instrument: choice('instrument', instrumentNames) ?? 'none',
    mapStyle: choice('map-style', mapStyles) ?? 'shaded',
    moment: tolerating(() => parseNumber('time', time ?? '0')) ?? 0,
    playing: (isOn('play') ?? time === null) && autoplay,
    walking: isOn('walk') ?? false,
    orbit: tolerating(() => readOrbit(query)),
  };
  return { settings, faults };
}

/** `base` with the state's settings in place of any earlier ones. Those at their defaults are left out. */
export function writeSettings(base: URL, state: State, autoplay: boolean): URL {
  const { quality, instrument, mapStyle, moment, playing, pose } = state;
  const { view = 'lit', orbit } = state.awaited ?? state;
  const figures = orbit && figuresOfOrbit(orbit);
  return withParameters(base, {
    view: view !== 'lit' && view,
    quality: quality !== 'auto' && quality,
    instrument: instrument !== 'none' && instrument,
    'map-style': mapStyle !== 'shaded' && mapStyle,
    time: (moment !== 0 || (autoplay && !playing)) && String(moment),
    play: moment !== 0 && playing && '1',
    orbit: figures && [figures.azimuth, figures.elevation, figures.distance].join(),
    target: figures?.target.join(),
    eye: eyeOf(state)?.join(),
    walk: state.flying && state.walking === true && '1',
    facing: pose && facingOf(pose).join(),
  });
}
