import { dot, perAxis, scaled, subtract, type Vector } from '../../../shared/geometry/vector';
import type { ViewState } from '../../../shared/protocol/messages';
import {
  type Slice,
  SLICE_BANDS,
  SLICE_COLORS,
  SLOPE_TOLERANCE,
} from '../../../shared/protocol/slice';
import type { TextureHandle } from '../../gpu/graph/handles';
import { Table } from '../../gpu/table';
import type { Stage } from '../cull/cull';
import { type Kit, tilesOf } from '../kit';
import type { Targets } from '../targets';

const COLORS = Object.fromEntries(
  Object.entries(SLICE_COLORS).map(([name, hex]) => [
    name,
    perAxis((i) => parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16) / 255),
  ]),
);

/** The values of the shader's `SliceLook`. */
function lookOf({ lattice, facts }: Slice, { pose, slice }: ViewState): object {
  const fromOrigin = subtract(pose.position, lattice.origin);
  const rowOf = (axis: Vector): number[] => {
    const perMetre = scaled(axis, 1 / facts.step ** 2);
    return [...perMetre, dot(perMetre, fromOrigin)];
  };
  return {
    ...COLORS,
    toColumn: rowOf(lattice.across),
    toRow: rowOf(lattice.up),
    points: [lattice.columns, lattice.rows],
    band: facts.band,
    bands: SLICE_BANDS,
    tolerance: SLOPE_TOLERANCE,
    showsGradient: Number(slice === 'gradient'),
  };
}

/** A slice's samples on the GPU, and the pass that lays them over the picture. */
export class SliceLayer {
  private slice: Slice | null = null;
  private samples: Table | undefined;

  constructor(private readonly kit: Kit) {}

  /** Differs whenever its pass would. */
  get cause(): Slice | null {
    return this.slice;
  }

  set(slice: Slice | null): void {
    this.slice = slice;
    if (slice) (this.samples ??= new Table(this.kit.device, 'slice')).write(slice.samples);
  }

  /** Gives the picture with the slice over it, or else as it was. */
  addToGraph(
    { graph, named }: Stage,
    now: () => ViewState,
    targets: Targets,
    picture: TextureHandle,
  ): TextureHandle {
    const [{ kit, slice }, state] = [this, now()];
    if (!slice || state.slice === 'off' || !state.section) return picture;
    const slicedOut = graph.createTexture(
      'sliced',
      targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
    );
    const own = {
      look: kit.uniform(graph, 'SliceLook', () => lookOf(slice, now())),
      sliceSamples: graph.importBuffer(this.samples!.buffer),
      unsliced: picture,
      slicedOut,
    };
    kit.compute(graph, 'view/slice', 'slice/slice.wgsl', [
      { named: { ...named, ...own }, workgroups: tilesOf(state) },
    ]);
    return slicedOut;
  }

  destroy(): void {
    this.samples?.destroy();
  }
}
