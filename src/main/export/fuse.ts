/** Makes one creation of the placements that overlap, so that a bake gives the union of their fields. */
import { divisionsOf } from '../../shared/document/bake-groups';
import { transformOf } from '../../shared/document/frames';
import { freeName } from '../../shared/document/fresh-name';
import { glazed } from '../../shared/document/glass-solids';
import { isGroup, type NodeEntry } from '../../shared/document/node-schema';
import { creationsShown, freeIds, type Placed } from '../../shared/document/placements';
import { collisionOf } from '../../shared/document/play/collider';
import type { Creation, Material, Placement } from '../../shared/document/schema';
import { listOf } from '../../shared/document/sources';
import { BLENDS, named } from '../../shared/field/registry';
import { affineOf, compose } from '../../shared/geometry/affine';
import { type Box, grown, mapBox, overlaps } from '../../shared/geometry/box';
import { magnitude, scaled, type Vector } from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import { motionPlanOf } from '../../shared/motion/plan';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, rounded } from '../../shared/wording';
import { digestionsEnded } from '../assets/digestion';
import { boundsOfSolids } from '../query/solids';
import { finishOf, isBaked } from './finishes';
import { nameOf, type Stage } from './stage';
import type { Wear } from './textures/painter';

/** In cells. Faces that only touch are fused too. */
const TOUCHING = 0.01;

/** A cell finer by this costs ten times the triangles. */
const NOTABLY_FINER = 3;

