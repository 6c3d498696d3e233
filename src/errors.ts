/** The caller's recipe, option or file is wrong. The message says where, what, and how to mend it. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The text to show a user for anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `read`, and puts the name of the file or URL in front of any complaint about its content. */
export function blaming<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
  }
}
