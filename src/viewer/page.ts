// The parts of the page that say how things stand: the root's data-state, and the messages.

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** Messages of one topic replace each other. `input` and `gpu` are errors. */
export type Topic = 'input' | 'gpu' | 'adapter' | 'task';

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

function createCard(topic: Topic): HTMLElement {
  const card = Object.assign(document.createElement('div'), { className: 'card', id: `${topic}-message` });
  const close = Object.assign(document.createElement('button'), { textContent: '✕', onclick: () => dismiss(topic) });
  card.setAttribute('role', topic === 'input' || topic === 'gpu' ? 'alert' : 'status');
  close.setAttribute('aria-label', 'Dismiss');
  card.append(document.createElement('span'), close);
  element('messages', HTMLElement).append(card);
  cards.set(topic, card);
  return card;
}

/** Shows `text` as plain text, whatever names from files or URLs it holds. */
export function say(topic: Topic, text: string): void {
  (cards.get(topic) ?? createCard(topic)).children[0].textContent = text;
  publishState();
}