/** The sets whose boxes overlap, directly or through others, each in the order given. */
function clustersOf(boxes: readonly (Box | undefined)[]): number[][] {
  const leaders = boxes.map((_, i) => i);
  const leaderOf = (i: number): number => {
    while (leaders[i] !== i) i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  const order = [...boxes.keys()]
    .filter((i) => boxes[i])
    .sort((a, b) => boxes[a]!.min[0] - boxes[b]!.min[0]);
  let open: number[] = [];
  for (const i of order) {
    open = open.filter((other) => boxes[other]!.max[0] >= boxes[i]!.min[0]);
    for (const other of open)
      if (overlaps(boxes[i]!, boxes[other]!)) leaders[leaderOf(i)] = leaderOf(other);
    open.push(i);
  }
  const clusters = new Map<number, number[]>();
  for (const i of boxes.keys())
    if (!clusters.get(leaderOf(i))?.push(i)) clusters.set(leaderOf(i), [i]);
  return [...clusters.values()];
}

/** The finest that any of its solids has, as it stands in the world. */
function cellOf(creation: Creation, { toWorld: { x, y, z } }: Placed): number {
  const own = Math.min(...divisionsOf(creation).map(({ solid }) => solid.cell));
  return own * Math.min(...[x, y, z].map(magnitude));
}

/** A cutter with no material must stay so, or it would colour what it cuts. */
function renamed(
  nodes: readonly NodeEntry[],
  rename: (material: string | undefined) => string | undefined,
  inherited?: string,
  inCutter = false,
): NodeEntry[] {
  return nodes.map((node) => {
    const own = node.material ?? inherited;
    const cuts = inCutter || !named(BLENDS, 'blend', node.blend ?? 'union').adds;
    if (isGroup(node)) return { ...node, shapes: renamed(node.shapes, rename, own, cuts) };
    const material = cuts && own === undefined ? own : rename(own);
    return material === own ? node : { ...node, material };
  });
}

/** What the file's format can show, so that fusing must not lose it. */
export interface Keeps {
  /** Glass stays apart from what is opaque, and from other kinds of glass. */
  readonly glass: boolean;
  /** Each placement's baked materials stay where it had them. */
  readonly patterns: boolean;
  /** What moves stays apart. */
  readonly motion: boolean;
  /** So do bodies, and what does not collide by its field. */
  readonly collision: boolean;
}

function idsKeptApart({ world, bare }: Stage, keeps: Keeps): Set<number> {
  const { document, placed } = world;
  const movers = keeps.motion ? motionPlanOf(document, [...placed, ...bare]).movers : [];
  const others = placed.filter(
    ({ entry }) =>
      keeps.collision &&
      (entry.body || collisionOf(document.creations[entry.creation]) !== 'field'),
  );
  return new Set([...movers, ...others].map(({ id }) => id));
}

class Fusion {
  readonly materials: Record<string, Material>;
  readonly wears = new Map<string, Wear>();

  private readonly byId: ReadonlyMap<number, Placed>;
  private readonly names: Set<string>;

  constructor(
    private readonly stage: Stage,
    private readonly keeps: Keeps,
  ) {
    this.materials = { ...stage.world.document.materials };
    this.names = new Set(Object.keys(this.materials));
    this.byId = new Map([...stage.world.placed, ...stage.bare].map((each) => [each.id, each]));
  }

  /** Its origin is this point of the world. */
  creationOf(members: readonly Placed[], origin: Vector): Creation {
    const { creations, materials } = this.stage.world.document;
    const shapes = members.map((member) => {
      const divisions = divisionsOf(glazed(creations[member.entry.creation], materials));
      const solids = divisions.map(({ solid, glass }) => {
        const worn = new Map<string | undefined, string | undefined>();
        const rename = (own: string | undefined): string | undefined => {
          if (!worn.has(own)) worn.set(own, this.wornBy(member, glass !== undefined, own, origin));
          return worn.get(own);
        };
        return { shapes: renamed(listOf(solid), rename) };
      });
      return { ...this.standing(solids, member, origin), name: nameOf(member.entry) };
    });
    const cell = members.reduce(
      (finest, member) => Math.min(finest, cellOf(creations[member.entry.creation], member)),
      Infinity,
    );
    return { cell, shapes };
  }

  /** One transform cannot shear, so a sheared placement stays within its parent's. */
  private standing(shapes: NodeEntry[], { entry, toWorld }: Placed, origin: Vector): NodeEntry {
    const whole = transformOf(compose(affineOf({ position: scaled(origin, -1) }), toWorld), {});
    if (whole) return { ...whole, shapes };
    const { scale, rotation, position } = entry;
    const own = { scale, rotation, position, shapes };
    return this.standing([own], this.byId.get(entry.parent!)!, origin);
  }

  /** The name that one of a placement's materials has in the fused creation. */
  private wornBy(
    { id, entry: { color }, toWorld }: Placed,
    isGlass: boolean,
    own: string | undefined,
    origin: Vector,
  ): string | undefined {
    const { name, ...material } = finishOf(this.stage, { isGlass }, own, color);
    if (isGlass) {
      if (this.keeps.glass || !material.glass) return own;
      const alias = freeName(`${own} ${id}`, this.names);
      this.materials[alias] = { ...material, glass: undefined };
      return alias;
    }
    if (this.keeps.patterns && isBaked(material)) {
      const alias = freeName(`${own} ${id}`, this.names);
      const toFused = compose(affineOf({ position: scaled(origin, -1) }), toWorld);
      this.materials[alias] = material;
      this.wears.set(alias, { material: own!, color, id, toMesh: toFused });
      return alias;
    }
    if (color === undefined) return own;
    this.materials[name] = material;
    return name;
  }
}

/** A placement that meets no other, and has one solid, stays the copy that it is. Adds to `warnings`. */
export async function fused(stage: Stage, keeps: Keeps, warnings: string[]): Promise<Stage> {
  const { path, document, placed } = stage.world;
  for (const name of creationsShown(placed)) await digestionsEnded(document.creations[name]);
  const apart = idsKeptApart(stage, keeps);
  const boxes = placed.map((each) => {
    if (apart.has(each.id)) return undefined;
    const creation = document.creations[each.entry.creation];
    const box = boundsOfSolids(creation);
    return box && grown(mapBox(each.toWorld, box), TOUCHING * cellOf(creation, each));
  });
  const fusion = new Fusion(stage, keeps);
  const creations = { ...document.creations };
  const names = new Set(Object.keys(creations));
  const nextId = freeIds([...placed, ...stage.bare]);
  const consumed = new Set<Placed>();
  const result = clustersOf(boxes).map((cluster): Placed => {
    const members = cluster.map((i) => placed[i]);
    const [first] = members;
    const own = creations[first.entry.creation];
    const isAlone = divisionsOf(keeps.glass ? own : glazed(own, document.materials)).length === 1;
    if (members.length === 1 && (isAlone || !boxes[cluster[0]])) return first;
    if (members.length > LIMITS.nodesPerCreation) {
      throw new Refusal(
        `${path}: ${counted(members.length, 'placement')} overlap, and no more than ` +
          `${LIMITS.nodesPerCreation.toLocaleString('en-US')} can be fused. Export a selection.`,
      );
    }
    const { origin } = first.toWorld;
    const creation = freeName(`${nameOf(first.entry)} fused`, names);
    creations[creation] = fusion.creationOf(members, origin);
    const { cell } = creations[creation];
    const cells = members.map((each) => cellOf(document.creations[each.entry.creation], each));
    if (cells.some((each) => each > NOTABLY_FINER * cell)) {
      const { entry, id } = members[cells.indexOf(cell)];
      warnings.push(
        `${path}: ${quoted(creation)} is baked at ${rounded(cell)} m, the cell of placement ${id} ` +
          `(${quoted(nameOf(entry))}), which is far finer than the others need. "--cell" sets another.`,
      );
    }
    for (const member of members) consumed.add(member);
    const entry: Placement = { creation, position: [...origin] };
    return { id: nextId(), entry, toWorld: affineOf(entry) };
  });
  const { materials, wears } = fusion;
  const world = { ...stage.world, document: { ...document, creations, materials }, placed: result };
  return { ...stage, world, wears, bare: [...stage.bare, ...consumed] };
}
