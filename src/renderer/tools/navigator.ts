import {
  distanceOf,
  orbited,
  panned,
  type Pose,
  spreadOf,
  zoomed,
} from '../../shared/geometry/pose';

/** In CSS pixels from the viewport's top left. */
export interface Pointer {
  readonly x: number;
  readonly y: number;
}

export interface Press extends Pointer {
  readonly button: 'left' | 'middle' | 'right';
  readonly shift: boolean;
}

export interface CameraRig {
  pose(): Pose;
  move(pose: Pose): void;
  /** Of the viewport, in CSS pixels. */
  size(): { readonly width: number; readonly height: number };
}

type State =
  | { readonly name: 'idle' }
  | { readonly name: 'orbiting' | 'panning'; readonly before: Pose; readonly last: Pointer };

const DEGREES_PER_PIXEL = 0.3;

/** Of scrolling, to double the distance. */
const PIXELS_PER_DOUBLING = 500;

/** Turns the pointer into camera moves: drag to orbit, right- or shift-drag to pan, scroll to zoom. */
export class Navigator {
  private state: State = { name: 'idle' };

  constructor(private readonly rig: CameraRig) {}

  get gesture(): State['name'] {
    return this.state.name;
  }

  press(press: Press): void {
    if (this.state.name !== 'idle') return;
    const name = press.button === 'right' || press.shift ? 'panning' : 'orbiting';
    this.state = { name, before: this.rig.pose(), last: press };
  }

  drag(pointer: Pointer): void {
    const { state, rig } = this;
    if (state.name === 'idle') return;
    const [right, down] = [pointer.x - state.last.x, pointer.y - state.last.y];
    const pose = rig.pose();
    // What lies at the target's depth follows the pointer exactly.
    const metres = (2 * spreadOf(pose) * distanceOf(pose)) / rig.size().height;
    rig.move(
      state.name === 'orbiting'
        ? orbited(pose, -right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL)
        : panned(pose, -right * metres, down * metres),
    );
    this.state = { ...state, last: pointer };
  }

  release(): void {
    this.state = { name: 'idle' };
  }

  /** Ends a drag, and puts the camera back where the drag found it. */
  cancel(): void {
    if (this.state.name !== 'idle') this.rig.move(this.state.before);
    this.release();
  }

  /** Towards the pointer, for negative `pixels`. */
  scroll({ x, y }: Pointer, pixels: number): void {
    const { width, height } = this.rig.size();
    const factor = 2 ** (pixels / PIXELS_PER_DOUBLING);
    this.rig.move(zoomed(this.rig.pose(), factor, (2 * x - width) / height, 1 - (2 * y) / height));
  }
}
