import type { Sky } from '../../../shared/document/look/sky';
import { type Feature, LIT_VIEWS, type Running, type Situation, type WorldStage } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { skyValues } from './sky-values';
import { shapeOfTables, SkyTables } from './tables';

export { skyLightOf } from './sky-values';

/** A plain sky is a formula in the shading, and needs no texture and no pass. */
function isPlain(sky: Sky | undefined): boolean {
  return !sky || (sky.type === 'uniform' && !sky.clouds && !sky.stars);
}

class RunningSky implements Running {
  private tables: SkyTables | undefined;
  /** Whoever draws first brings the tables up to date, at the lender's quality. */
  private lentFor!: Situation;
  private readonly loan: Running = {
    isLoan: true,
    prepareWorld: () => this.prepareWorld(this.lentFor),
    world: (stage) => this.world(stage),
  };

  constructor(private readonly kit: Kit) {}

  get bytes(): number {
    return this.tables?.bytes ?? 0;
  }

  prepareWorld({ content, quality }: Situation): readonly unknown[] {
    const { scene } = content.look;
    const sky = isPlain(scene.sky) ? undefined : scene.sky;
    if (this.tables?.shape !== (sky && shapeOfTables(sky, quality))) {
      this.tables?.destroy();
      this.tables = sky && new SkyTables(this.kit, sky, quality);
    }
    return [this.tables, this.tables?.follow(scene)];
  }

  world({ graph, now }: WorldStage): Named {
    return (
      this.tables?.addToGraph(graph) ?? {
        sky: this.kit.uniform(graph, 'Sky', skyValues(now().content.look.scene)),
      }
    );
  }

  lend(situation: Situation): Running {
    this.lentFor = situation;
    return this.loan;
  }

  details({ content }: Situation): Record<string, unknown> {
    const { sky } = content.look.scene;
    const layers = (['clouds', 'stars'] as const).filter((layer) => sky?.[layer]);
    return { type: sky?.type ?? 'daylight', layers, draws: this.tables?.draws ?? 0 };
  }

  invalidate(): void {
    this.tables?.invalidate();
  }

  destroy(): void {
    this.tables?.destroy();
  }
}

export const sky: Feature = {
  name: 'sky',
  isShared: true,
  gives: ['sky', 'skyMap', 'skySampler'],
  start: ({ kit }) => new RunningSky(kit),
};

/** The sky as the eye sees it. In a pass of its own, it adds nothing to what the shading compiles. */
export const backdrop: Feature = {
  name: 'backdrop',
  views: LIT_VIEWS.filter((view) => view !== 'indirect'),
  isEnabled: ({ state }) => state.switches.sky ?? true,
  idle: ({ content }) => (isPlain(content.look.scene.sky) ? 'the sky is plain' : undefined),
  start: ({ kit }) => ({
    sample({ graph, named, now }) {
      kit.compute(graph, 'view/sky/seen', 'sky/seen.wgsl', [
        { named: { ...named, nitsOut: named.nits }, workgroups: tilesOf(now().rendered) },
      ]);
      return {};
    },
  }),
};
