import { type Box, centreOf, sizeOf } from '../../../shared/geometry/box';
import { axesOf, distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import {
  dot,
  magnitude,
  ORIGIN,
  perAxis,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';
import { bytesOfTexture } from '../../gpu/graph/handles';
import { type Projection, rebased } from '../camera';
import { DEPTH_FORMAT, type Scale } from '../constants';
import type { Content } from '../content';
import type { Cull, Stage } from '../cull/cull';
import type { Kit, Named } from '../kit';

/** Texels along the map's side. */
const SIDE = { hardware: 4096, software: 2048, small: 512 };

/** In texels: the error at which a caster's level is chosen. */
const ALLOWED_ERROR = 1;

/** The ball that the map covers: the whole world, or as much as the camera is looking at. */
function coverage(bounds: Box, pose: Pose): { centre: Vector; radius: number } {
  const whole = magnitude(sizeOf(bounds)) / 2;
  // In coarse steps, so that the map is seldom redrawn and shadows do not crawl.
  const radius = 2 ** Math.ceil(Math.log2(distanceOf(pose) * Math.max(6 * spreadOf(pose), 2)));
  if (whole <= radius) return { centre: centreOf(bounds), radius: 1.01 * whole };
  return {
    centre: perAxis((i) => (Math.round((4 * pose.target[i]) / radius) * radius) / 4),
    radius,
  };
}

/** Along the light, and deep enough for all of the world. */
function projectionOf(bounds: Box, pose: Pose, direction: Vector): Projection & { radius: number } {
  const { centre, radius } = coverage(bounds, pose);
  const { right, up } = axesOf({ ...pose, position: ORIGIN, target: direction });
  const middle = dot(subtract(centreOf(bounds), centre), direction);
  const depth = 1.02 * magnitude(sizeOf(bounds));
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / radius,
    up[i] / radius,
    -direction[i] / depth,
    0,
  ]);
  return { toClip: [...columns, 0, 0, 0.5 + middle / depth, 1], origin: centre, radius };
}

/** One depth map from the brightest sun, redrawn only when it would differ. */
export class SunShadow {
  readonly bytes: number;
  private readonly map: GPUTexture;
  private readonly sampler: GPUSampler;
  /** All that the map depended on when it was drawn. */
  private drawn: readonly unknown[] = [];

  constructor(
    private readonly kit: Kit,
    private readonly cull: Cull,
    scale: Scale,
  ) {
    const { device } = kit;
    const side = SIDE[scale];
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.map = device.createTexture({
      label: 'shadow map',
      size: [side, side],
      format: DEPTH_FORMAT,
      usage,
    });
    this.sampler = device.createSampler({
      compare: 'greater-equal',
      magFilter: 'linear',
      minFilter: 'linear',
    });
    this.bytes = bytesOfTexture(this.map);
  }

  invalidate(): void {
    this.drawn = [];
  }

  /** Gives what the shading binds. */
  addToGraph(stage: Stage, content: Content, state: ViewState): Named {
    const { graph } = stage;
    const { pose, detail, hiddenGroups, isolated } = state;
    const [direction, bounds] = [content.look.lighting.sunDirection, content.extent.box];
    const named = { shadowMap: graph.importTexture(this.map), shadowSampler: this.sampler };
    // What a section lays open is lit, and not left in the shadow of what was cut away.
    if (!direction || !bounds || state.section)
      return { ...named, shadow: graph.upload('Shadow', this.kit.structs.pack('Shadow')) };

    const projection = projectionOf(bounds, pose, direction);
    const { width, height } = this.map;
    const texel = (2 * projection.radius) / width;
    const causes = [
      content.version,
      detail,
      hiddenGroups,
      isolated,
      ...projection.toClip,
      ...projection.origin,
    ];
    if (causes.some((cause, i) => cause !== this.drawn[i])) {
      this.drawn = causes;
      this.cull.addToGraph(stage, {
        node: 'shadow',
        viewpoint: {
          ...projection,
          width,
          height,
          cull: 'frustum',
          detail,
          section: null,
          errorPerMetre: 0,
          fixedError: ALLOWED_ERROR * texel,
          eyes: 'unused',
        },
        depth: named.shadowMap,
      });
    }
    return {
      ...named,
      shadow: this.kit.uniform(graph, 'Shadow', {
        toClip: rebased(projection, pose.position),
        texel,
      }),
    };
  }

  destroy(): void {
    this.map.destroy();
  }
}
