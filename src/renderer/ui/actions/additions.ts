/** What the Add menu does. Each addition is one undo step, and the inspector then shows it. */
import { fileUseOf } from '../../../shared/assets/file-nodes';
import type { KeyPath } from '../../../shared/document/fault';
import { freeName } from '../../../shared/document/fresh-name';
import { neat } from '../../../shared/document/frames';
import type { JsonObject } from '../../../shared/document/json';
import { teleportSchema } from '../../../shared/document/play/places';
import { newIds } from '../../../shared/document/transaction';
import { entryAt, placementsIn } from '../../../shared/document/written';
import { distanceOf, type Pose } from '../../../shared/geometry/pose';
import { along, UP, type Vector } from '../../../shared/geometry/vector';
import type { Attachment } from '../../../shared/protocol/attachment';
import type { Op } from '../../../shared/protocol/edits';
import type { Addition, ViewAddition } from '../../../shared/protocol/menu-actions';
import { quoted } from '../../../shared/wording';
import { VARIANTS } from '../../tools/forms/fields';
import { initialEntry, NEW_SKY, roundStep, suggestedCell } from '../../tools/forms/initial';
import { namesFor } from '../../tools/forms/names';
import { landingAt } from '../../tools/place/drop';
import { fileStarter } from '../../tools/sculpt/file-starters';
import { starterSizes } from '../../tools/sculpt/starters';
import { edits, enteredCreation, useDocument } from '../document';
import { showPanel } from '../dock-control';
import { toast, useEditor } from '../store';
import { choose, subjectPaths } from '../subjects';
import { toolbox } from '../viewport/tool-store';

import { askAndAttach } from './files';
import { addFixture } from './fixtures';
import { addPart, isPart } from './parts';

function current(): JsonObject {
  return useDocument.getState().document;
}

/** To a ten-thousandth of the view's distance, which is finer than it shows. */
export function viewPose(): Pose {
  const { position, target, fov } = toolbox.bench.sight().pose;
  const step = 10 ** Math.floor(Math.log10(distanceOf({ position, target, fov })) - 3);
  const [from, to] = [position, target].map((point) =>
    point.map((x) => neat(Math.round(x / step) * step)),
  );
  return { position: from, target: to, fov } as unknown as Pose;
}

/** Of something that would look neither tiny nor huge in the view, in metres. */
export function sizeInView(): number {
  return roundStep(distanceOf(viewPose()) / 6);
}

/** The ops that add an entry to a section, which the world may lack. */
function entering(section: string, key: string | number, value: unknown): Op[] {
  const empty: Op = { op: 'set', path: [section], value: typeof key === 'number' ? [] : {} };
  return [
    ...(entryAt(current(), [section]) ? [] : [empty]),
    { op: 'insert', path: [section, key], value },
  ];
}

export function namedEntry(
  section: string,
  stem: string,
  value: unknown,
): { name: string; ops: Op[] } {
  const name = freeName(stem, new Set(Object.keys(entryAt(current(), [section]) ?? {})));
  return { name, ops: entering(section, name, value) };
}

export async function addAndChoose(
  label: string,
  ops: readonly Op[],
  path: KeyPath,
): Promise<boolean> {
  if (!(await edits.edit(label, ops))) return false;
  await choose([path]);
  showPanel('inspector');
  return true;
}

function shapeEntry(shape: string, size: number, attachment?: Attachment): JsonObject {
  const { fields } = VARIANTS.shape.find(({ name }) => name === shape)!;
  const sizes =
    starterSizes(shape, size / 2) ?? fileStarter(shape, size) ?? initialEntry(fields, size);
  return { shape, ...(attachment && { file: attachment.file }), ...sizes };
}

function placing(creation: string, position: Vector): { id: number; op: Op } {
  const placements = placementsIn(current());
  const id = newIds(placements)();
  const value = { id, creation, position };
  return { id, op: { op: 'insert', path: ['placements', placements.length], value } };
}

