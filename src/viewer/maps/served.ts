// The files that come with the page, as `terrawave view` serves them: ?files=PREFIX.
import { InputError } from '../../errors.js';
import { companionsOf } from '../../io/heightmap/formats.js';
import { show } from '../../recipe/validate.js';
import { fileNameOf, type MapFile } from './open-map.js';

async function fetchFile(prefix: string, source: string, signal: AbortSignal): Promise<Blob | undefined> {
  const address = prefix + encodeURIComponent(source);
  if (!URL.canParse(address, location.href) || new URL(address, location.href).origin !== location.origin)
    throw new InputError(`This link: files is ${show(prefix)}. Give a path on this page's own server, such as files/.`);
  // The mode holds for redirects too.
  const response = await fetch(address, { mode: 'same-origin', cache: 'no-cache', signal }).catch(() => {
    throw new InputError(`${source} could not be fetched from this page's server. Check that it is still running.`);
  });
  // Some hosts answer with their front page where they have no such file.
  if (response.status === 404 || (response.ok && response.headers.get('content-type')?.startsWith('text/html')))
    return undefined;
  if (!response.ok) throw new InputError(`${source}: this page's server answered ${response.status}. Open the file.`);
  return response.blob();
}

/** Gives nothing where the link names no prefix, or the server has no such file. */
export async function findServed(source: string, signal: AbortSignal): Promise<MapFile | undefined> {
  const prefix = new URLSearchParams(location.search).get('files');
  if (prefix === null) return undefined;
  const content = await fetchFile(prefix, source, signal);
  if (!content) return undefined;
  const names = companionsOf(source);
  const [sidecar, prj] = await Promise.all(
    [names.sidecar, names.prj].map(async (name) => (name ? fetchFile(prefix, name, signal) : undefined)),
  );
  return { name: fileNameOf(source), content, sidecar, prj, served: true };
}
