import { getSystemErrorMap } from 'node:util';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  ENOTDIR: 'a part of the path is a file, and not a folder. Check the path.',
  EISDIR: 'it is a folder. Name a file.',
  ELOOP: 'its symbolic links go round in a circle. Mend or remove them.',
  ENAMETOOLONG: 'the name is too long for the file system. Use a shorter one.',
  EACCES: 'permission is denied. Check its owner and mode.',
  EPERM: 'the system does not permit it. Check its owner, and that it is not locked or open in another program.',
  EBUSY: 'it is in use. Close the program that has it open, or use another name.',
  EROFS: 'the disk is read-only. Write to another folder.',
  ENOSPC: 'the disk is full. Free some space.',
  EDQUOT: 'your disk quota is used up. Free some space.',
  EFBIG: 'it is larger than a file may be here. Write a smaller one, or use another disk.',
  EMFILE: 'too many files are open. Raise the limit, with ulimit -n.',
  EIO: 'the disk or the network share failed. Check it, and try again.',
};

/** The system's complaint in words, or undefined for an error that is not the system's. */
export function reasonOf(error: unknown): string | undefined {
  const { code = '', errno = 0, syscall, message } = error as NodeJS.ErrnoException;
  return syscall && (REASONS[code] ?? `${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
}

/** Words the system's complaint about writing `what`. Any other error is returned as it is. */
export function writeFailure(what: string, error: unknown): unknown {
  const reason = reasonOf(error);
  return reason ? new Error(`Cannot write ${what}: ${reason}`) : error;
}
