import type { BufferHandle } from '../../gpu/graph/handles';
import type { FeatureStage } from '../feature';
import { type Dispatch, type Kit, type Named, tilesOf } from '../kit';
import { FACING } from './constants';
import { faceValues, type ShownFace } from './values';

/** @param faces Asked at each encoding, as `pictures` is. */
export function faceList(
  kit: Kit,
  { graph, now }: FeatureStage,
  faces: () => readonly ShownFace[],
  pictures: () => readonly GPUTexture[] = () => [],
): BufferHandle {
  return kit.list(graph, 'Face', FACING.FACES, () =>
    faces().map((face) => faceValues(face, now().state.pose.position, pictures())),
  );
}

/** Over the pixels that one face may take. */
export function faceDispatch(
  kit: Kit,
  { graph, now }: FeatureStage,
  named: Named,
  index: number,
  face: () => ShownFace,
): Dispatch {
  const picture = graph.importChanging('face', () => face().picture ?? kit.blank);
  return {
    named: {
      ...named,
      picture,
      beyond: picture,
      pictureSampler: kit.slantSampler,
      faceTurn: kit.constant(graph, 'FaceTurn', { index }),
    },
    get workgroups() {
      const [{ bounds }, { width, height }] = [face(), now().rendered];
      return tilesOf({ width: bounds.width * width + 1, height: bounds.height * height + 1 });
    },
  };
}
