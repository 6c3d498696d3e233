// The cards that tell of errors, work under way and results. All text is shown as it is, whatever names it holds.
import { messageOf } from '../errors.js';
import { element, setStanding } from './page.js';

/** Each topic has one card, so its messages replace each other. `input` and `gpu` are errors. */
export type Topic =
  | ('input' | 'gpu' | 'adapter' | 'link' | 'open' | 'subdivide' | 'export' | 'verify' | 'benchmark' | 'note')
  | ('faces' | 'find' | 'found' | 'missing' | 'keep' | 'lost');

/** Words, or words in turn with tables and commands, which are set in a fixed width. */
export type Text = string | readonly (string | { readonly code: string })[];

export interface Extras {
  readonly title?: string;
  readonly buttons?: Readonly<Record<string, (button: HTMLButtonElement) => void>>;
  /** A result has a button that copies it. */
  readonly kind?: 'result' | 'error';
}

const cards = new Map<Topic, HTMLElement>();

const isError = (topic: Topic): boolean => topic === 'input' || topic === 'gpu';

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** Puts a new card in place of the topic's last one. `close` is what its ✕ does. */
function show(topic: Topic, parts: HTMLElement[], close: { ariaLabel: string; onclick: () => void }): HTMLElement {
  const card = create('div', { className: 'card', id: `${topic}-message`, role: 'status' });
  const button = create('button', { className: 'close', textContent: '✕', ...close });
  card.append(...parts, button);
  const old = cards.get(topic);
  const hadFocus = old?.contains(document.activeElement);
  if (old) old.replaceWith(card);
  else element('messages', HTMLElement).append(card);
  if (hadFocus) button.focus();
  cards.set(topic, card);
  setStanding({ failed: [...cards.keys()].some(isError) });
  return card;
}

export function dismiss(topic: Topic): void {
  const card = cards.get(topic);
  if (!card) return;
  if (card.contains(document.activeElement)) element('picture', HTMLElement).focus();
  card.remove();
  cards.delete(topic);
  setStanding({ failed: [...cards.keys()].some(isError) });
}

/** Copies text, and says so on the button. Where the page may not, it offers the text to be copied by hand. */
export async function copy(text: string, button: HTMLElement): Promise<void> {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
    button.addEventListener('blur', () => (button.textContent = label), { once: true });
  } catch {
    say('note', ['This page may not use the clipboard. Press Ctrl+C to copy the selected text.', { code: text }]);
    getSelection()?.selectAllChildren(cards.get('note')?.querySelector('pre') ?? button);
  }
}

export function say(topic: Topic, text: Text, { title, buttons, kind }: Extras = {}): void {
  const parts = [
    ...(title ? [create('strong', { textContent: title })] : []),
    ...(typeof text === 'string' ? [text] : text).map((part) =>
      typeof part === 'string'
        ? create('span', { className: 'words', textContent: part })
        : create('pre', { textContent: part.code }),
    ),
  ];
  const whole = parts.map((part) => part.textContent).join('\n');
  const row = create('span', { className: 'buttons' });
  const actions: Extras['buttons'] = {
    ...(kind === 'result' && { Copy: (button) => void copy(whole, button) }),
    ...buttons,
  };
  for (const [textContent, action] of Object.entries(actions)) {
    const button = row.appendChild(create('button', { textContent }));
    button.onclick = () => action(button);
  }
  const card = show(topic, row.hasChildNodes() ? [...parts, row] : parts, {
    ariaLabel: 'Dismiss',
    onclick: () => dismiss(topic),
  });
  if (kind === 'error' || isError(topic)) card.role = 'alert';
  card.toggleAttribute('data-result', kind === 'result');
}

/** Shows work under way, with a button that cancels it. `done` runs from 0 to 1, where that is known. */
export function showWork(topic: Topic, label: string, done: number | undefined, cancel: () => void): void {
  // The card is kept from one report to the next, or a click on its button could fall between two of them.
  const old = cards.get(topic);
  const card = old?.querySelector('progress')
    ? old
    : show(topic, [create('span', { className: 'words' }), create('progress')], {
        ariaLabel: 'Cancel',
        onclick: cancel,
      });
  const [words, bar] = Array.from(card.children);
  if (words.textContent !== label) words.textContent = bar.ariaLabel = label;
  if (done === undefined) bar.removeAttribute('value');
  else bar.setAttribute('value', String(done));
}

/** Runs `action`, shows any error that it throws, and says whether it went through. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    say('input', messageOf(error));
    return false;
  }
}
