/** What can be done to things of any kind, from whichever panel shows them. */
import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import { freeName } from '../../../shared/document/fresh-name';
import { canonicalName, childOf, isList } from '../../../shared/document/json';
import { isRigPath } from '../../../shared/document/motion/references';
import { isNamedPath } from '../../../shared/document/paths';
import { eachNode, isEmpty } from '../../../shared/document/selection';
import { entryAt, keyOps, placementsIn } from '../../../shared/document/written';
import { asArgument } from '../../../shared/protocol/console-text';
import type { CommandResult } from '../../../shared/protocol/messages';
import { edits, enteredCreation, useDocument } from '../document';
import { run } from '../session';
import { choose, subjectPaths, useOthers } from '../subjects';

function asTargets(paths: readonly KeyPath[]): string {
  return paths.map((path) => asArgument(pointerOf(path))).join(' ');
}

/** What a command makes of things that cannot be selected is chosen in their place. */
export async function runOnSubjects(command: string): Promise<void> {
  await edits.settled();
  const { others } = useOthers.getState();
  const result = await run(`${command} ${asTargets(others)}`, true);
  if (others.length > 0) await chooseMade(result);
}

/** Unless the command has selected something, which only placements and nodes can be. */
export async function chooseMade(result: CommandResult | undefined): Promise<void> {
  const made = childOf(result?.data, 'targets') as string[] | undefined;
  if (!made || !isEmpty(useDocument.getState().selection)) return;
  const step = (key: string): string => key.replaceAll('~1', '/').replaceAll('~0', '~');
  const { document } = useDocument.getState();
  const below = (path: KeyPath, key: string): KeyPath => [
    ...path,
    isList(entryAt(document, path)) ? Number(key) : step(key),
  ];
  await choose(made.map((pointer) => pointer.split('/').slice(1).reduce(below, [])));
}

const FLAG_VERBS = { hidden: ['Hide', 'Show'], locked: ['Lock', 'Unlock'] };
export type Flag = keyof typeof FLAG_VERBS;

/** Sets it on all of them, unless all have it. */
export async function toggleFlag(flag: Flag, chosen?: readonly KeyPath[]): Promise<void> {
  await edits.settled();
  const { document } = useDocument.getState();
  const paths = chosen ?? subjectPaths();
  const isSet = paths.every((path) => entryAt(document, path)![flag]);
  const ops = paths.flatMap((path) =>
    keyOps(path, entryAt(document, path), { [flag]: !isSet || undefined }),
  );
  const subject = paths.length === 1 ? '' : ` ${paths.length} things`;
  await edits.edit(FLAG_VERBS[flag][Number(isSet)] + subject, ops);
}

/** With no name, a placement or a node goes back to being called after what it is. */
export async function rename(path: KeyPath, typed: string): Promise<void> {
  const name = canonicalName(typed.trim());
  const target = asTargets([path]);
  const isKey = isNamedPath(path) || isRigPath(path);
  if (name === '') return void (isKey || (await run(`world.unset ${target} name`, true)));
  const chosen = useOthers.getState().others;
  const result = await run(`world.rename ${target} ${asArgument(name)}`, true);
  const isChosen = (others: readonly KeyPath[]): boolean =>
    others.some((each) => pointerOf(each) === pointerOf(path));
  if (result?.ok && isKey && isChosen(chosen) && subjectPaths().length === 0)
    await choose([path.with(-1, name)]);
}

/** With no name, the folder goes and its nodes stay. */
export function renameFolder(nodes: readonly KeyPath[], typed: string): Promise<boolean> {
  const folder = typed.trim() || undefined;
  const { document } = useDocument.getState();
  const ops = nodes.flatMap((path) => keyOps(path, entryAt(document, path), { folder }));
  return edits.edit(folder === undefined ? 'Remove a folder' : 'Rename a folder', ops);
}

/** Gives whether it did. */
export async function putInNewFolder(): Promise<boolean> {
  await edits.settled();
  const { document, selection } = useDocument.getState();
  const taken = new Set<unknown>();
  for (const creation of new Set(selection.nodes.map((node) => node.creation)))
    eachNode(entryAt(document, ['creations', creation]), [], ({ folder }) => taken.add(folder));
  return (await run(`world.folder ${asArgument(freeName('folder', taken))}`, true))?.ok === true;
}

/** In the placement that is entered already, if that shows it, and otherwise in its first. */
export function enterCreation(creation: string): void {
  const state = useDocument.getState();
  if (enteredCreation(state) === creation) return;
  const placement = placementsIn(state.document).find(
    (entry) => entry.creation === creation && !entry.hidden,
  );
  useDocument.setState({ entered: placement?.id });
}
