/** Keeps the lamps of a world's live screens at the mean colours of their pictures, with no reading back. */
import type { Content } from '../content';
import type { PlacedFace } from '../faces/placed';
import { filledBy, fittingOn } from '../faces/screens';
import type { Kit } from '../kit';
import type { SideWork } from './side-work';
import type { Source } from './source';

export type LitScreen = readonly [PlacedFace & { readonly section: 'screens' }, Source];

export class Glows {
  /** Each counts the changes: by videos and plain shader panes, and by all that follows from a camera. */
  readonly editions = { plain: 0, filmed: 0 };

  /** By screen: what its lamp was last given. It holds for one upload of the lights. */
  private given = new Map<string, readonly [Source, edition: number]>();
  private upload = -1;

  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
  ) {}

  /** Puts every lamp back to its steady light, so that a still owes nothing to earlier frames. */
  reset(): void {
    if (this.given.size > 0) this.content.look.uploadLights();
  }

  follow(screens: readonly LitScreen[], work: SideWork, kind: keyof Glows['editions']): void {
    const [{ kit }, { look }] = [this, this.content];
    if (this.upload !== look.lightUploads) this.given = new Map();
    this.upload = look.lightUploads;
    const dispatches = screens.flatMap(([face, source]) => {
      const [{ picture, edition }, [from, known] = []] = [source, this.given.get(face.name)];
      const light = look.lighting.sources.findIndex(
        (each) => 'screen' in each && each.screen === face.name,
      );
      if (!picture || light < 0 || (from === source && known === edition)) return [];
      this.given.set(face.name, [source, edition]);
      const [fitting, { graph }] = [fittingOn(face.entry, face, picture), work];
      const part = [Math.min(2 * fitting[0], 1), Math.min(-2 * fitting[1], 1)];
      const named = {
        picture: graph.importTexture(picture),
        smoothSampler: kit.smoothSampler,
        glowTurn: kit.uniform(graph, 'GlowTurn', { part, filled: filledBy(fitting), light }),
        lightsOut: look.importToGraph(graph).lights,
      };
      return { named, workgroups: [1] as const };
    });
    if (dispatches.length === 0) return;
    kit.compute(work.graph, 'views/glow', 'faces/glow.wgsl', dispatches);
    this.editions[kind]++;
  }
}
