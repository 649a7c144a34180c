/** What the Add menu does for motion and play. */
import { isPlacementPath, isSlotPath } from '../../../shared/document/paths';
import { entryAt, keyOps } from '../../../shared/document/written';
import { copyInHand } from '../../tools/motion/sheet';
import {
  type Adding,
  newClip,
  newColliders,
  newSlot,
  skinKeys,
} from '../../tools/places/new-parts';
import { showPanel } from '../dock-control';
import { edits, useDocument } from '../document';
import { setFold } from '../inspector/fold';
import { run } from '../session';
import { toast } from '../store';
import { choose, subjectPaths, useOthers } from '../subjects';
import { showClip } from '../timeline/timeline-store';
import { toolbox } from '../viewport/tool-store';

const PARTS = ['slot', 'clip', 'skin', 'collider', 'body'] as const;

export function isPart(what: string): what is (typeof PARTS)[number] {
  return PARTS.some((part) => part === what);
}

async function addBody(): Promise<void> {
  const { document } = useDocument.getState();
  const ops = subjectPaths()
    .filter(isPlacementPath)
    .flatMap((path) =>
      keyOps(path, entryAt(document, path), { body: entryAt(document, path)!.body ?? {} }),
    );
  setFold('Body', true);
  if (await edits.edit('Add a body', ops)) showPanel('inspector');
}

/** What is not one group already is grouped first. */
async function addSkin(): Promise<void> {
  const [first, ...rest] = subjectPaths();
  const isGroup = rest.length === 0 && entryAt(useDocument.getState().document, first)!.shapes;
  if (!isGroup && !(await run('world.group', true))?.ok) return;
  const [[path], { document }] = [subjectPaths(), useDocument.getState()];
  setFold('Skin', true);
  if (
    await edits.edit('Add a skin', keyOps(path, entryAt(document, path), skinKeys(document, path)))
  )
    showPanel('inspector');
}

export async function addPart(what: (typeof PARTS)[number]): Promise<void> {
  if (what === 'body') return addBody();
  if (what === 'skin') return addSkin();
  const [work, { others }] = [useDocument.getState(), useOthers.getState()];
  const copy = copyInHand(work, others);
  if (!copy)
    return toast(
      'error',
      `A ${what} is part of a creation. Select a placement or its shapes first.`,
    );
  const { id, creation } = copy;
  const { ops, made }: Adding =
    what === 'clip'
      ? newClip(work, copy)
      : what === 'slot'
        ? newSlot(work, creation, others.find(isSlotPath)?.[3] as string | undefined)
        : newColliders(work, creation, (await toolbox.bench.creationBounds(creation)) ?? undefined);
  if (!(await edits.edit(`Add a ${what}`, ops))) return;
  if (what === 'clip') {
    showClip(String(made[0].at(-1)));
    return showPanel('timeline');
  }
  useDocument.setState({ entered: id });
  toolbox.adjust({ tool: 'move' });
  await choose(made);
  showPanel('inspector');
}
