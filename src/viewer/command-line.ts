// Writes commands that can be pasted into a shell.

/** Double quotes serve in POSIX shells, PowerShell and cmd alike, unless the word holds something that they expand. */
function quoted(word: string): string {
  if (/^[\p{L}\p{N}_./+,-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** A file's name, kept from being read as a flag. */
export function pathArgument(name: string): string {
  return name.startsWith('-') ? `./${name}` : name;
}

/** A flag that is false or absent is left out, one that is true takes no value, and one with a list is repeated. */
export function commandLine(
  words: string[],
  output: string,
  flags: Record<string, string | number | boolean | readonly string[] | undefined>,
): string {
  const given = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    if (typeof value === 'object') return value.flatMap((each) => [`--${name}`, each]);
    return value === true ? [`--${name}`] : [`--${name}`, String(value)];
  });
  return ['terrawave', ...words, ...given, '-o', pathArgument(output)].map(quoted).join(' ');
}
