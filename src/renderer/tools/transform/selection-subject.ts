import {
  isCameraPath,
  isPlacementPath,
  isViewPath,
  isWiredPath,
} from '../../../shared/document/paths';
import { nodeAddressOf } from '../../../shared/document/selection';
import { keyOps, selectedPaths, withoutDescendants } from '../../../shared/document/written';
import type { Vector } from '../../../shared/geometry/vector';
import type { Selection } from '../../../shared/protocol/edits';
import { counted } from '../../../shared/wording';
import type { Bench, Work } from '../bench';
import { fixtureSubject } from '../fixtures/fixture-subject';
import { chosenFixtures } from '../fixtures/fixtures';
import { Change } from '../gesture';
import { poseSubject } from '../motion/pose-subject';
import { labelOf } from '../outline/labels';
import { keysOfPlace } from '../places/place-handles';
import { chosenPlaces, type Place } from '../places/places';
import { isFree, type Thing, thingsAt } from '../scene/entered';
import { frameOfThing, pivotOf } from '../scene/outlines';
import { axesWithin, meanOf } from '../space';
import { cameraPartSubject } from '../views/camera-handles';
import { axesOfCamera, keysOfCamera } from '../views/cameras';
import { duplicatesOf } from './duplicates';
import { keysAfter } from './motion-keys';
import type { Grip, Subject } from './subject';

function selectionOf(things: readonly Thing[]): Selection {
  return {
    placements: things.flatMap(({ path, entry }) =>
      isPlacementPath(path) ? Number(entry.id) : [],
    ),
    nodes: things.flatMap(({ path }) => nodeAddressOf(path) ?? []),
  };
}

function describe(things: readonly Thing[]): string {
  const [{ path, entry }] = things;
  if (isWiredPath(path))
    return things.length > 1 ? `${things.length} things` : labelOf(path, entry);
  if (things.length > 1)
    return counted(things.length, isPlacementPath(path) ? 'placement' : 'node');
  return (entry.name ?? entry.creation ?? entry.shape ?? 'group') as string;
}

/** Nodes if any are selected, since they would move twice with their placement. */
function movableThings(work: Work): Thing[] {
  const { document, selection } = work;
  const chosen = selection.nodes.length > 0 ? { ...selection, placements: [] } : selection;
  const paths = selectedPaths(document, chosen).filter((path) => isFree(document, path));
  return thingsAt(work, withoutDescendants(document, paths));
}

function gripOf(
  bench: Bench,
  originals: readonly Thing[],
  pivot: Vector,
  verb: string,
  duplicates: boolean,
): Grip {
  const change = new Change(bench, `${duplicates ? 'Duplicate' : verb} ${describe(originals)}`);
  const { ops, things } = duplicates
    ? duplicatesOf(bench.work().document, originals)
    : { ops: [], things: originals };
  return {
    apply(motion) {
      const moves = things.flatMap((thing) => {
        if (isCameraPath(thing.path))
          return keyOps(thing.path, thing.entry, keysOfCamera(thing.entry, motion, pivot));
        const keys = keysAfter(thing, motion, pivot);
        return keyOps(
          thing.path,
          thing.entry,
          isWiredPath(thing.path) ? keysOfPlace(thing as Place, keys) : keys,
        );
      });
      change.preview([...ops, ...moves]);
    },
    async commit() {
      const isDone = await change.commit(duplicates ? selectionOf(things) : undefined);
      const paths = things.map(({ path }) => path);
      if (isDone && duplicates && isViewPath(paths[0])) await bench.chooseOthers(paths);
    },
    cancel: () => change.cancel(),
  };
}

/** The overlay asks with every frame, and a selection may be large. */
const subjects = new WeakMap<Work, Subject | undefined>();

/** What is selected and neither locked nor hidden. It has the axes of the last one selected. */
export function selectionSubject(bench: Bench): Subject | undefined {
  const work = bench.work();
  const own = poseSubject(bench) ?? cameraPartSubject(bench);
  if (own) return own;
  const fixtures = chosenFixtures(bench);
  if (fixtures.length > 0) return fixtureSubject(bench, fixtures);
  const places = chosenPlaces(bench).filter(({ path }) => isFree(work.document, path));
  if (places.length > 0)
    return subjectOf(
      bench,
      places,
      places.every(({ path }) => isViewPath(path)),
    );
  if (!subjects.has(work)) subjects.set(work, subjectOf(bench, movableThings(work), true));
  return subjects.get(work);
}

function subjectOf(
  bench: Bench,
  things: readonly Thing[],
  mayDuplicate: boolean,
): Subject | undefined {
  const pivot = meanOf(things.map(pivotOf));
  const last = things.at(-1);
  return (
    last && {
      pivot,
      ownAxes: isCameraPath(last.path) ? axesOfCamera(last.entry) : axesWithin(frameOfThing(last)),
      itself: selectionOf(things),
      grip: (verb, duplicates = false) =>
        gripOf(bench, things, pivot, verb, duplicates && mayDuplicate),
    }
  );
}
