/** Which of a layout's panes the tools work in. They see its pose and its rectangle as the view's own. */
import type { Pose } from '../../../shared/geometry/pose';
import type { PaneFacts } from '../../../shared/protocol/views';
import { HOME } from '../../../shared/views/faces';
import { isWithin, MAIN_PANE, SINGLE } from '../../../shared/views/layouts';
import type { Bench, Editor, Point, Sight } from '../bench';
import { Lens } from '../lens';

/** How a pane's camera can be moved: in any way, only across its picture and nearer, or not at all. */
export type Freedom = 'free' | 'flat' | 'none';

/** Whether it shows the open world, so that tools have a use there. */
export function isWorkable({ pose, world }: PaneFacts): boolean {
  return pose !== undefined && world === HOME;
}

export class PaneFocus {
  /** Without one, or once that is gone, it is the first seat's. */
  private name: string | undefined;

  constructor(private readonly editor: Editor) {}

  /** From the bottom up. There is always one. */
  get panes(): readonly PaneFacts[] {
    const panes = this.editor.panes();
    if (panes.length > 0) return panes;
    const whole = { x: 0, y: 0, ...this.editor.size(), pose: this.editor.sight().pose };
    return [{ ...whole, name: MAIN_PANE, shows: SINGLE.panes[0], world: HOME }];
  }

  get pane(): PaneFacts {
    const { panes } = this;
    const named = (wanted: string | undefined): PaneFacts | undefined =>
      panes.find(({ name }) => name === wanted);
    return named(this.name) ?? named(MAIN_PANE) ?? panes.find(isWorkable) ?? panes[0];
  }

  get freedom(): Freedom {
    const { name, shows } = this.pane;
    return shows.type === 'parallel' ? 'flat' : name === MAIN_PANE ? 'free' : 'none';
  }

  /** What takes the place of the editor's own, for a tool. */
  get calls(): Pick<Bench, 'sight' | 'show' | 'glideTo' | 'size' | 'lens'> {
    const { editor } = this;
    const sight = (): Sight => {
      const [whole, { pose }] = [editor.sight(), this.pane];
      return !pose || pose === whole.pose ? whole : { ...whole, pose };
    };
    return {
      sight,
      size: () => this.pane,
      lens: () => new Lens(sight().pose, this.pane),
      show: ({ pose, ...rest }) => editor.show({ ...rest, ...(pose && this.posing(pose)) }),
      glideTo: async (pose) => {
        if (this.freedom === 'free') await editor.glideTo(pose);
        else editor.show(this.posing(pose));
      },
    };
  }

  /** Goes to the topmost pane there. With no point, back to the first seat's. */
  follow(point: Point | undefined): void {
    this.name = point && this.panes.findLast((pane) => isWithin(pane, point.x, point.y))?.name;
  }

  /** For work that does not wait. */
  within<Result>({ name }: PaneFacts, work: () => Result): Result {
    const before = this.name;
    this.name = name;
    try {
      return work();
    } finally {
      this.name = before;
    }
  }

  /** Until it has a pose of its own, a parallel pane fits the whole world, and so would slide under a drag. */
  pin(): void {
    for (const { shows, pose } of this.panes) {
      const { sides } = this.editor.sight();
      if (shows.type === 'parallel' && !sides[shows.from])
        this.editor.show({ sides: { ...sides, [shows.from]: pose } });
    }
  }

  private posing(pose: Pose): Partial<Sight> {
    const { shows } = this.pane;
    if (shows.type !== 'parallel') return this.freedom === 'free' ? { pose } : {};
    return { sides: { ...this.editor.sight().sides, [shows.from]: pose } };
  }
}
