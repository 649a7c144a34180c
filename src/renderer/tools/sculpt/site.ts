/** Where a new node goes: into the entered creation, the one under the pointer, or a new one. */
import { freeName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import { newIds } from '../../../shared/document/transaction';
import { entryAt, placementsIn } from '../../../shared/document/written';
import { type Affine, affineOf, IDENTITY } from '../../../shared/geometry/affine';
import {
  along,
  dot,
  ORIGIN,
  perAxis,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { Op, Selection } from '../../../shared/protocol/edits';
import type { Bench, Pointer } from '../bench';
import { suggestedCell } from '../forms/initial';
import type { Change } from '../gesture';
import { type Copy, copyOf, enteredCopy, isFreePlacement } from '../scene/entered';
import type { Surface } from '../scene/surface';
import type { ToolBlend } from '../settings';
import { fineStep, snapped, snapsToGrid, stepAt } from '../snap';
import { meanScale, nearestAxis, normalWithin, pointWithin, unlessZero } from '../space';
import { appendingToBakeGroup } from './bake-target';
import { finished, usableFinish } from './finish';
import { jointKeys, writtenBlend } from './joint-keys';

/** In pixels: from this near to one of a creation's middle planes, a point goes onto it. */
const MAGNET = 9;

/** The cosine within which a normal counts as an axis. It is about 8°. */
const NEARLY_SQUARE = 0.99;

const PAINT_IS_HIDDEN =
  'This copy has a colour of its own, which hides the paint. Clear it in the inspector.';

export interface Spot {
  readonly position: Vector;
  readonly normal: Vector;
}

/** Moves a point of a surface along that surface to the grid of a frame. The result is in that frame. */
export function spotOn(bench: Bench, frame: Affine, surface: Spot, pointer: Pointer): Spot {
  const pixel = bench.lens().pixelAt(surface.position) / meanScale(frame);
  const point = pointWithin(frame, surface.position);
  const normal = normalWithin(frame, surface.normal);
  const axis = nearestAxis(normal);
  const snaps = snapsToGrid(bench, pointer);
  const isSquare = dot(axis, normal) > (snaps ? NEARLY_SQUARE : 1 - 1e-9);
  const step =
    stepAt(bench, surface.position, pointer) * 10 ** -Math.round(Math.log10(meanScale(frame)));
  const onGrid = perAxis((i) => {
    if (axis[i] !== 0) return point[i];
    return snaps && Math.abs(point[i]) < MAGNET * pixel ? 0 : snapped(point[i], step);
  });
  const sunk = dot(along(onGrid, point, -1), normal) / dot(axis, normal);
  const position = along(onGrid, axis, -sunk);
  return {
    position: perAxis((i) => (axis[i] === 0 ? position[i] : snapped(position[i], fineStep(pixel)))),
    normal: isSquare ? axis : normal,
  };
}

export class Site {
  /** From the creation's frame. */
  readonly toWorld: Affine;

  private readonly document: JsonObject;
  private made: { readonly id: number; readonly selection: Selection } | undefined;

  /** @param copy Without it, the node starts a creation. */
  private constructor(
    private readonly bench: Bench,
    readonly copy: Copy | undefined,
    readonly surface: Surface,
    readonly blend: ToolBlend,
    pointer: Pointer,
  ) {
    this.document = bench.work().document;
    this.toWorld =
      copy?.toWorld ?? affineOf({ position: spotOn(bench, IDENTITY, surface, pointer).position });
  }

  /**
   * Nothing if there is nothing there to cut or paint. What is locked is only ground, and with Shift
   * so is everything.
   */
  static at(bench: Bench, surface: Surface, blend: ToolBlend, pointer: Pointer): Site | undefined {
    const { document } = bench.work();
    const { hit } = surface;
    const under = hit && isFreePlacement(document, hit.id) ? copyOf(document, hit.id) : undefined;
    const entered = enteredCopy(bench.work());
    const adds = writtenBlend(bench.settings(), blend) === 'union';
    const leansOnAnother = adds && entered && under?.creation !== entered.creation;
    const copy = adds && pointer.shift ? undefined : leansOnAnother ? entered : (under ?? entered);
    return copy || adds ? new Site(bench, copy, surface, blend, pointer) : undefined;
  }

  /** Whether the node will be solid itself, and not only shape what is there. */
  get adds(): boolean {
    return writtenBlend(this.bench.settings(), this.blend) === 'union';
  }

  /** Whether the surface is this creation's own, so that what is added must overlap it. */
  get isOnItself(): boolean {
    return this.copy !== undefined && this.surface.hit?.id === this.copy.id;
  }

  /**
   * Where the mirrors cross, in the creation's frame. A creation stands on its origin, so the mirror in
   * Y is at the height of its first node, which later strokes do not move.
   */
  get middle(): Vector {
    if (!this.copy || !this.bench.settings().symmetry.includes('y')) return ORIGIN;
    const first = entryAt(this.document, ['creations', this.copy.creation, 'shapes', 0]);
    return [0, (first?.position as Vector | undefined)?.[1] ?? 0, 0];
  }

  /**
   * With the chosen symmetry, across the creation's middle planes. A mirror applies before a node's
   * transform, so the node goes into a group, within which it can move. An intersection has no use for
   * a twin.
   */
  mirrored(node: JsonObject): JsonObject {
    const modifiers = this.bench.settings().symmetry.map((axis) => ({ op: 'mirror', axis }));
    if (modifiers.length === 0 || this.blend === 'intersect') return node;
    if (!this.copy) return node.position || node.rotation ? node : { ...node, modifiers };
    const { middle } = this;
    const position = unlessZero(subtract((node.position as Vector | undefined) ?? ORIGIN, middle));
    return { shapes: [{ ...node, position }], modifiers, position: unlessZero(middle) };
  }

  /**
   * @param node In the creation's frame, without its blend and material.
   * @param size Across it, from which a new creation gets its cell.
   * @param radius That the widths of its blend are shares of.
   */
  ops(node: JsonObject, size: number, radius: number): Op[] {
    const { document, copy, blend } = this;
    const finish = usableFinish(document, this.bench.settings().finishes[blend], blend === 'paint');
    const inherited = this.adds && this.isOnItself ? this.surface.hit!.material : undefined;
    const { ops, material } = finish
      ? finished(document, finish)
      : { ops: [], material: inherited ?? undefined };
    const value = {
      ...this.mirrored(node),
      material,
      ...(copy && jointKeys(this.bench.settings(), blend, radius)),
    };
    return [...ops, ...(copy ? this.appending(copy, value) : this.starting(value, size))];
  }

  /** Commits the last of `ops` that was previewed, enters its creation and may select the node. */
  async commit(change: Change, selects: boolean): Promise<boolean> {
    const { made } = this;
    const isDone = await change.commit(
      made && (selects ? made.selection : { placements: [], nodes: [] }),
    );
    if (isDone && made) this.bench.enter(made.id);
    if (isDone && this.blend === 'paint' && this.isRecoloured) this.bench.tell(PAINT_IS_HIDDEN);
    return isDone;
  }

  private get isRecoloured(): boolean {
    return placementsIn(this.document).some(({ id, color }) => id === this.copy?.id && color);
  }

  private appending({ id, creation }: Copy, value: JsonObject): Op[] {
    const root = ['creations', creation];
    const { shapes } = entryAt(this.document, root) as { shapes: unknown[] };
    const under = this.isOnItself && this.surface.hit!.node;
    const grouped = under && appendingToBakeGroup(this.document, [...root, ...under], value);
    const path = grouped ? grouped.path.slice(root.length) : ['shapes', shapes.length];
    const shape = value.shapes ? [...path, 'shapes', 0] : path;
    this.made = { id, selection: { placements: [], nodes: [{ creation, path: shape }] } };
    return grouped ? grouped.ops : [{ op: 'insert', path: [...root, ...path], value }];
  }

  private starting(node: JsonObject, size: number): Op[] {
    const placements = placementsIn(this.document);
    const taken = new Set(Object.keys(this.document.creations as object));
    const [id, creation] = [newIds(placements)(), freeName(node.shape as string, taken)];
    this.made = { id, selection: { placements: [], nodes: [{ creation, path: ['shapes', 0] }] } };
    const position = unlessZero(this.toWorld.origin);
    // The placement comes first, or the new creation would be given an implicit one as well.
    return [
      { op: 'insert', path: ['placements', placements.length], value: { id, creation, position } },
      {
        op: 'insert',
        path: ['creations', creation],
        value: { cell: suggestedCell([size]), shapes: [node] },
      },
    ];
  }
}

export const NOTHING_TO_CUT =
  'There is nothing here to work on. Start on a solid that is not locked, or choose Add.';
