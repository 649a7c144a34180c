import { z } from 'zod';

import { TextRefusal } from '../../shared/document/fault';
import { canonicalName } from '../../shared/document/json';
import { LIMITS } from '../../shared/limits';
import type { EditApi } from '../../shared/protocol/edits';
import { Refusal } from '../../shared/refusal';
import type { Host } from '../host';
import type { Gesture } from './edited-document';
import { withoutMark } from './world-file';

const LONGEST_LABEL = 120;

export const selectionSchema = z.object({
  placements: z.array(z.number()),
  nodes: z.array(
    z.object({
      creation: z.string().transform(canonicalName),
      path: z.array(z.union([z.string(), z.number()])),
    }),
  ),
});

function labelOf(label: string): string {
  return label.slice(0, LONGEST_LABEL);
}

/** One page's hold on the document. A gesture belongs to the link that began it. */
export class EditorLink {
  private gesture: Gesture | undefined;

  constructor(private readonly host: Host) {}

  /** Plain functions, to be spread into what a port offers. */
  readonly api: EditApi = {
    edit: (label, ops) => void this.host.edit(labelOf(label), ops),
    begin: (label) => void (this.gesture = this.host.edited.begin(labelOf(label))),
    preview: (ops) => this.host.edited.preview(this.gesture, ops),
    commit: () => this.host.edited.commit(this.gesture),
    cancel: () => this.close(),
    select: (selection) => {
      const { data, error } = selectionSchema.safeParse(selection);
      if (error) throw new Refusal(`this is not a selection: ${z.prettifyError(error)}`);
      this.host.edited.select(data);
    },
    text: () => this.host.edited.text(),
    replaceText: (text) => {
      if (Buffer.byteLength(text) > LIMITS.fileBytes)
        throw new Refusal(`the text is larger than ${LIMITS.fileBytes / 2 ** 20} MB`);
      try {
        this.host.edited.replaceText('Edit the source', withoutMark(text));
        return [];
      } catch (error) {
        if (error instanceof TextRefusal) return error.faults;
        throw error;
      }
    },
  };

  /** Cancels its gesture, as when the connection has dropped. */
  close(): void {
    if (this.gesture === this.host.edited.gesture) this.host.edited.cancel();
  }
}
