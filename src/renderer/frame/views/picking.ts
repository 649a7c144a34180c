/** What a pick has found, in the terms of the pane that it was made in. */
import { inverse, mapPoint } from '../../../shared/geometry/affine';
import { add } from '../../../shared/geometry/vector';
import type { Probe } from '../../../shared/protocol/messages';
import type { PanePointer } from '../../../shared/protocol/views';
import { HOME } from '../../../shared/views/faces';
import type { PlacedFace } from '../faces/placed';
import { fittingOn } from '../faces/screens';
import { hitOf, type Picked } from '../pick/pick';
import type { CastPane } from './cast-panes';
import { fittingIn } from './panes';
import { Subview } from './subview';

export interface Struck extends Pick<Probe, 'hit' | 'face'> {
  /** The key of the world that the pane shows. */
  readonly world: string;
  /** If a shader pane there takes the pointer. */
  readonly pointer?: Omit<PanePointer, 'isPressed'>;
}

function pointerOn(
  { world, sources }: Subview,
  face: PlacedFace,
  [x, y]: readonly number[],
): Struck['pointer'] {
  const [{ entry }, picture] = [face, sources.get(face.number)?.picture];
  if (entry.type !== 'pane' || !entry.pointer || !picture) return undefined;
  const [across, down, left, top] = fittingOn(entry, face, picture);
  return { world: world.key, pane: entry.pane!, at: [x * across + left, y * down + top] };
}

function struckInShaderPane({ area, source, shows }: CastPane, [x, y]: readonly number[]): Struck {
  const [across, down] = fittingIn({ area, picture: source?.picture, isPane: true });
  const at = [
    0.5 + ((x + 0.5 - area.x) / area.width - 0.5) * across,
    0.5 + ((y + 0.5 - area.y) / area.height - 0.5) * down,
  ] as const;
  const pointer =
    source && shows.type === 'pane' ? { world: HOME, pane: shows.pane!, at } : undefined;
  return { world: HOME, hit: null, pointer };
}

/** The content and the eye must be as they were in the frame that was picked. */
export function struckIn(
  pane: CastPane | undefined,
  picked: Picked | null | undefined,
  pixel: readonly [number, number],
): Struck {
  const view = pane?.source;
  if (!(view instanceof Subview))
    return pane ? struckInShaderPane(pane, pixel) : { world: HOME, hit: null };
  const { world, state } = view;
  if (!picked?.isFace)
    return {
      world: world.key,
      hit: picked ? hitOf(picked, world.content, state.pose.position) : null,
    };
  const face = world.content.placings
    .of(state)
    .faces.find(({ number }) => number === picked.material);
  if (!face) return { world: world.key, hit: null };
  const { section, name, entry, frame, half } = face;
  const own = mapPoint(inverse(frame), add(state.pose.position, picked.fromEye));
  const [x, y] = [own[0] / half[0], own[1] / half[1]];
  const at = [(1 + x) / 2, (1 - y) / 2] as const;
  return {
    world: world.key,
    hit: null,
    face: { world: world.key, section, name, parent: entry.parent, distance: picked.distance, at },
    pointer: pointerOn(view, face, [x, y]),
  };
}
