import { subtract, type Vector } from '../../../shared/geometry/vector';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import { split } from '../camera';
import type { Content } from '../content';
import type { Kit, Named } from '../kit';
import { Absent } from '../stand-ins';
import { Hierarchy } from './hierarchy';
import { TRACED } from './rows';
import { Sources } from './sources';

/** All that the shaders in `shaders/trace/` bind. */
export class Tracer {
  readonly hierarchy: Hierarchy;
  readonly sources: Sources;

  constructor(
    private readonly kit: Kit,
    private readonly content: Content,
    onLaid: () => void,
  ) {
    this.hierarchy = new Hierarchy(kit.device, content, onLaid);
    this.sources = new Sources(kit);
  }

  get bytes(): number {
    return this.hierarchy.shelf.table.buffer.size + this.sources.table.buffer.size;
  }

  /** All that its bindings follow from. */
  get causes(): unknown[] {
    return [this.hierarchy.laid, this.sources.edition];
  }

  /**
   * Nothing while there is no hierarchy.
   * @param origin To which the shaders' positions are relative.
   */
  importToGraph(graph: GPUCommandGraph, origin: () => Vector): Named | undefined {
    const [{ kit, hierarchy, sources }, { laid }] = [this, this.hierarchy];
    if (!laid) return undefined;
    const { pages } = this.content.geometries;
    const [page, secondPage] = [0, 1].map((i) =>
      pages[i] ? graph.importBuffer(pages[i]) : new Absent(graph),
    );
    const { suns, lamps } = sources;
    return {
      ...{ page, secondPage, HAS_SECOND_PAGE: Number(pages.length > 1) },
      trees: graph.importBuffer(hierarchy.shelf.table.buffer),
      sources: graph.importBuffer(sources.table.buffer),
      tracing: kit.uniform(graph, 'Tracing', () => {
        const [rough, originRest] = split(origin());
        return { ...laid, origin: rough, originRest, suns, lamps, glowCount: laid.glows.length };
      }),
      glows: kit.list(graph, 'Glow', TRACED.GLOWS, () =>
        laid.glows.map((glow) => ({ ...glow, centre: subtract(glow.centre, origin()) })),
      ),
    };
  }

  destroy(): void {
    this.hierarchy.destroy();
    this.sources.table.destroy();
  }
}
