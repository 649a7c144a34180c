/** Keeps what each texel saw in the last frame, and follows a new frame's surfaces back to it. */
import { axesOf, distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import { scaled, subtract } from '../../../shared/geometry/vector';
import type { Camera } from '../camera';
import type { FeatureStage, Moment } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import type { Targets } from '../targets';
import { motionBindings } from './motion';
import { Rota } from './rota';

interface Seen {
  readonly pose: Pose;
  readonly camera: Camera;
  /** The samples that the picture has gathered since. */
  rested: number;
}

/** The shaders' `EarlierView`. */
function earlierViewOf(seen: Seen | undefined, { state, camera: present }: Moment): object {
  const { pose, camera, rested } = seen ?? { pose: state.pose, camera: present, rested: 0 };
  const { right, up, forward } = axesOf(pose);
  return {
    eye: subtract(pose.position, state.pose.position),
    parallel: pose.ortho ? distanceOf(pose) : 0,
    right: scaled(right, spreadOf(pose) * camera.aspect),
    up: scaled(up, spreadOf(pose)),
    forward,
    rested,
    size: seen ? [camera.width, camera.height] : [0, 0],
    jitter: camera.jitter,
    shift: pose.shift ?? [0, 0],
  };
}

export class Tracking {
  private readonly receivers: Rota;
  private earlier: Seen | undefined;
  private latest: Seen | undefined;

  constructor(
    private readonly kit: Kit,
    targets: Targets,
  ) {
    const shape = targets.shape('rg32uint', GPUTextureUsage.STORAGE_BINDING);
    this.receivers = new Rota(kit.device, 'receivers', shape);
  }

  get bytes(): number {
    return this.receivers.bytes;
  }

  /** Gives whether the frame has a pass for it. A still picture's surfaces stay as they were noted. */
  prepare({ step: { kind }, goesOn, state: { pose }, camera }: Moment): boolean {
    if (kind === 'gathers' && this.latest) this.latest.rested++;
    if (kind === 'begins') this.latest = undefined;
    if (kind !== 'moves' && !(kind === 'begins' && goesOn)) return false;
    [this.earlier, this.latest] = [this.latest, { pose, camera, rested: 0 }];
    this.receivers.turn();
    return true;
  }

  /** Gives the `tracks` of a moving picture. */
  addToGraph(stage: FeatureStage): Named {
    const [{ kit, receivers }, { graph, named, now }] = [this, stage];
    const add = (file: string, own: Named = {}): void => {
      const receiversOut = graph.importChanging('receivers', () => receivers.latest!);
      kit.compute(graph, 'view/temporal/track', file, [
        { named: { ...named, ...own, receiversOut }, workgroups: tilesOf(now().rendered) },
      ]);
    };
    if (now().step.kind === 'begins') {
      add('temporal/begin.wgsl');
      return {};
    }
    const tracks = graph.createTexture(
      'tracks',
      now().targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
    );
    add('temporal/track.wgsl', {
      ...motionBindings(kit, stage),
      earlierView: kit.uniform(graph, 'EarlierView', () => earlierViewOf(this.earlier, now())),
      earlierReceivers: graph.importChanging('earlier receivers', () => receivers.earlier!),
      tracksOut: tracks,
    });
    return { tracks };
  }

  destroy(): void {
    this.receivers.destroy();
  }
}
