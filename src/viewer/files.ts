import { element } from './page.js';

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser needs the address until it has started saving.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFiles(): void {
  element('file', HTMLInputElement).click();
}

/** Calls `open` with the files that the user chooses, or drops anywhere on the page. */
export function watchFiles(open: (files: File[]) => void): void {
  const input = element('file', HTMLInputElement);
  const { classList } = document.documentElement;
  const take = (files: FileList | null | undefined): void => {
    if (files?.length) open(Array.from(files));
  };
  input.addEventListener('change', () => {
    take(input.files);
    input.value = '';
  });
  addEventListener('dragover', (event) => {
    event.preventDefault();
    classList.add('dropping');
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    classList.remove('dropping');
    take(event.dataTransfer?.files);
  });
}
