import type { TextFault } from '../../shared/document/fault';
import type { EditApi, Op, Selection } from '../../shared/protocol/edits';
import { messageOf } from '../../shared/refusal';

export type RemoteEdits = {
  readonly [Name in keyof EditApi]: (
    ...args: Parameters<EditApi[Name]>
  ) => Promise<ReturnType<EditApi[Name]>>;
};

/** A function is called when its turn comes, and so sees the mirror after all earlier edits. */
export type PlannedOps = readonly Op[] | (() => readonly Op[]);

function opsOf(planned: PlannedOps): readonly Op[] {
  return typeof planned === 'function' ? planned() : planned;
}

interface WaitingPreview {
  ops: PlannedOps | undefined;
  readonly accepted: Promise<boolean>;
}

/**
 * Makes a page's edits one at a time, in the order in which they were asked for. Nothing here
 * rejects: a refusal is reported, and the call gives `false`. By then the mirror shows the result.
 */
export class EditQueue {
  private last: Promise<unknown> = Promise.resolve();
  /** The last call in the queue, if that is a preview that has not been sent. */
  private waiting: WaitingPreview | undefined;

  constructor(
    private readonly connection: Promise<{ readonly host: RemoteEdits }>,
    private readonly report: (refusal: string) => void,
  ) {}

  edit(label: string, ops: PlannedOps): Promise<boolean> {
    return this.attempt((host) => host.edit(label, opsOf(ops)));
  }

  begin(label: string): Promise<boolean> {
    return this.attempt((host) => host.begin(label));
  }

  /** At most one is in flight. Of those that wait behind it, only the newest is sent. */
  preview(ops: PlannedOps): Promise<boolean> {
    if (this.waiting) {
      this.waiting.ops = ops;
      return this.waiting.accepted;
    }
    const preview: WaitingPreview = {
      ops,
      accepted: this.attempt(async (host) => {
        if (this.waiting === preview) this.waiting = undefined;
        if (preview.ops) await host.preview(opsOf(preview.ops));
      }),
    };
    this.waiting = preview;
    return preview.accepted;
  }

  commit(): Promise<boolean> {
    return this.attempt((host) => host.commit());
  }

  cancel(): Promise<boolean> {
    if (this.waiting) this.waiting.ops = undefined;
    return this.attempt((host) => host.cancel());
  }

  select(selection: Selection): Promise<boolean> {
    return this.attempt((host) => host.select(selection));
  }

  text(): Promise<string | undefined> {
    return this.inTurn((host) => host.text());
  }

  /** Gives nothing if it was refused for a cause that has no place in the text. */
  replaceText(text: string): Promise<readonly TextFault[] | undefined> {
    return this.inTurn((host) => host.replaceText(text));
  }

  /** Resolves when all that has been asked for so far is done. */
  async settled(): Promise<void> {
    await this.last;
  }

  private async attempt(call: (host: RemoteEdits) => Promise<void>): Promise<boolean> {
    return (await this.inTurn((host) => call(host).then(() => true))) ?? false;
  }

  private inTurn<T>(call: (host: RemoteEdits) => Promise<T>): Promise<T | undefined> {
    this.waiting = undefined;
    const result = this.last
      .then(async () => call((await this.connection).host))
      .catch((error: unknown) => void this.report(messageOf(error)));
    this.last = result;
    return result;
  }
}
