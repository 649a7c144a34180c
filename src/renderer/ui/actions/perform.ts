/** Does what a menu item says, wherever it was chosen. */
import { isFacePath } from '../../../shared/document/paths';
import { isEmpty } from '../../../shared/document/selection';
import { asArgument } from '../../../shared/protocol/console-text';
import type { MenuAction, MenuItem } from '../../../shared/protocol/menu-actions';
import { arrangePanels, focusPanel, mounted } from '../dock-control';
import { enteredCreation, useDocument } from '../document';
import { toggleFeature } from '../look/live-features';
import { renameSubject } from '../outliner/outline-store';
import { PLAY_DEEDS } from '../play/play-actions';
import { run } from '../session';
import { useEditor } from '../store';
import { choose, subjectPaths, useOthers } from '../subjects';
import { addView, isViewAddition } from '../views/additions';
import { parentFaces, toggleClock, toggleRates } from '../views/view-actions';
import { add, addShape } from './additions';
import { askAndRun } from './files';
import { chooseMade, putInNewFolder, runOnSubjects, toggleFlag } from './things';

const DEEDS: Record<Extract<MenuAction, { do: string }>['do'], () => unknown> = {
  rename: () => renameSubject(),
  hide: () => toggleFlag('hidden'),
  lock: () => toggleFlag('locked'),
  folder: async () => (await putInNewFolder()) && renameSubject('its folder'),
  'select-none': () => choose([]),
  'reset-layout': () => mounted.dock && arrangePanels(mounted.dock),
  clock: toggleClock,
  rates: toggleRates,
  unparent() {
    const faces = subjectPaths().filter(isFacePath);
    return faces.length > 0
      ? parentFaces(faces, undefined)
      : run('world.put into /placements', true);
  },
  diagnose() {
    focusPanel('findings');
    return run('world.debug-view colliders', true);
  },
};

function runInEntered(command: string): void {
  const state = useDocument.getState();
  const creation = enteredCreation(state) ?? state.selection.nodes.at(0)?.creation;
  const ran = run(creation === undefined ? command : `${command} ${asArgument(creation)}`, true);
  if (command === 'world.paste') void ran.then(chooseMade);
}

export function perform(action: MenuAction): void {
  if ('run' in action) void run(action.run, action.quiet);
  else if ('onSubjects' in action) void runOnSubjects(action.onSubjects);
  else if ('inEntered' in action) runInEntered(action.inEntered);
  else if ('ask' in action) void askAndRun(action.ask);
  else if ('open' in action) useEditor.setState({ dialog: { name: action.open } });
  else if ('show' in action) focusPanel(action.show);
  else if ('add' in action)
    void (isViewAddition(action.add) ? addView(action.add) : add(action.add));
  else if ('shape' in action) void addShape(action.shape);
  else if ('toggle' in action) void toggleFeature(action.toggle);
  else if ('play' in action) PLAY_DEEDS[action.play]();
  else DEEDS[action.do]();
}

export function isAvailable({ needs, inText }: MenuItem): boolean {
  if (inText === 'undo' || inText === 'redo')
    return useEditor.getState().status?.[inText] !== undefined;
  if (needs === 'play') return useEditor.getState().status?.play !== undefined;
  const { selection } = useDocument.getState();
  const { others } = useOthers.getState();
  if (needs?.endsWith('faces') && others.length > 0) return others.every(isFacePath);
  if (needs === 'placements or faces') return selection.placements.length > 0;
  if (needs === 'placements' || needs === 'nodes') return selection[needs].length > 0;
  return !needs || !isEmpty(selection) || (needs === 'anything' && others.length > 0);
}
