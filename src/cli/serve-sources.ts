// Hands a recipe's files to the viewer.
import { randomBytes } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { RequestListener } from 'node:http';
import { unescape } from 'node:querystring';
import { pipeline } from 'node:stream';

/**
 * Serves exactly these files, by their names under a prefix, and passes any other request on. The prefix cannot be
 * guessed, so another user of the machine, or another page in the browser, cannot fetch them.
 */
export function serveSources(
  files: ReadonlyMap<string, string>,
  others: RequestListener,
): { prefix: string; listener: RequestListener } {
  const prefix = `files-${randomBytes(12).toString('hex')}/`;
  // A browser escapes some characters that encodeURIComponent leaves, so names are compared unescaped.
  const pathOf = (url = ''): string | undefined =>
    url.startsWith(`/${prefix}`) ? files.get(unescape(url.slice(prefix.length + 1))) : undefined;
  const listener: RequestListener = (request, response) => {
    const path = pathOf(request.url);
    if (path === undefined) return others(request, response);
    const stream = createReadStream(path).once('error', () => response.headersSent || response.writeHead(404).end());
    stream.once('open', () => {
      response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' });
      // A page that is closed part way needs no word.
      pipeline(stream, response, () => undefined);
    });
  };
  return { prefix, listener };
}
