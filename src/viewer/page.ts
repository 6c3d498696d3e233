// The page's elements, and the root's data-state, which says how things stand.

export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

const standing = { presented: false, failed: false };

/** `presented`: a picture is on screen. `failed`: an error is showing. */
export function setStanding(change: Partial<typeof standing>): void {
  const { presented, failed } = Object.assign(standing, change);
  const { dataset } = document.documentElement;
  const state = failed ? 'error' : presented ? 'ready' : 'loading';
  if (dataset.state !== state) dataset.state = state;
}
