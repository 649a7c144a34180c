import {
  axesOf,
  distanceOf,
  focusedOn,
  orbitedAbout,
  panned,
  type Pose,
  seenFrom,
  spreadOf,
  zoomed,
} from '../../../shared/geometry/pose';
import { add, clamp, dot, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Size } from '../../../shared/protocol/messages';
import type { Bench, Point } from '../bench';
import type { Freedom } from '../views/pane-focus';

export type CameraDrag = 'orbiting' | 'panning' | 'looking';

interface Drag {
  readonly name: CameraDrag;
  readonly before: Pose;
  readonly pivot: Vector | undefined;
  last: Point;
}

const DEGREES_PER_PIXEL = 0.3;
const LOOKING_DEGREES_PER_PIXEL = 0.2;

/** Of scrolling, to double the distance or the speed of flight. */
const PIXELS_PER_DOUBLING = 500;

/** To the right, up and forward, by the key's place on the keyboard. */
const FLIGHT_KEYS: Readonly<Partial<Record<string, Vector>>> = {
  KeyW: [0, 0, 1],
  KeyS: [0, 0, -1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
};
const HURRY = 4;

/** Moves the camera. Every speed is in distances to the target, so it suits any size of world. */
export class Navigator {
  private drag: Drag | undefined;
  private readonly held = new Set<string>();
  /** Distances to the target in a second. */
  private speed = 0.7;
  /** Whether an axis view turned the lens off, and so an orbit turns it on again. */
  private borrowsOrtho = false;

  constructor(
    private readonly editor: Pick<Bench, 'sight' | 'show' | 'glideTo' | 'size'>,
    private readonly freedom: () => Freedom = () => 'free',
  ) {}

  get gesture(): CameraDrag | undefined {
    return this.drag?.name;
  }

  get isFlying(): boolean {
    return this.held.size > 0;
  }

  private get pose(): Pose {
    return this.editor.sight().pose;
  }

  private set pose(pose: Pose) {
    this.editor.show({ pose });
  }

  /** @param pivot What an orbit turns about, and what follows the pointer in a pan. */
  start(name: CameraDrag, from: Point, pivot?: Vector): void {
    const freedom = this.freedom();
    if (freedom === 'none') return;
    this.drag = {
      name: freedom === 'flat' ? 'panning' : name,
      before: this.pose,
      pivot,
      last: from,
    };
    if (pivot) this.focus(pivot);
  }

  move(to: Point): void {
    const { drag } = this;
    if (!drag) return;
    const [right, down] = [to.x - drag.last.x, to.y - drag.last.y];
    drag.last = to;
    if (drag.name === 'panning' || (drag.name === 'looking' && this.pose.ortho)) {
      this.pan(right, down);
    } else if (drag.name === 'orbiting') {
      this.orbit(-right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL, drag.pivot);
    } else {
      const rate = LOOKING_DEGREES_PER_PIXEL;
      this.orbit(-right * rate, down * rate, this.pose.position);
    }
  }

  end(): void {
    this.drag = undefined;
    this.held.clear();
  }

  /** Ends a drag, and puts the camera back where the drag found it. */
  cancel(): void {
    if (this.drag) this.pose = this.drag.before;
    this.end();
  }

  focus(point: Vector): void {
    this.pose = focusedOn(this.pose, point);
  }

  /** In degrees. */
  orbit(yaw: number, pitch: number, pivot = this.pose.target): void {
    if (this.freedom() !== 'free') return;
    const pose = this.borrowsOrtho ? { ...this.pose, ortho: false } : this.pose;
    this.borrowsOrtho = false;
    this.pose = orbitedAbout(pose, pivot, yaw, pitch);
  }

  /** As if the world were dragged by these pixels. */
  turn(right: number, down: number): void {
    if (this.freedom() === 'flat') this.pan(right, down);
    else this.orbit(-right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL);
  }

  /** In pixels. What lies at the target's depth follows exactly. */
  pan(right: number, down: number): void {
    const { pose } = this;
    const metres = (2 * spreadOf(pose) * distanceOf(pose)) / this.editor.size().height;
    this.pose = panned(pose, -right * metres, down * metres);
  }

  /** Towards the point, for negative `pixels`. While looking around, it sets the speed of flight. */
  zoom(at: Point, pixels: number): void {
    const { x: left = 0, y: top = 0, width, height }: Size & Partial<Point> = this.editor.size();
    const [x, y] = [at.x - left, at.y - top];
    const factor = 2 ** (pixels / PIXELS_PER_DOUBLING);
    if (this.gesture === 'looking') this.speed = clamp(this.speed / factor, 0.02, 50);
    else this.pose = zoomed(this.pose, factor, (2 * x - width) / height, 1 - (2 * y) / height);
  }

  /** An orthographic view from that side; or, if it is that already, from the opposite one. */
  async lookFrom(side: Vector): Promise<void> {
    if (this.freedom() !== 'free') return;
    const { pose } = this;
    const isThere = pose.ortho && dot(axesOf(pose).forward, side) < -0.99999;
    this.borrowsOrtho ||= !pose.ortho;
    return this.editor.glideTo({ ...seenFrom(pose, scaled(side, isThere ? -1 : 1)), ortho: true });
  }

  toggleProjection(): void {
    if (this.freedom() !== 'free') return;
    this.borrowsOrtho = false;
    this.pose = { ...this.pose, ortho: !this.pose.ortho };
  }

  /** Gives whether the key steers. */
  steer(code: string, isDown: boolean): boolean {
    if (!isDown) return this.held.delete(code);
    if (this.gesture !== 'looking' || !FLIGHT_KEYS[code]) return false;
    this.held.add(code);
    return true;
  }

  /** Forward is where the camera looks, and up is the world's. */
  fly(seconds: number, hurries: boolean): void {
    if (!this.isFlying) return;
    const [right, up, forward] = [...this.held].map((code) => FLIGHT_KEYS[code]!).reduce(add);
    const metres = seconds * this.speed * distanceOf(this.pose) * (hurries ? HURRY : 1);
    const moved = panned({ ...this.pose, ortho: false }, right * metres, 0, forward * metres);
    const rise: Vector = [0, up * metres, 0];
    this.pose = { ...moved, position: add(moved.position, rise), target: add(moved.target, rise) };
  }
}
