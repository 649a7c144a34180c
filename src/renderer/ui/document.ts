/** The page's mirror of the host's document, and the way to change it. */
import { create } from 'zustand';

import { NOTHING_SELECTED } from '../../shared/document/selection';
import type { LengthUnit } from '../../shared/document/units';
import { entryAt, placementPathOf } from '../../shared/document/written';
import { type Mirror, type MirrorApi, updatedMirror } from '../../shared/protocol/edits';
import { EditQueue } from '../tools/edit-queue';
import { connection } from './connection';
import { toast } from './store';

export interface DocumentState extends Mirror {
  /** The id of the placement whose creation is being sculpted. It is cleared when that goes. */
  readonly entered: number | undefined;
  /** In which lengths are shown and typed. */
  readonly units: LengthUnit;
  /** Counts the whole documents that have arrived: 0 until the first, and one for each world. */
  readonly arrivals: number;
}

export const useDocument = create<DocumentState>(() => ({
  document: { kiln: 1, creations: {} },
  selection: NOTHING_SELECTED,
  entered: undefined,
  units: 'm',
  arrivals: 0,
}));

export const edits = new EditQueue(connection, (refusal) => toast('error', refusal));

/** The name of the creation that is being sculpted. */
export function enteredCreation({ document, entered }: DocumentState): string | undefined {
  const path = entered === undefined ? undefined : placementPathOf(document, entered);
  return path && (entryAt(document, path)!.creation as string);
}

export const mirrorApi: MirrorApi = {
  updateDocument(update) {
    const state = useDocument.getState();
    const { document, selection } = updatedMirror(state, update);
    const { entered, arrivals } = state;
    const stays = entered !== undefined && !update.document && placementPathOf(document, entered);
    useDocument.setState({
      document,
      selection,
      entered: stays ? entered : undefined,
      units: (document.units as LengthUnit | undefined) ?? 'm',
      arrivals: update.document ? arrivals + 1 : arrivals,
    });
  },
};
