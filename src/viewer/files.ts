import { say, type Extras } from './messages.js';
import { element } from './page.js';
import { Lane } from './tasks.js';

/** Reads the files that the user gives, by whichever button or drop. */
export const fileLane = new Lane('open', { errorTopic: 'input' });

/** Who asked for the files that are being chosen, unless it is the Open button. */
let receiver: ((files: File[]) => void) | undefined;

/** Ends the reading, and says what the user should know of it. */
export function tellOfFiles(notes: readonly string[], buttons?: Extras['buttons']): void {
  fileLane.clear();
  if (notes.length > 0) say('open', notes.join('\n'), { buttons });
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser needs the address until it has started saving.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFiles(): void {
  chooseFilesFor(undefined);
}

export function chooseFilesFor(receive: typeof receiver): void {
  receiver = receive;
  element('file', HTMLInputElement).click();
}

/** Calls `open` with the files that the user chooses, or drops anywhere on the page. */
export function watchFiles(open: (files: File[]) => void): void {
  const input = element('file', HTMLInputElement);
  const { classList } = document.documentElement;
  const take = (files: FileList | null | undefined, receive = open): void => {
    if (files?.length) receive(Array.from(files));
  };
  input.addEventListener('change', () => {
    take(input.files, receiver);
    receiver = undefined;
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
