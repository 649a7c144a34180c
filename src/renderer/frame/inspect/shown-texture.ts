import type { ViewState } from '../../../shared/protocol/messages';
import type { TextureHandle } from '../../gpu/graph/handles';
import { TEXTURE_KINDS, type TextureKind } from '../constants';
import type { Stage } from '../cull/cull';
import { type Kit, tilesOf } from '../kit';
import type { Targets } from '../targets';

const KINDS: Partial<Record<GPUTextureFormat, TextureKind>> = {
  r8unorm: 'map',
  r32uint: 'ids',
  rg32uint: 'ids',
  r32float: 'map',
  rg32float: 'stops',
  depth32float: 'depth',
  rgba32uint: 'surfaces',
  rgba32float: 'nits',
};

const NAMED_KINDS: Partial<Record<string, TextureKind>> = { pyramid: 'depth', depths: 'metres' };

/**
 * Copies the texture that the state names as soon as its pass has written it, since its memory may
 * then be reused. Gives a function that yields the copy, if that pass has been declared by then.
 */
export function watchForTexture(
  kit: Kit,
  { graph, named }: Stage,
  state: ViewState,
  targets: Targets,
  near: number,
): () => TextureHandle | undefined {
  const { shownTexture, width, height } = state;
  let shownOut: TextureHandle | undefined;
  graph.onPass = (pass) => {
    const { label, writes } = pass;
    if (label !== shownTexture?.pass) return;
    const texture = writes?.find((each) => each.label === shownTexture.texture);
    if (texture?.kind !== 'texture' || !(texture.usage & GPUTextureUsage.TEXTURE_BINDING)) return;
    const isMap = label.startsWith('shadow/');
    const isTable = isMap || /^view\/(exposure|sky)\/(?!seen)/.test(label);
    const kind = NAMED_KINDS[texture.label] ?? KINDS[texture.format];
    const isWhole = texture.format.endsWith('uint');
    const share = texture.width / targets.size.width;
    const showing = kit.uniform(graph, 'Showing', {
      scale: isTable ? [texture.width / width, texture.height / height] : [share, share],
      kind: TEXTURE_KINDS.indexOf(isMap ? 'map' : (kind ?? 'color')),
      near,
    });
    shownOut ??= graph.createTexture(
      'shown',
      targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
    );
    const layer = (pass.kind === 'render' && pass.depth?.layer) || 0;
    const sources = {
      floats: isWhole ? named.pyramid : { texture, layer },
      words: isWhole ? texture : named.visibility,
    };
    kit.compute(graph, 'view/inspect', 'inspect/texture.wgsl', [
      { named: { ...named, showing, shownOut, ...sources }, workgroups: tilesOf(state) },
    ]);
  };
  return () => shownOut;
}
