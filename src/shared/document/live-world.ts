import { LIMITS } from '../limits';
import { TOO_MANY_PLACEMENTS } from './excess';
import { refuseFaults } from './fault';
import { type JsonObject, sameJson } from './json';
import { faultsOfFixtures, faultsOfMotion, faultsOfMover } from './motion/faults';
import { isGroup, type NodeEntry, nodeSchema } from './node-schema';
import { hollow, listOf, type PartReader, recordOf, remembered, whole } from './part-reader';
import { PlacementIndex } from './placement-index';
import { type Identified, implicitPlacements, placementsOf } from './placements';
import { faultsOfPlay } from './play/references';
import { faultsOfCreations, faultsOfEmpties } from './references';
import {
  cameraSchema,
  type Creation,
  creationSchema,
  emptySchema,
  lightSchema,
  materialSchema,
  placementSchema,
  type World,
  worldSchema,
} from './schema';

/** Whether two lists have the same ids, materials, slots, bake groups and nesting, and so the same faults. */
function sameReferences(before: readonly NodeEntry[], after: readonly NodeEntry[]): boolean {
  const same = (a: NodeEntry, b: NodeEntry): boolean =>
    a.id === b.id &&
    a.material === b.material &&
    a.slot === b.slot &&
    a.skin === b.skin &&
    ((b.slot === undefined && !b.skin) || a.blend === b.blend) &&
    (a.bake === undefined || b.bake !== undefined || (b.slot === undefined && !isGroup(b))) &&
    (b.bake === undefined || (a.bake !== undefined && a.blend === b.blend && b.bake !== false)) &&
    (isGroup(a) && isGroup(b) ? sameReferences(a.shapes, b.shapes) : isGroup(a) === isGroup(b));
  return (
    before.length === after.length &&
    after.every((node, i) => node === before[i] || same(before[i], node))
  );
}

/**
 * Keeps the validated world of a written document that changes. It finds what changed by identity
 * and validates only that, so whatever did not change stays the same object.
 */
export class LiveWorld {
  document: World;
  readonly placements = new PlacementIndex();

  private readonly nodes = new WeakMap<object, NodeEntry>();
  private readonly creations = new WeakMap<object, Creation>();
  private readonly read = this.reader();

  /** @param written Says what `document` says, and has an id in every placement. */
  constructor(
    public written: JsonObject,
    document: World,
  ) {
    const placements = placementsOf(document);
    this.document = document.placements ? { ...document, placements } : document;
    this.placements.advance(placements, document.creations);
    for (const [name, creation] of Object.entries(written.creations as Record<string, object>)) {
      this.creations.set(creation, document.creations[name]);
      this.rememberNodes(creation, document.creations[name].shapes);
    }
  }

  /** Every placement of `written` has an id. A refusal changes nothing. */
  advance(written: JsonObject): void {
    const document = this.read(written, [], { written: this.written, valid: this.document });
    this.checkCreations(document);
    refuseFaults(faultsOfPlay(document));
    const entries =
      (document.placements as Identified[] | undefined) ??
      implicitPlacements(document.creations).map((entry) => this.knownAs(entry));
    if (entries.length > LIMITS.placements)
      refuseFaults([{ path: ['placements'], cause: TOO_MANY_PLACEMENTS }]);
    this.checkEmpties(document, entries);
    const before = this.placements.entries;
    this.placements.advance(entries, document.creations);
    if (!this.isMotionSound(document)) {
      this.placements.advance(before, this.document.creations);
      refuseFaults(faultsOfMotion(document, () => entries));
    }
    this.written = written;
    this.document = document;
  }

  private reader(): PartReader<World> {
    const node: PartReader<NodeEntry> = remembered(
      this.nodes,
      hollow(nodeSchema, { shapes: (...part) => shapes(...part) }),
    );
    const shapes = listOf(node) as PartReader;
    const creation = remembered(this.creations, hollow(creationSchema, { shapes }));
    const placement: PartReader = (written, path) =>
      this.knownAs(whole(placementSchema)(written, path) as Identified);
    return hollow(worldSchema, {
      materials: recordOf(whole(materialSchema) as PartReader),
      creations: recordOf(creation as PartReader),
      placements: listOf(placement),
      lights: listOf(whole(lightSchema)),
      cameras: recordOf(whole(cameraSchema) as PartReader),
      empties: recordOf(whole(emptySchema) as PartReader),
    } as Record<string, PartReader>);
  }

  private rememberNodes(owner: object, valid: readonly NodeEntry[]): void {
    const { shapes } = owner as { shapes: readonly object[] };
    valid.forEach((node, i) => {
      this.nodes.set(shapes[i], node);
      if (isGroup(node)) this.rememberNodes(shapes[i], node.shapes);
    });
  }

  /** Writing out implicit placements makes new objects that say nothing new. */
  private knownAs(entry: Identified): Identified {
    const known = this.placements.get(entry.id);
    return known && sameJson(known, entry) ? known : entry;
  }

  /** It searches the placements only for a parent that an edit may have taken away. */
  private checkEmpties(document: World, entries: readonly Identified[]): void {
    let ids: Set<number> | undefined;
    const hasPlacement = (id: number): boolean =>
      entries === this.placements.entries
        ? this.placements.get(id) !== undefined
        : (ids ??= new Set(entries.map((entry) => entry.id))).has(id);
    refuseFaults(faultsOfEmpties(document, hasPlacement));
  }

  private isMotionSound(document: World): boolean {
    const find = (id: number): Identified | undefined => this.placements.get(id);
    const isSound = (entry: Identified): boolean =>
      faultsOfMover(document, entry, find, []).next().done === true;
    return (
      [...this.placements.moving].every(isSound) &&
      faultsOfFixtures(document, find).next().done === true
    );
  }

  private checkCreations({ creations, materials }: World): void {
    const before = this.document;
    if (creations === before.creations && materials === before.materials) return;
    const names = new Set(Object.keys(materials ?? {}));
    const lostMaterial = Object.keys(before.materials ?? {}).some((name) => !names.has(name));
    const isSuspect = ([name, creation]: [string, Creation]): boolean =>
      lostMaterial ||
      !Object.hasOwn(before.creations, name) ||
      creation.slots !== before.creations[name].slots ||
      creation.clips !== before.creations[name].clips ||
      creation.colliders !== before.creations[name].colliders ||
      (creation !== before.creations[name] &&
        !sameReferences(before.creations[name].shapes, creation.shapes));
    refuseFaults(faultsOfCreations(Object.entries(creations).filter(isSuspect), names));
  }
}