/** A linked copy, on the surface in the middle of the view. */
export async function place(creation: string): Promise<void> {
  await edits.settled();
  const { bench } = toolbox;
  const { position } = await landingAt(bench, bench.lens().centre);
  const { op } = placing(creation, position);
  useDocument.setState({ entered: undefined });
  await addAndChoose(`Place ${quoted(creation)}`, [op], op.path);
}

async function addCreation(shape: string, attachment?: Attachment): Promise<void> {
  const size = sizeInView();
  // A mesh keeps its own size, and letters and drawings have fine parts.
  const cell =
    shape === 'mesh' ? attachment!.cell : suggestedCell([fileUseOf({ shape }) ? size : 2 * size]);
  const creation = { cell, shapes: [shapeEntry(shape, size, attachment)] };
  const { name, ops } = namedEntry('creations', 'creation', creation);
  const { id, op } = placing(name, viewPose().target);
  if (await addAndChoose('Add a creation', [op, ...ops], ['creations', name, 'shapes', 0]))
    useDocument.setState({ entered: id });
}

/** To the creation that is being sculpted or is chosen. Without one, it starts a new creation. */
export async function addShape(shape: string): Promise<void> {
  const kind = fileUseOf({ shape })?.kind;
  const needsFile = kind !== undefined && kind !== 'font';
  const attachment = needsFile ? await askAndAttach(kind) : undefined;
  if (needsFile && !attachment) return;
  await edits.settled();
  const [top, name] = subjectPaths().at(0) ?? [];
  const creation = top === 'creations' ? String(name) : enteredCreation(useDocument.getState());
  if (creation === undefined) {
    if (shape !== 'plane') return addCreation(shape, attachment);
    return toast('error', 'A plane has no end, so it can only cut a creation. Choose one first.');
  }
  const whole = useEditor.getState().status?.creations.find((each) => each.name === creation)?.size;
  const size = whole ? roundStep(Math.max(...whole) / 2) : sizeInView();
  const value = {
    ...shapeEntry(shape, size, attachment),
    ...(shape === 'plane' && { blend: 'subtract' }),
  };
  const list = ['creations', creation, 'shapes'];
  const path = [...list, entryAt(current(), list)!.length as number];
  await addAndChoose(`Add ${shape}`, [{ op: 'insert', path, value }], path);
}

const PLACES = {
  empty: ['empties', 'an empty'],
  spawn: ['spawns', 'a spawn point'],
  teleport: ['teleports', 'a teleport'],
  character: ['characters', 'a character'],
};

const isPlace = (what: string): what is keyof typeof PLACES => what in PLACES;

/** On the surface in the middle of the view. */
async function addPlace(what: keyof typeof PLACES): Promise<unknown> {
  const { bench } = toolbox;
  const { position } = await landingAt(bench, bench.lens().centre);
  const [section, noun] = PLACES[what];
  const { size } = teleportSchema.parse({});
  const [to] = namesFor(current(), [], 'places');
  const standing = { to, position: along(position, UP, size[1] / 2).map(neat) };
  const { name, ops } = namedEntry(section, what, what === 'teleport' ? standing : { position });
  useDocument.setState({ entered: undefined });
  toolbox.adjust({ tool: 'move' });
  return addAndChoose(`Add ${noun}`, ops, [section, name]);
}

export async function add(what: Exclude<Addition, ViewAddition>): Promise<unknown> {
  await edits.settled();
  if (what === 'creation') return addCreation('sphere');
  if (isPlace(what)) return addPlace(what);
  if (isPart(what)) return addPart(what);

  if (what === 'sky') {
    const value = current().sky ?? NEW_SKY;
    return addAndChoose('Add a sky', [{ op: 'set', path: ['sky'], value }], ['sky']);
  }
  if (what !== 'material' && what !== 'camera') return addFixture(what);
  const { name, ops } = namedEntry(`${what}s`, what, what === 'camera' ? viewPose() : {});
  return addAndChoose(`Add a ${what}`, ops, [`${what}s`, name]);
}
