// OBJ, MTL and PLY state no encoding, so a name in them is its bytes. Where they are not UTF-8, each byte from 0x80 is held
// as a lone surrogate, as in Python's PEP 383. Valid text has none of those, so distinct names stay distinct.

const RAW_BYTE = /[\uDC80-\uDCFF]/gu;

export function keepBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte)).join('');
}

/** A name as text, with each byte that is not UTF-8 as its code, such as %FC. */
export function readable(name: string): string {
  return name.replace(RAW_BYTE, (raw) => `%${(raw.charCodeAt(0) & 0xff).toString(16).toUpperCase()}`);
}

export function isUtf8(name: string): boolean {
  return readable(name) === name;
}

const LONGEST_QUOTED = 80;

/** A name for a message. A long one keeps its end, which says most about a path. */
export function quoted(name: string): string {
  const text = readable(name).replace(/\p{Cc}/gu, '\uFFFD');
  return `"${text.length > LONGEST_QUOTED ? `…${text.slice(-LONGEST_QUOTED)}` : text}"`;
}

const MOST_LISTED = 8;

/** Items for a message, which stays short however many there are. */
export function listed(items: Iterable<string>): string {
  const all = [...new Set(items)];
  return (
    all.slice(0, MOST_LISTED).join(', ') + (all.length > MOST_LISTED ? ` and ${all.length - MOST_LISTED} more` : '')
  );
}

/** A name that is safe on one line of a header, and in a file's name. */
export function plainName(name: string): string {
  return name.replace(/[^\p{L}\p{N}._-]+/gu, '_');
}

/** What the names of a file's companions start with. */
export function stemOf(name: string): string {
  return plainName(name.replace(/\.\w+$/, ''));
}

export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

/** The name of an image's copy: the stem, and then its own extension. */
export function copyName(stem: string, original: string): string {
  return stem + (/\.\w+$/.exec(original)?.[0] ?? '');
}
