/** A replay in the host. The recording's edits are shown as a gesture's preview, which leaves nothing behind. */
import { diff } from '../../shared/document/diff';
import { type JsonObject, sameJson } from '../../shared/document/json';
import { withIds } from '../../shared/document/transaction';
import { applyOps } from '../../shared/protocol/edits';
import { Refusal } from '../../shared/refusal';
import { markOf, type Recording } from '../../shared/sim/recording/format';
import { type Prepared, Replay } from '../../shared/sim/recording/replay';
import type { EditedDocument, Gesture } from '../edit/edited-document';
import type { Host } from '../host';
import { type Reached, readyFrom, versionOf } from './reached';

export type ReplayWorld = 'open' | 'recorded';

/** Whether the recording's own edits lead to this document, as they do just after it was made. */
function passesThrough({ world, events }: Recording, written: JsonObject): boolean {
  let version = world;
  try {
    return events.some(
      (event) =>
        event.type === 'edit' && sameJson((version = applyOps(version, event.ops)), written),
    );
  } catch {
    // The replay names the edit that does not fit, when it comes to it.
    return false;
  }
}

export class Rerun {
  replay!: Replay;
  /** What the replay was last given. */
  reached!: Reached;

  private readonly edited: EditedDocument;
  private gesture: Gesture | undefined;

  private constructor(private readonly host: Host) {
    this.edited = host.edited;
  }

  static async open(
    host: Host,
    path: string,
    recording: Recording,
    where: ReplayWorld,
  ): Promise<Rerun> {
    const rerun = new Rerun(host);
    host.edited.cancel();
    const { written } = host.edited;
    const world =
      where === 'recorded' || passesThrough(recording, written) ? recording.world : written;
    try {
      rerun.replay = await Replay.open({ ...recording, world }, (_, next) => rerun.show(next));
      return rerun;
    } catch (error) {
      rerun.close();
      throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
    }
  }

  /** The keys of the other worlds that were played then, and are missing or different now. */
  get changedWorlds(): string[] {
    return Object.entries(this.replay.recording.far ?? {}).flatMap(([key, mark]) => {
      const document = this.host.far.hosts.get(key)?.world.document;
      return document && markOf(document) === mark ? [] : key;
    });
  }

  close(): void {
    if (this.gesture && this.edited.gesture === this.gesture) this.edited.cancel();
  }

  private async show(written: JsonObject): Promise<Prepared> {
    const { edited, host } = this;
    if (this.gesture || !sameJson(written, edited.written)) {
      this.gesture ??= edited.begin('The replay');
      edited.preview(this.gesture, diff(this.gesture.before, withIds(written)));
    }
    return versionOf((this.reached = await readyFrom(host)));
  }
}
