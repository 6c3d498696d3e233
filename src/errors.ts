/** The caller's recipe, option or file is wrong. The message says where, what, and how to mend it. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The text to show a user for anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Puts the name of a file, or a place in one, in front of a complaint about its content. */
export function blame(source: string, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
}

export function blaming<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw blame(source, error);
  }
}
