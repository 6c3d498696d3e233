// The page's elements, and the root's data-state, which says how things stand.

export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** The value of one of style.css's colours, such as `accent`. */
export function themeColor(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Gives the canvas the image's size too. It is drawn in software, so that it does not wait for a busy GPU. */
export function putImage(canvas: HTMLCanvasElement, image: ImageData): void {
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
}

const standing = { mounted: false, presented: false, failed: false };

/** `mounted`: the controls are there. `presented`: a picture is on screen. `failed`: an error is showing. */
export function setStanding(change: Partial<typeof standing>): void {
  const { mounted, presented, failed } = Object.assign(standing, change);
  const { dataset } = document.documentElement;
  const state = mounted && failed ? 'error' : mounted && presented ? 'ready' : 'loading';
  if (dataset.state !== state) dataset.state = state;
}
