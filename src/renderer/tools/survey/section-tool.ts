import { mapDirection } from '../../../shared/geometry/affine';
import { centreOf } from '../../../shared/geometry/box';
import { add, along, normalized, type Vector } from '../../../shared/geometry/vector';
import type { Section } from '../../../shared/protocol/messages';
import type { Bench, Pointer } from '../bench';
import { subjectBounds } from '../camera/framing';
import type { Handle, Tool } from '../gesture';
import type { Lens } from '../lens';
import { lines, type Mark } from '../marks';
import { facing, hitAt } from '../scene/surface';
import { columnsOf, standingOn, turnAbout } from '../space';
import { gizmoOf } from '../transform/gizmo';
import type { Motion, Subject } from '../transform/subject';

/** In pixels. */
const HALF_SIDE = 110;

function afterMotion({ point, normal }: Section, motion: Motion): Section {
  if (motion.kind === 'move') return { point: add(point, motion.by), normal };
  if (motion.kind === 'scale') return { point, normal };
  const turned = mapDirection(turnAbout(motion.axis, motion.degrees), normal);
  return { point, normal: normalized(turned) };
}

/** Through the middle of what is being worked on. It cuts away the side that `normal` points to. */
export function startSection(bench: Bench, normal: Vector = facing(bench.lens())): void {
  const { section, pose } = bench.sight();
  const box = subjectBounds(bench);
  const point = section?.point ?? (box ? centreOf(box) : pose.target);
  bench.show({ section: { point, normal } });
}

/** The plane belongs to the view, so moving it is no undo step. */
export function sectionSubject(bench: Bench): Subject | undefined {
  const { section } = bench.sight();
  if (!section) return undefined;
  return {
    pivot: section.point,
    ownAxes: columnsOf(standingOn(section.normal)),
    keepsOwnAxes: true,
    grip: () => ({
      apply: (motion) => bench.show({ section: afterMotion(section, motion) }),
      commit: () => undefined,
      cancel: () => bench.show({ section }),
    }),
  };
}

export class SectionTool implements Tool {
  constructor(private readonly bench: Bench) {}

  hint(): string {
    return 'Drag the arrow or a ring · Click a surface: cut through that point · C: end the section';
  }

  handles(lens: Lens): Handle[] {
    const { bench } = this;
    const subject = sectionSubject(bench);
    if (!subject) return [];
    const used = ['turn X', 'turn Z', 'move Y', 'move freely'];
    return (['turn', 'move'] as const)
      .flatMap((kind) => gizmoOf(bench, subject, kind, lens))
      .filter(({ name }) => used.includes(name));
  }

  marks(lens: Lens): Mark[] {
    const { section } = this.bench.sight();
    if (!section) return [];
    const { x, z } = standingOn(section.normal);
    const half = HALF_SIDE * lens.pixelAt(section.point);
    const corners = [1, 1, -1, -1, 1].map((a, i) =>
      along(along(section.point, x, a * half), z, (i === 1 || i === 2 ? -1 : 1) * half),
    );
    return [lines(lens, [corners], 'plain', { style: 'dashed' })];
  }

  async click(pointer: Pointer): Promise<void> {
    const { bench } = this;
    const hit = await hitAt(bench, pointer);
    const normal = bench.sight().section?.normal ?? facing(bench.lens());
    if (hit) bench.show({ section: { point: hit.position, normal } });
  }
}
