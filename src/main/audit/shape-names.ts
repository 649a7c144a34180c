import { aboutDivision } from '../../shared/document/bake-groups';
import { pointerOf } from '../../shared/document/fault';
import { listOf, Sources } from '../../shared/document/sources';
import type { Spot } from '../../shared/protocol/audit';
import type { Part } from '../bake/parts';
import { sourcePaths } from '../query/solid-field';

export type NamedShape = Pick<Spot, 'shape' | 'node'>;

/** Names the `sources` of a part's program, as the world's file has them. */
export class ShapeNames {
  readonly sources: Sources;

  private readonly paths: ReturnType<typeof sourcePaths>;

  constructor(private readonly part: Part) {
    this.sources = new Sources(listOf(part.bake.creation));
    this.paths = sourcePaths(part.bake.creation.shapes, []);
  }

  at(source: number): NamedShape {
    if (source === 0) return { shape: null, node: null };
    const { creation, pathOf } = this.part;
    const path = this.paths.at(source - 1);
    return {
      shape: this.retold(this.sources.at(source).label),
      node: path ? pointerOf(['creations', creation, ...pathOf(path)]) : null,
    };
  }

  /** With the paths that the file has. */
  retold(message: string): string {
    return aboutDivision({ ...this.part, group: undefined }, message);
  }
}
