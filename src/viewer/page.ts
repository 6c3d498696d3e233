// The parts of the page that say how things stand: the root's data-state, and the messages.

export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Messages of one topic replace each other. `input` and `gpu` are errors, and `figures` can be copied. */
export type Topic = 'input' | 'gpu' | 'adapter' | 'task' | 'work' | 'figures';

const cards = new Map<Topic, HTMLElement>();
let presented = false;

function publishState(): void {
  const failed = cards.has('input') || cards.has('gpu');
  document.documentElement.dataset.state = failed ? 'error' : presented ? 'ready' : 'loading';
}

export function setPresented(value: boolean): void {
  if (presented === value) return;
  presented = value;
  publishState();
}

export function dismiss(topic: Topic): void {
  cards.get(topic)?.remove();
  if (cards.delete(topic)) publishState();
}

function createCopyButton(words: Element): HTMLElement {
  const button = Object.assign(document.createElement('button'), { textContent: 'Copy' });
  button.onclick = () =>
    navigator.clipboard.writeText(words.textContent).then(
      () => (button.textContent = 'Copied'),
      // Without leave to write, the text is selected for Ctrl+C.
      () => getSelection()?.selectAllChildren(words),
    );
  return button;
}

function createCard(topic: Topic): HTMLElement {
  const card = Object.assign(document.createElement('div'), { className: 'card', id: `${topic}-message` });
  const close = Object.assign(document.createElement('button'), { textContent: '✕' });
  card.setAttribute('role', topic === 'input' || topic === 'gpu' ? 'alert' : 'status');
  card.append(document.createElement('span'), document.createElement('progress'), close);
  if (topic === 'figures') card.append(createCopyButton(card.children[0]));
  element('messages', HTMLElement).append(card);
  cards.set(topic, card);
  return card;
}

/** Work under way. `done` runs from 0 to 1, where that is known. */
interface Work {
  done?: number;
  cancel: () => void;
}

/** Shows `text` as plain text, whatever names from files or URLs it holds. */
export function say(topic: Topic, text: string, work?: Work): void {
  const [words, bar, button] = Array.from((cards.get(topic) ?? createCard(topic)).children) as HTMLElement[];
  words.textContent = text;
  bar.hidden = !work;
  if (work?.done === undefined) bar.removeAttribute('value');
  else bar.setAttribute('value', String(work.done));
  Object.assign(button, { onclick: work?.cancel ?? (() => dismiss(topic)), ariaLabel: work ? 'Cancel' : 'Dismiss' });
  publishState();
}
