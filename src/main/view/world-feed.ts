import { areSame } from '../../shared/causes';
import type { WorldApi } from '../../shared/protocol/messages';
import type { Calls } from '../../shared/protocol/port';
import type { SceneViews } from '../../shared/protocol/views';
import { messageOf } from '../../shared/refusal';
import type { Host } from '../host';
import { MeshFeed } from './mesh-feed';
import { MotionFeed } from './motion-feed';
import { PlacementFeed } from './placement-feed';
import { causesOfScene, sceneOf } from './scene';

/** Sends one view what it lacks of one world's scene, meshes, placements and motion. */
export class WorldFeed {
  readonly meshes: MeshFeed;

  private readonly placements = new PlacementFeed();
  private readonly motion = new MotionFeed();
  private scene: readonly unknown[] = [];
  /** Why the view could not take the placements. */
  private refusal: string | undefined;

  /** @param onRefined A bake's levels have become whole. */
  constructor(
    private readonly host: Host,
    private readonly view: Calls<WorldApi>,
    onRefined: () => void,
  ) {
    this.meshes = new MeshFeed(host, view, onRefined);
  }

  get errors(): string[] {
    return [...this.meshes.problems, ...(this.refusal ? [this.refusal] : [])];
  }

  /** It reads the world before it first waits. */
  async send(opening: number, links: SceneViews['links']): Promise<void> {
    const { host, view } = this;
    const world = host.staged;
    const causes = [...causesOfScene(world, opening), JSON.stringify(links)];
    const plan = this.motion.next(world.document, host.edited.placements);
    const isOutdated = !areSame(causes, this.scene);
    this.scene = causes;
    // Meshes go ahead of placements, whose records then get their bounds as they are made.
    await Promise.all([
      isOutdated && view.setScene(sceneOf(world, opening, links)),
      this.meshes.send(),
    ]);
    const changes = this.placements.next(world.placed, opening);
    if (changes)
      this.refusal = await view.changePlacements(changes).then(() => undefined, messageOf);
    if (plan) await view.setMotion(plan);
  }
}
