import type { World } from '../../shared/document/schema';
import type { OpenWorld } from '../open-world';

export type Goods = Required<Pick<World, 'creations' | 'materials'>>;

/** What play lends to one world's views. It never enters the document, and the world's own names win. */
export class Loan {
  private last: { world: OpenWorld; staged: OpenWorld } | undefined;

  /** @param shown The creations to bake though nothing places them. The world's own figures are among them. */
  constructor(
    readonly goods: Goods,
    readonly shown: readonly string[],
  ) {}

  staged(world: OpenWorld): OpenWorld {
    const { last, goods } = this;
    if (last?.world === world) return last.staged;
    if (Object.keys(goods.creations).length === 0) return world;
    const joined = <Key extends keyof Goods>(key: Key): World[Key] =>
      last && last.world.document[key] === world.document[key]
        ? last.staged.document[key]
        : { ...world.document[key], ...goods[key], ...world.document[key] };
    const document = {
      ...world.document,
      creations: joined('creations'),
      materials: joined('materials'),
    };
    this.last = { world, staged: { ...world, document } };
    return this.last.staged;
  }
}
