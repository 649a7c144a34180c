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
import type { Viewpoint } from '../cull/viewpoint';
import type { Moment, Running } from '../feature';
import type { Kit, Named } from '../kit';

/** Texels along the map's side. */
const SIDE = { hardware: 4096, software: 2048, small: 512 };

/** In texels: the error at which a caster's level is chosen. */
const ALLOWED_ERROR = 1;

interface Ball {
  readonly centre: Vector;
  readonly radius: number;
}

/** The ball that the map covers: the whole world, or as much as the camera is looking at. */
function coverage(bounds: Box, pose: Pose): Ball {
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
function projectionOf(bounds: Box, { centre, radius }: Ball, direction: Vector): Projection {
  const { right, up } = axesOf({ fov: 0, position: ORIGIN, target: direction });
  const middle = dot(subtract(centreOf(bounds), centre), direction);
  const depth = 1.02 * magnitude(sizeOf(bounds));
  const columns = [0, 1, 2].flatMap((i) => [
    right[i] / radius,
    up[i] / radius,
    -direction[i] / depth,
    0,
  ]);
  return { toClip: [...columns, 0, 0, 0.5 + middle / depth, 1], origin: centre };
}

/** One depth map from the brightest sun, redrawn only when it would differ. */
export class SunShadow implements Running {
  readonly bytes: number;
  private readonly map: GPUTexture;
  private readonly sampler: GPUSampler;
  /** All that the map depended on when it was drawn. */
  private drawn: readonly unknown[] = [];
  /** Missing while there is no map. */
  private viewpoint: Viewpoint | undefined;
  private eye = ORIGIN;
  private draws = false;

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

  prepare({ content, state, addsSample }: Moment): unknown[] {
    if (state.shownTexture?.pass.startsWith('shadow/')) this.invalidate();
    return [(this.draws = addsSample && this.aim(content, state))];
  }

  /** Gives whether the map must be drawn. */
  private aim(
    content: Content,
    { pose, detail, hiddenGroups, isolated, section }: ViewState,
  ): boolean {
    const [direction, bounds] = [content.look.lighting.sunDirection, content.extent.box];
    this.eye = pose.position;
    // What a section lays open is lit, and not left in the shadow of what was cut away.
    const covered = direction && bounds && !section ? coverage(bounds, pose) : undefined;
    const causes = [
      content.version,
      detail,
      hiddenGroups,
      isolated,
      covered?.radius,
      ...(covered?.centre ?? []),
    ];
    if (causes.every((cause, i) => cause === this.drawn[i])) return false;
    this.drawn = causes;
    const { width, height } = this.map;
    this.viewpoint = covered && {
      ...projectionOf(bounds!, covered, direction!),
      width,
      height,
      cull: 'frustum',
      detail,
      section: null,
      errorPerMetre: 0,
      fixedError: (ALLOWED_ERROR * 2 * covered.radius) / width,
      eyes: 'unused',
    };
    return covered !== undefined;
  }

  /** Gives what the shading binds. */
  sample(stage: Stage): Named {
    const shadowMap = stage.graph.importTexture(this.map);
    if (this.draws)
      this.cull.addToGraph(stage, {
        node: 'shadow',
        viewpoint: () => this.viewpoint!,
        depth: shadowMap,
      });
    const shadow = this.kit.uniform(stage.graph, 'Shadow', () => {
      const { viewpoint, eye } = this;
      return viewpoint
        ? { toClip: rebased(viewpoint, eye), texel: viewpoint.fixedError / ALLOWED_ERROR }
        : { toClip: [], texel: 0 };
    });
    return { shadowMap, shadowSampler: this.sampler, shadow };
  }

  destroy(): void {
    this.map.destroy();
  }
}
