// What --resume knows a finished file by. Most formats have no room to say which settings made them, so a hidden log does.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import type { Field } from '../../field/field.js';
import { meshSettingsOf } from '../../io/bake/mesh/settings.js';
import type { BakeRequest } from '../../io/bake/request.js';
import { bytesOf } from '../../io/bytes.js';
import type { Raster } from '../../sources/raster/raster.js';
import { digestOf, hiddenStem } from '../partials.js';
import { writeFailure } from '../system-errors.js';
import { Checksum } from './checksum.js';
import { listTasks, type BatchFlags } from './tasks.js';

/** All of a source that can change a file. */
function fingerprint({ samples, ...rest }: Raster): object {
  const checksum = new Checksum();
  checksum.add(bytesOf(samples));
  return { ...rest, notes: undefined, samples: checksum.text };
}

interface Entry {
  readonly settings: string;
  readonly checksum: string;
}

/**
 * A line for each file that was written: the digest of its settings, its checksum, and what its name adds to the
 * output's. Shards append to one log, and the last line for a file holds. A lost or torn line only costs time.
 */
export class ResumeLog {
  private readonly path: string;
  private readonly settings: string;
  private readonly entries: Map<string, Entry>;

  constructor(
    private readonly field: Field,
    private readonly request: BakeRequest,
    private readonly flags: BatchFlags,
  ) {
    const { stem, extension, map, engine, time, range, trueRange, counts, sharedEdges, detail } = request;
    this.path = join(dirname(stem + extension), `${hiddenStem(stem + extension)}.resume`);
    // A file's name gives its tile, and under --seeds its seed.
    const recipe = { ...field.recipe, ...(flags.seeds && { seed: undefined }) };
    const all = [
      manifest.version,
      flags.backend,
      recipe,
      map,
      engine,
      time,
      range,
      trueRange,
      counts,
      sharedEdges,
      detail,
      request.recenter,
      ...Object.entries(meshSettingsOf(request)),
      ...Object.values(field.rasters).map(fingerprint),
    ];
    this.settings = digestOf(JSON.stringify(all));
    this.entries = this.read();
  }

  private read(): Map<string, Entry> {
    const { stem, extension } = this.request;
    try {
      const lines = readFileSync(this.path, 'latin1').matchAll(
        /^(\w{16}) (\d+:\w+) ((?:[\w.!~*'()-]|%[\dA-F]{2})*);$/gm,
      );
      return new Map(
        Array.from(lines, ([, settings, checksum, suffix]) => [
          stem + decodeURIComponent(suffix) + extension,
          { settings, checksum },
        ]),
      );
    } catch {
      return new Map();
    }
  }

  /** Whether these settings gave the file at `path` this checksum. */
  has(path: string, checksum: string): boolean {
    const entry = this.entries.get(path);
    return entry?.settings === this.settings && entry.checksum === checksum;
  }

  add(path: string, checksum: string): void {
    if (this.has(path, checksum)) return;
    const suffix = path.slice(this.request.stem.length, -this.request.extension.length);
    try {
      appendFileSync(this.path, `${this.settings} ${checksum} ${encodeURIComponent(suffix)};\n`);
    } catch (error) {
      throw writeFailure(this.path, error);
    }
  }

  /** Files of this output's name, other than this run's, that are not known to come from these settings. */
  leftovers(): string[] {
    const { field, request, flags } = this;
    const [own, all] = [flags.shard, undefined].map((shard) =>
      listTasks(field, request, { ...flags, shard }).map(({ path }) => path),
    );
    // The folder is read first, since another shard logs a file before that takes its name.
    const present = new Set(readdirSync(dirname(this.path)));
    const entries = this.read();
    const others = new Set([...all, ...entries.keys()]);
    for (const path of own) others.delete(path);
    return [...others].filter((path) => present.has(basename(path)) && entries.get(path)?.settings !== this.settings);
  }
}
