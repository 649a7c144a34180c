/** Whatever has a picture that changes: a view, a shader pane or a video. */
import type { FrameReading } from '../../../shared/protocol/measures';
import type { Size } from '../../../shared/protocol/messages';
import type { RatedItem, SubviewFacts, Tier } from '../../../shared/protocol/views';
import { bytesOfTexture } from '../../gpu/graph/handles';
import type { FrameRequest } from '../frame-terms';
import { Beat, tierOfSize } from './rates';
import type { SideWork } from './side-work';

/** One frame of the whole view. */
export interface Turn extends Pick<FrameRequest, 'restart' | 'reuses' | 'isCentred' | 'haste'> {
  /** In seconds: by the frames that were drawn, as rates count those, and of what the world shows. */
  readonly now: number;
  readonly ratedAt: number;
  readonly time: number;
  readonly isStill: boolean;
  readonly isRated: boolean;
  /** Whether the time is running, so that a video can play on by itself. */
  readonly isPlaying: boolean;
  /** Whether a cycle is gone round once more, so that all of a still is drawn again. */
  readonly isEcho?: boolean;
  readonly work: SideWork;
  readonly submitted: (node: string, reading: Promise<FrameReading>) => void;
}

let made = 0;

export abstract class Source {
  /** Missing until it has been drawn. */
  picture: GPUTexture | undefined;
  /** Counts the changes of that which are worth showing. */
  edition = 0;
  draws = 0;
  /** The rest is of the last plan that had it. Its size is as a share of the whole view's height. */
  size = 0;
  inputs: readonly Source[] = [];
  isDue = true;
  /** Whether it only lights a room, from a screen that is not seen. */
  isUnseen = false;

  private readonly beat = new Beat(made++);

  /** @param name The node of its passes. */
  constructor(
    readonly kind: RatedItem['kind'] | 'layout',
    readonly name: string,
  ) {}

  get tier(): Tier {
    return this.kind === 'layout' ? 'full' : tierOfSize(this.size);
  }

  /** Whether a later time would change it. */
  abstract get isLive(): boolean;

  /** Whether another frame would improve it. */
  abstract get isRestless(): boolean;

  get bytes(): number {
    return this.picture ? bytesOfTexture(this.picture) : 0;
  }

  get facts(): Omit<SubviewFacts, 'isSeen'> {
    const { name, draws, picture, bytes } = this;
    const { width = 0, height = 0 } = picture ?? {};
    return { name, width, height, draws, resizes: 0, bytes };
  }

  /** Once in a plan, when its size is known. */
  schedule({ isStill, isRated, restart, ratedAt }: Turn): void {
    const isOwed = isStill || !this.picture;
    const isFree = !isRated || restart === 'renewed';
    this.isDue = isOwed || (!this.isUnseen && (isFree || this.beat.isDue(this.tier, ratedAt)));
    if (this.isDue) this.beat.note(this.tier, ratedAt);
  }

  /** Brings its picture up to date. Its inputs have been, but for those that wait for it in turn. */
  abstract refresh(turn: Turn, late: ReadonlySet<Source>): void;

  abstract destroy(): void;
}

/** Keeps a texture that has the size already. */
export function textureFor(
  device: GPUDevice,
  held: GPUTexture | undefined,
  { width, height }: Size,
  descriptor: Omit<GPUTextureDescriptor, 'size'>,
): GPUTexture {
  if (held?.width === width && held.height === height) return held;
  held?.destroy();
  const usage = descriptor.usage | GPUTextureUsage.TEXTURE_BINDING;
  return device.createTexture({ ...descriptor, size: [width, height], usage });
}
