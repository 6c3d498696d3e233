/** A file's own name, from a path with either kind of slash. */
export function withoutFolder(path: string): string {
  return path.replace(/^.*[/\\]/s, '');
}

/** A sidecar takes its file's whole name, so that baking hills.json to hills.png cannot overwrite the recipe. */
export function sidecarName(name: string): string {
  return `${name}.json`;
}
