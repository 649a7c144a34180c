/** What a row does when it is clicked, opened, moved or asked for its menu. */
import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import {
  isFacePath,
  isPartPath,
  isPlacementPath,
  isViewPath,
} from '../../../shared/document/paths';
import { type Destination, putting } from '../../../shared/document/putting';
import { entryAt } from '../../../shared/document/written';
import { asArgument } from '../../../shared/protocol/console-text';
import { grouped } from '../../../shared/protocol/menu-items';
import { EDITS, MENUS } from '../../../shared/protocol/menus';
import type { Load } from '../../tools/outline/drops';
import { pathsOfRow, type Row } from '../../tools/outline/rows';
import { place } from '../actions/additions';
import { enterCreation, renameFolder } from '../actions/things';
import { openMenu } from '../controls/context-menu';
import type { Entry } from '../controls/menu-list';
import { showPanel } from '../dock-control';
import { edits, useDocument } from '../document';
import { run } from '../session';
import { choose, subjectPaths } from '../subjects';
import { toolbox } from '../viewport/tool-store';
import { editPane, lookThrough, parentFaces, showLayout } from '../views/view-actions';
import { setFromView } from '../views/view-extras';
import { currentRows, setOpen, useOutline, withoutRevealing } from './outline-store';

export type Choosing = 'only' | 'toggle' | 'range';

function isAmong(paths: readonly KeyPath[], all: readonly KeyPath[]): boolean {
  const pointers = new Set(all.map(pointerOf));
  return paths.length > 0 && paths.every((path) => pointers.has(pointerOf(path)));
}

/** Placements, nodes and other things are not chosen together. */
function familyOf(path: KeyPath): string {
  return path[2] === 'shapes' ? 'nodes' : isPlacementPath(path) ? 'placements' : 'others';
}

function rangeOf(anchor: string | undefined, row: Row): KeyPath[] {
  const rows = currentRows();
  const [from, to] = [anchor, row.key].map((wanted) => rows.findIndex(({ key }) => key === wanted));
  if (from < 0) return pathsOfRow(row);
  const paths = rows.slice(Math.min(from, to), Math.max(from, to) + 1).flatMap(pathsOfRow);
  const start = paths.at(from <= to ? 0 : -1);
  return paths.filter((path) => familyOf(path) === familyOf(start!));
}

function toggled(own: readonly KeyPath[]): KeyPath[] {
  const before = subjectPaths().filter((path) => familyOf(path) === familyOf(own[0]));
  const pointers = new Set(own.map(pointerOf));
  const rest = before.filter((path) => !pointers.has(pointerOf(path)));
  return before.length - rest.length === own.length ? rest : [...rest, ...own];
}

/** Choosing a node enters its creation, and choosing a placement leaves. */
export function chooseRow(row: Row, how: Choosing = 'only'): Promise<unknown> {
  const { anchor } = useOutline.getState();
  useOutline.setState({ cursor: row.key, anchor: how === 'range' ? anchor : row.key });
  if (how === 'range') return withoutRevealing(choose(rangeOf(anchor, row)));
  if (row.role === 'section') return Promise.resolve();
  if (row.via !== undefined || isPlacementPath(row.path))
    useDocument.setState({ entered: row.via });
  else if (row.path.length > 2) enterCreation(String(row.path[1]));
  const own = pathsOfRow(row);
  return withoutRevealing(
    how === 'only' ? choose(own) : edits.settled().then(() => choose(toggled(own))),
  );
}

/** For a double-click or Enter. */
export function activate({ role, key, path, isOpen }: Row): void {
  const [top, name] = path;
  if (role !== 'thing') return setOpen([key], !isOpen);
  if (top === 'cameras') return void run(`view.camera use ${asArgument(String(name))}`, true);
  if (isPlacementPath(path)) {
    useDocument.setState(({ document }) => ({ entered: entryAt(document, path)!.id as number }));
    void edits.select({ placements: [], nodes: [] });
    return setOpen([key], true);
  }
  if (top === 'creations' && path.length === 2)
    return void run(`view.camera frame ${asArgument(String(name))}`, true);
  if (path[2] === 'clips') showPanel('timeline');
  else if (top === 'sky') showPanel('look');
  else if (top === 'shaderPanes') editPane(String(name));
  else if (top === 'layouts') showLayout(String(name));
  else if (top === 'lights' || isFacePath(path)) toolbox.perform('frame');
  else useOutline.setState({ renaming: key });
}

/** A row that is chosen takes all the chosen ones along. */
export function loadOf(row: Row): Load {
  const [own, chosen] = [pathsOfRow(row), subjectPaths()];
  const paths = isAmong(own, chosen) ? chosen : own;
  return { paths, isFolder: row.role === 'folder' };
}

export function put({ paths }: Load, destination: Destination): Promise<boolean> {
  if (paths.every(isFacePath))
    return parentFaces(
      paths,
      entryAt(useDocument.getState().document, destination.anchor)!.id as number,
    );
  const label =
    paths.length === 1 ? 'Move in the outline' : `Move ${paths.length} things in the outline`;
  return edits.edit(label, () => putting(useDocument.getState().document, paths, destination));
}

function entriesFor(row: Row): Entry[] {
  const { role, path } = row;
  const { cut, copy, paste, duplicate, rename, remove, hide, lock, isolate, align, distribute } =
    EDITS;
  if (role === 'section') return MENUS.Add;
  const common = [cut, copy, paste, duplicate, rename, remove];
  const solid = [
    [hide, lock, isolate],
    [align, distribute],
  ];
  const own = (label: string, act: () => unknown): Entry => ({ label, choose: act });
  if (isPlacementPath(path))
    return grouped<Entry>(
      [own('Sculpt', () => activate(row)), EDITS.unique, EDITS.unparent],
      common,
      ...solid,
    );
  if (role === 'folder')
    return grouped<Entry>(
      [own('Remove the Folder', () => renameFolder(pathsOfRow(row), '')), EDITS.group],
      common,
      ...solid,
    );
  if (isPartPath(path)) return [duplicate, rename, remove];
  if (path.length > 2)
    return grouped<Entry>(
      [EDITS.folder, EDITS.unfolder, EDITS.group, EDITS.ungroup],
      common,
      ...solid,
    );
  if (path[0] === 'creations')
    return grouped<Entry>(
      [own('Place a Copy', () => place(String(path[1]))), own('Frame', () => activate(row))],
      common,
    );
  if (path[0] === 'cameras')
    return grouped<Entry>(
      [
        own('Look Through', () => lookThrough(String(path[1]))),
        own('Go to It', () => activate(row)),
        own('Set from the View', () => setFromView(path)),
      ],
      common,
    );
  if (isViewPath(path)) {
    const verb = isFacePath(path) ? 'Frame' : path[0] === 'layouts' ? 'Show It' : 'Edit the Shader';
    return grouped<Entry>(
      [own(verb, () => activate(row))],
      common,
      isFacePath(path) ? [hide, EDITS.unparent] : [],
    );
  }
  if (path[0] === 'sky') return [remove];
  return path[0] === 'lights' ? common.filter((entry) => entry !== rename) : common;
}

export async function openRowMenu(row: Row, at: Parameters<typeof openMenu>[2]): Promise<void> {
  if (isAmong(pathsOfRow(row), subjectPaths())) useOutline.setState({ cursor: row.key });
  else await chooseRow(row);
  openMenu('Outliner', entriesFor(row), at);
}
