import { isCameraPath } from '../../../shared/document/paths';
import { grouped } from '../../../shared/protocol/menu-items';
import { EDITS } from '../../../shared/protocol/menus';
import { placementToEnter } from '../../tools/actions';
import type { Point } from '../../tools/bench';
import { type ActionName, KEY_TABLE } from '../../tools/key-table';
import { openMenu } from '../controls/context-menu';
import type { Entry } from '../controls/menu-list';
import { useDocument } from '../document';
import { useOthers } from '../subjects';
import { canvas } from './canvas';
import { toolbox } from './tool-store';

function actionEntry(action: ActionName, label = KEY_TABLE[action].label): Entry {
  return { label, keys: KEY_TABLE[action].keys[0], choose: () => toolbox.perform(action) };
}

export function openViewportMenu({ x, y }: Point): void {
  const { entered, selection } = useDocument.getState();
  const crossing =
    entered !== undefined
      ? [actionEntry('enterOrLeave', 'Leave the Creation')]
      : placementToEnter(toolbox.bench) === undefined
        ? []
        : [actionEntry('enterOrLeave', 'Sculpt the Creation')];
  const hasCamera = useOthers.getState().others.some(isCameraPath);
  const entries = grouped(
    [
      ...crossing,
      ...(hasCamera ? [actionEntry('lookThrough', 'Look Through')] : []),
      actionEntry('frame', 'Frame the Selection'),
    ],
    [EDITS.cut, EDITS.copy, EDITS.paste, EDITS.duplicate, EDITS.remove],
    [EDITS.hide, EDITS.lock, EDITS.isolate],
    [EDITS.align, EDITS.distribute],
    selection.nodes.length > 0 ? [EDITS.folder, EDITS.group, EDITS.ungroup] : [EDITS.unique],
  );
  const { left, top } = canvas.getBoundingClientRect();
  openMenu('Selection', entries, { x: left + x, y: top + y });
}
