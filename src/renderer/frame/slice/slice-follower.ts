import { distanceOf, spreadOf } from '../../../shared/geometry/pose';
import { dot, perAxis, scaled, subtract, type Vector } from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';
import type { Slice, SliceFacts, SliceRequest } from '../../../shared/protocol/slice';
import type { Status } from '../../../shared/protocol/status';
import { messageOf, Refusal } from '../../../shared/refusal';

export interface SliceOutcome {
  /** Null while there is nothing to show. */
  readonly slice: Slice | null;
  /** Why the host could not sample it. */
  readonly refusal?: string;
}

export interface SliceEvents {
  /** Asks the host. */
  sampleSlice?(request: SliceRequest): Promise<Slice | null>;
  onSlice?(outcome: SliceOutcome): void;
}

/** In coarse steps, so that most moves of the camera ask for nothing new. */
function requestOf(state: ViewState): SliceRequest | undefined {
  const { slice, section, pose, width, height, isolated, hiddenGroups } = state;
  if (slice === 'off' || !section) return undefined;
  const heightOf = (point: Vector): number => dot(subtract(point, section.point), section.normal);
  const away = Math.max(distanceOf(pose), pose.ortho ? 0 : Math.abs(heightOf(pose.position)));
  const halfView = away * spreadOf(pose) * Math.max(width / height, 1);
  const reach = Math.SQRT2 ** Math.ceil(2 * Math.log2(1.3 * halfView));
  const onPlane = subtract(pose.target, scaled(section.normal, heightOf(pose.target)));
  const focus = perAxis((i) => (reach / 4) * Math.round((4 * onPlane[i]) / reach));
  return { section, focus, reach, isolated, hiddenGroups };
}

/** Keeps a view's slice in step with its plane and the world. One request is out at a time, for the newest. */
export class SliceFollower {
  outcome: SliceOutcome = { slice: null };

  private request: SliceRequest | undefined;
  /** Of the request and the world, as text. */
  private wanted = '';
  private asked = '';
  private bakes = '';
  private worldChanges = 0;
  private asking: Promise<void> | undefined;

  constructor(
    private readonly events: SliceEvents,
    private readonly show: (slice: Slice | null) => void,
  ) {}

  /** They take effect with the next `follow`. */
  notePlacements(): void {
    this.worldChanges++;
  }

  noteBakes({ creations }: Status): void {
    const bakes = creations.map(({ look, state }) => `${look} ${state}`).join();
    if (bakes !== this.bakes) this.worldChanges++;
    this.bakes = bakes;
  }

  follow(state: ViewState): void {
    this.request = requestOf(state);
    this.wanted = this.request ? JSON.stringify([this.request, this.worldChanges]) : '';
    if (this.wanted !== this.asked) this.asking ??= this.ask();
  }

  async settled(): Promise<void> {
    while (this.asking) await this.asking;
  }

  async facts(): Promise<SliceFacts | null> {
    await this.settled();
    const { slice, refusal } = this.outcome;
    if (refusal) throw new Refusal(`the slice cannot be sampled: ${refusal}`);
    return slice?.facts ?? null;
  }

  private async ask(): Promise<void> {
    // Changes that come together make one request.
    await Promise.resolve();
    while (this.asked !== this.wanted) {
      this.asked = this.wanted;
      try {
        this.outcome = {
          slice: (this.request && (await this.events.sampleSlice?.(this.request))) ?? null,
        };
      } catch (error) {
        this.outcome = { slice: null, refusal: messageOf(error) };
      }
      this.show(this.outcome.slice);
      this.events.onSlice?.(this.outcome);
    }
    this.asking = undefined;
  }
}
