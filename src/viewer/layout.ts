// What the page's layout needs beyond layout.css.
import { element } from './page.js';

/** In such a window the panel would leave too little of the picture, so it starts folded. */
const CRAMPED = '(width <= 700px), (height <= 300px)';

/** Folds and unfolds the panel with its button. */
function watchFold(): void {
  const button = element('fold', HTMLButtonElement);
  const show = (open: boolean): void => {
    document.documentElement.dataset.panel = open ? 'open' : 'folded';
    button.ariaExpanded = String(open);
  };
  button.addEventListener('click', () => show(button.ariaExpanded !== 'true'));
  show(!matchMedia(CRAMPED).matches);
}

/** Where the messages do not all fit, scrolls to the start of each new one. */
function revealMessages(): void {
  const messages = element('messages', HTMLElement);
  new MutationObserver((changes) => {
    const card = changes.flatMap(({ addedNodes }) => [...addedNodes]).findLast((node) => node.isConnected);
    if (card instanceof Element)
      messages.scrollTop += card.getBoundingClientRect().top - messages.getBoundingClientRect().top;
  }).observe(messages, { childList: true });
}

export function startLayout(): void {
  watchFold();
  revealMessages();
}
