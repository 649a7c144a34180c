import type { ShaderFault } from '../../shared/protocol/shaders';
import { BUILT_IN, type Sources } from './sources';

/** A device that is lost this soon after a change of shaders is taken to be lost through it. */
export const SUSPECT_MS = 60_000;

const REVERTED =
  'the GPU was lost after this version was loaded, so the one before it is in use. Change the file or reload to try again';

/** Finds the shaders that lose a device, and keeps them out of use. */
export class Suspects {
  /** By file: a text that lost the device, and what stands in for it while the file holds it. */
  private readonly banned = new Map<string, { text: string; standIn: string | undefined }>();
  private lastChange: { time: number; before: Sources; after: Sources } | undefined;

  changed(before: Sources, after: Sources): void {
    this.lastChange = { time: Date.now(), before, after };
  }

  /** The last change is not to be blamed for the next loss. */
  excuse(): void {
    this.lastChange = undefined;
  }

  pardon(): void {
    this.banned.clear();
  }

  deviceLost(): void {
    const { lastChange } = this;
    this.excuse();
    if (!lastChange || Date.now() - lastChange.time > SUSPECT_MS) return;
    for (const [file, text] of lastChange.after) {
      const standIn = lastChange.before.get(file);
      if (text === standIn || text === BUILT_IN.get(file)) continue;
      // If this was itself a stand-in, the file's own text stays banned.
      const known = this.banned.get(file);
      this.banned.set(file, { text: known?.standIn === text ? known.text : text, standIn });
    }
  }

  /** The sources to use in place of these, and a fault for each file that is held back. */
  cleared(onDisk: Sources): [Sources, ShaderFault[]] {
    const sources = new Map(onDisk);
    for (const [file, { text, standIn }] of this.banned) {
      if (onDisk.get(file) !== text) this.banned.delete(file);
      else if (standIn !== undefined) sources.set(file, standIn);
    }
    return [
      sources,
      [...this.banned.keys()].map((file) => ({ file, line: 1, column: 1, message: REVERTED })),
    ];
  }
}
