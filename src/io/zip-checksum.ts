import crc32 from 'crc-32';

/** fflate neither checks an entry's CRC nor gives it. It stands just before the entry's sizes, in the directory. */
export function passesChecksum(archive: Uint8Array, entry: Uint8Array): boolean {
  const crc = crc32.buf(entry);
  const view = new DataView(archive.buffer, archive.byteOffset, archive.byteLength);
  for (let at = archive.length - 20; at >= 0; at--)
    if (view.getUint32(at) === 0x504b0102 && view.getInt32(at + 16, true) === crc) return true;
  return false;
}
