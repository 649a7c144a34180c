import type { Size } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { TextureHandle } from '../../gpu/graph/handles';
import { type Dispatch, type Kit, type Named, tilesOf } from '../kit';
import { NITS_FORMAT } from '../nits';
import { Absent } from '../stand-ins';
import { type Level, MOST_LEVELS } from './levels';

/** Textures are made in steps that every level divides, so a window that is resized seldom needs others. */
const STEP = 2 ** (MOST_LEVELS - 1);

/** In pixels for each cell of the first level. From here, a value at a pixel's centre stands for its mean. */
const FAR_FINER = 3;

/** The light of a picture, in its texture's top left corner. */
export interface Light extends Size {
  readonly texture: TextureHandle;
}

/** Gives the bindings of `shaders/bloom/bloom.wgsl`. */
export function addScatter(
  kit: Kit,
  graph: GPUCommandGraph,
  light: Light,
  levels: readonly Level[],
  strength: number,
): Named {
  const [first] = levels;
  const [down, up] = ['reduced', 'scattered'].map((label) =>
    graph.createTexture(label, {
      width: STEP * Math.ceil(first.width / STEP),
      height: STEP * Math.ceil(first.height / STEP),
      format: NITS_FORMAT,
      mipLevelCount: MOST_LEVELS,
      usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
    }),
  );
  const step = (to: Level, from: Size | undefined, named: Named): Dispatch => {
    const level = kit.uniform(graph, 'Level', {
      texels: [to.width, to.height],
      cells: [from?.width ?? 0, from?.height ?? 0],
      share: to.share,
    });
    return { named: { ...named, level }, workgroups: tilesOf(to) };
  };
  const downward = levels.map((level, mip) =>
    step(level, mip > 0 ? levels[mip - 1] : light, {
      resampled: mip > 0 ? { texture: down, mip: mip - 1 } : light.texture,
      levelOut: { texture: down, mip },
    }),
  );
  const upward = levels.map((level, mip) =>
    step(level, levels.at(mip + 1), {
      resampled: mip + 1 < levels.length ? { texture: up, mip: mip + 1 } : new Absent(graph),
      ownLevel: { texture: down, mip },
      levelOut: { texture: up, mip },
    }),
  );
  kit.compute(graph, 'view/bloom/down', 'bloom/down.wgsl', downward);
  kit.compute(graph, 'view/bloom/up', 'bloom/up.wgsl', upward.reverse());
  return {
    IS_FAR_FINER: Number(light.width > FAR_FINER * first.width),
    scattered: { texture: up, mip: 0 },
    scatter: kit.uniform(graph, 'Scatter', { cells: [first.width, first.height], strength }),
  };
}
