import type { DocumentApi, DocumentUpdate, EditApi } from '../../shared/protocol/edits';
import type { Host } from '../host';
import { DocumentFeed } from './document-feed';
import { EditorLink } from './editor-link';

/** Takes one page's edits, and keeps its mirror of the document in step. */
export class MirrorLink {
  /** Plain functions, to be spread into what a port offers. */
  readonly api: DocumentApi;

  private readonly editor: EditorLink;
  private feed: DocumentFeed | undefined;
  private unanswered = 0;

  constructor(
    private readonly host: Host,
    private readonly send: (update: DocumentUpdate) => Promise<unknown>,
  ) {
    this.editor = new EditorLink(host);
    const calls = Object.entries(this.editor.api) as [string, (...args: unknown[]) => unknown][];
    const flushing = calls.map(([name, call]) => [
      name,
      (...args: unknown[]) => {
        try {
          return call(...args);
        } finally {
          this.flush();
        }
      },
    ]);
    this.api = {
      ...(Object.fromEntries(flushing) as EditApi),
      followDocument: () => {
        this.feed?.close();
        this.feed = new DocumentFeed(host);
        host.off('change', this.flushIfIdle).on('change', this.flushIfIdle);
        this.flush();
      },
    };
  }

  /** Sends what the mirror lacks at once, and so ahead of any answer that follows. */
  readonly flush = (): void => {
    const update = this.feed?.next();
    if (!update) return;
    this.unanswered++;
    const answered = (): void => {
      this.unanswered--;
      this.flushIfIdle();
    };
    // A send fails only when the page has gone.
    void this.send(update).then(answered, answered);
  };

  close(): void {
    this.host.off('change', this.flushIfIdle);
    this.feed?.close();
    this.feed = undefined;
    this.editor.close();
  }

  /** A busy page gets fewer and larger updates, and never a backlog. */
  private readonly flushIfIdle = (): void => {
    if (this.unanswered === 0) this.flush();
  };
}
