/** A world's screens, openings and decals, where their parents have them now. */
import { areSame } from '../../../shared/causes';
import type { Decal, Face, Opening, Screen } from '../../../shared/document/views/faces';
import type { Scene, ViewState } from '../../../shared/protocol/messages';
import { type Rectangle, rectangleOf } from '../../../shared/views/faces';
import type { Content } from '../content';

export interface Placed<Entry extends Face> extends Rectangle {
  readonly name: string;
  readonly entry: Entry;
  /** It stays for as long as the scene does. The screens come first, then the openings, and then the sky. */
  readonly number: number;
}

export type PlacedFace =
  | (Placed<Screen> & { readonly section: 'screens' })
  | (Placed<Opening> & { readonly section: 'openings' });

export function skyNumberOf({ views }: Scene): number {
  return Object.keys(views?.screens ?? {}).length + Object.keys(views?.openings ?? {}).length;
}

export function hasViews(scene: Scene): boolean {
  return skyNumberOf(scene) > 0 || scene.sky?.view !== undefined;
}

export class Placings {
  private causes: readonly unknown[] = [];
  private rides = false;
  private known: { faces: readonly PlacedFace[]; decals: readonly Placed<Decal>[] } | undefined;

  constructor(private readonly content: Pick<Content, 'look' | 'posing'>) {}

  /** The same object for as long as none has changed or moved. */
  of(state: ViewState): NonNullable<Placings['known']> {
    const { look, posing } = this.content;
    const { screens, openings, decals } = look.scene.views ?? {};
    const causes = [look.scene, state.isolated, state.hiddenGroups, posing.version];
    if (this.known && areSame([...causes, this.rides && posing.turn], this.causes))
      return this.known;
    this.rides = false;
    const place = <Entry extends Face>(
      all: Record<string, Entry> = {},
      first = 0,
    ): Placed<Entry>[] =>
      Object.entries(all).flatMap(([name, entry], i) => {
        const outer = !entry.hidden && look.riders.frameOf(entry, state);
        this.rides ||= posing.posed.has(entry.parent!);
        return outer ? { name, entry, number: first + i, ...rectangleOf(entry, outer) } : [];
      });
    const faces: PlacedFace[] = [
      ...place(screens).map((each) => ({ ...each, section: 'screens' as const })),
      ...place(openings, Object.keys(screens ?? {}).length).map((each) => ({
        ...each,
        section: 'openings' as const,
      })),
    ];
    this.known = { faces, decals: place(decals) };
    this.causes = [...causes, this.rides && posing.turn];
    return this.known;
  }
}
