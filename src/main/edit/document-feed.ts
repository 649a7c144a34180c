import type { DocumentUpdate, Op, Selection } from '../../shared/protocol/edits';
import type { Host } from '../host';

/** For a page that has fallen this far behind, the whole document is less to hold and to apply. */
const MOST_PENDING_OPS = 100_000;

/** Tells what one page's mirror lacks: the whole document once, and from then on only ops. */
export class DocumentFeed {
  /** The host's `opening` that the mirror has a document of. */
  private opening: number | undefined;
  private selection: Selection | undefined;
  private pending: Op[] = [];

  constructor(private readonly host: Host) {
    host.on('ops', this.collect);
  }

  /** Gives nothing if the mirror is up to date. Every update must reach it, in order. */
  next(): DocumentUpdate | undefined {
    const { edited, opening } = this.host;
    const { selection, written } = edited;
    const [ops, isNew, selects] = [
      this.pending,
      opening !== this.opening,
      selection !== this.selection,
    ];
    this.pending = [];
    this.opening = opening;
    this.selection = selection;
    if (isNew) return { document: written, ops: [], selection };
    if (selects) return { ops, selection };
    return ops.length > 0 ? { ops } : undefined;
  }

  close(): void {
    this.host.off('ops', this.collect);
  }

  private readonly collect = (ops: readonly Op[]): void => {
    if (this.pending.length + ops.length > MOST_PENDING_OPS) this.opening = undefined;
    if (this.opening !== this.host.opening) this.pending = [];
    else for (const op of ops) this.pending.push(op);
  };
}
