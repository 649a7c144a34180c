import type { FeatureStage } from '../feature';
import { type Kit, tilesOf } from '../kit';

/** Gives materials and the resolve what they need of posed surfaces. The graph drops it if neither runs. */
export function addTraces(kit: Kit, stage: FeatureStage): FeatureStage {
  const { graph, content, named, now } = stage;
  if (!named.HAS_MOTION || content.pages.length === 0) return stage;
  const [restPlaces, waysBack] = ['rest places', 'ways back'].map((label) =>
    graph.createTexture(label, now().targets.shape('rgba32uint', GPUTextureUsage.STORAGE_BINDING)),
  );
  const dispatches = content.pages.map((page, i) => ({
    named: {
      ...named,
      page,
      batch: kit.constant(graph, 'Batch', { page: i, draw: i }),
      restPlacesOut: restPlaces,
      waysBackOut: waysBack,
    },
    workgroups: tilesOf(now().rendered),
  }));
  kit.compute(graph, 'view/motion/trace', 'motion/trace.wgsl', dispatches);
  return { ...stage, named: { ...named, restPlaces, waysBack } };
}
