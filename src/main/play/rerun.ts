/** A replay in the host. The recording's edits are shown as a gesture's preview, which leaves nothing behind. */
import { diff } from '../../shared/document/diff';
import { type JsonObject, sameJson } from '../../shared/document/json';
import type { World } from '../../shared/document/schema';
import { withIds } from '../../shared/document/transaction';
import { applyOps } from '../../shared/protocol/edits';
import { Refusal } from '../../shared/refusal';
import type { Recording } from '../../shared/sim/recording/format';
import { Replay } from '../../shared/sim/recording/replay';
import { filesDigested } from '../assets/digestion';
import type { EditedDocument, Gesture } from '../edit/edited-document';
import type { Host } from '../host';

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

  close(): void {
    if (this.gesture && this.edited.gesture === this.gesture) this.edited.cancel();
  }

  private async show(written: JsonObject): Promise<World> {
    const { edited, host } = this;
    if (this.gesture || !sameJson(written, edited.written)) {
      this.gesture ??= edited.begin('The replay');
      edited.preview(this.gesture, diff(this.gesture.before, withIds(written)));
    }
    const { document } = host.world;
    await filesDigested(document);
    return document;
  }
}
