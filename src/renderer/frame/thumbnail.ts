/** A small picture of one creation, in its own frame and in daylight. It disturbs nothing of the view's own picture. */
import { DEFAULT_RENDER } from '../../shared/document/look/render';
import { framed, type Pose } from '../../shared/geometry/pose';
import type { Picture, Sketch, ViewState } from '../../shared/protocol/messages';
import { IDENTITY } from '../gpu/scene/record';
import { Content } from './content';
import { Frame } from './frame';
import type { Kit } from './kit';
import { Geometries } from './meshes/geometries';
import { bare, pictureOf, submitted } from './stills';

const PORTRAIT: Pose = { position: [3, 2.4, 4.5], target: [0, 0, 0], fov: 24 };

const STUDIO = {
  lights: [],
  sky: undefined,
  fog: undefined,
  fogVolumes: [],
  paints: [],
  views: undefined,
  render: { ...DEFAULT_RENDER, indirect: { enabled: false } },
};

async function portrait(
  kit: Kit,
  { look, library, faceFiles }: Content,
  [geometries, creation]: readonly [Geometries, string],
  state: ViewState,
): Promise<Picture | undefined> {
  const mesh = geometries.meshOf(creation);
  if (!mesh) return undefined;
  const content = new Content(
    kit,
    { ...look.scene, ...STUDIO },
    { geometries, library, faceFiles },
  );
  const frame = new Frame(kit, content, { scale: 'small', isPassing: true });
  try {
    const [ids, matrices] = [Uint32Array.of(0), Float32Array.from(IDENTITY)];
    content.records.fit([mesh]);
    content.changePlacements({
      set: { ids, creations: ids, names: [creation], matrices, colors: [] },
      removed: 'others',
    });
    const still = { ...bare(state), pose: framed(PORTRAIT, mesh.bounds, 1) };
    return await pictureOf(kit.device, still, (target) =>
      submitted(kit.device, () => frame.drawSettled(still, { target })),
    );
  } finally {
    frame.destroy();
    content.destroy();
  }
}

/** Of a creation that the content has, or of a sketch of another. */
export async function thumbnailOf(
  kit: Kit,
  content: Content,
  subject: string | Sketch,
  state: ViewState,
): Promise<Picture | undefined> {
  if (typeof subject === 'string')
    return portrait(kit, content, [content.geometries, subject], state);
  const own = new Geometries(kit);
  try {
    await own.add(subject.pieces);
    own.change({ set: [subject.mesh], removed: [], awaited: 'nothing' });
    return await portrait(kit, content, [own, subject.mesh.creation], state);
  } finally {
    own.destroy();
  }
}
