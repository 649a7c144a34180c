/**
 * Culls the scene for a viewpoint and draws what is left, all on the GPU. Records expand into nodes,
 * clusters and triangles, and one indirect draw for each page of meshes pulls those. The CPU records
 * the same few commands whatever the scene holds.
 *
 * With occlusion there are two phases. The first draws what the last picture's depth pyramid does not
 * hide. The second tests the rest against a pyramid of that, and draws what has come into view.
 */
import type { Size } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import type { Projection } from '../camera';
import { DEPTH_FORMAT, LANES, type Scale } from '../constants';
import type { ContentHandles } from '../content';
import { type Kit, type Named, tilesOf } from '../kit';
import type { Meter } from '../measure/meter';
import { exceeds, firstSizes, grownFor, type ListSizes } from './list-sizes';
import { countsOf, type Tally } from './tally';
import { narrowed, type Patch, phaseUniform, type Viewpoint, viewpointUniform } from './viewpoint';

export const DEPTH_RASTER: RasterSpec = {
  file: 'raster/raster.wgsl',
  primitive: { cullMode: 'back' },
  depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'greater' },
};

export const VISIBILITY_RASTER: RasterSpec = { ...DEPTH_RASTER, target: { format: 'r32uint' } };

export const SECTION_RASTER: RasterSpec = {
  ...VISIBILITY_RASTER,
  file: 'raster/section.wgsl',
  primitive: {},
};

export const DISCARDING_RASTER: RasterSpec = {
  ...VISIBILITY_RASTER,
  file: 'raster/discarding.wgsl',
};

/** Each walks its list in strides, so no dispatch needs the list's length. */
const WORKGROUPS = { hardware: 2048, software: 32 };

/** What one frame's features share. */
export interface Stage {
  readonly graph: GPUCommandGraph;
  readonly meter: Meter;
  readonly content: ContentHandles;
  /** The content's, with `view`, `placements` and the view's targets. */
  readonly named: Named;
}

export interface CulledDraw {
  /** Its passes' labels start with this. */
  readonly node: string;
  /** It is asked again at each encoding, and only its size and section must stay. */
  readonly viewpoint: () => Viewpoint;
  readonly depth: TextureHandle;
  /** If it draws to a part of that. */
  readonly tile?: {
    readonly layer: number;
    readonly corner: readonly [number, number];
    /** Whether the whole layer is emptied first. */
    readonly clears: boolean;
    /** Only this much is culled for and drawn, with the same depths as if all were. It is asked at each encoding. */
    readonly patch?: () => Patch;
  };
  /** In place of the one that suits its record and section. */
  readonly raster?: RasterSpec;
  /** With it, the list of clusters that it numbers, which must then outlive the frame. */
  readonly record?: { readonly visibility: TextureHandle; readonly clusters: BufferHandle };
  /** How the pyramid was last drawn. Without it there is one phase, and no pyramid is made. */
  readonly occlusion?: { readonly last: () => (Projection & Size) | undefined };
  /** Whether it leaves out what this frame's pyramid hides. */
  readonly isAfterPyramid?: boolean;
  /** Whether it draws over what `depth` holds. */
  readonly keepsDepth?: boolean;
}

function firstPyramidOf({
  isAfterPyramid,
  occlusion,
  viewpoint,
}: CulledDraw): (Projection & Size) | undefined {
  return isAfterPyramid && viewpoint().cull === 'occlusion' ? viewpoint() : occlusion?.last();
}

export class Cull {
  sizes: ListSizes;

  /** @param onGrown A frame lacked triangles, and another would have more room. */
  constructor(
    private readonly kit: Kit,
    scale: Scale,
    private readonly onGrown: () => void,
  ) {
    this.sizes = firstSizes(scale === 'hardware');
  }

  addToGraph(stage: Stage, draw: CulledDraw): void {
    const { kit, sizes } = this;
    const { graph, meter } = stage;
    const { node, viewpoint, occlusion } = draw;
    const { STORAGE, COPY_SRC, COPY_DST, INDIRECT } = GPUBufferUsage;
    const list = (label: string, struct: string, length: number, usage = 0): BufferHandle =>
      graph.createBuffer(label, length * kit.structs.sizeOf(struct), STORAGE | usage);
    const tallies = list('tallies', 'Tally', 2, COPY_SRC | COPY_DST);
    const draws = list(
      'draws',
      'Draw',
      2 * Math.max(stage.content.pages.length, 1),
      INDIRECT | COPY_DST,
    );
    graph.addCopyPass({
      label: `${node}/clear`,
      writes: [tallies, draws],
      record: (recorder) =>
        [tallies, draws].forEach((each) => recorder.encoder.clearBuffer(recorder.buffer(each))),
    });

    const named = {
      ...stage.named,
      tallies,
      draws,
      viewpoint: kit.uniform(graph, 'Viewpoint', () =>
        viewpointUniform(viewpoint(), kit.isSoftware),
      ),
      candidates: list('candidates', 'Candidate', sizes.candidates),
      clusters: draw.record?.clusters ?? list('clusters', 'Cluster', sizes.clusters),
      triangles: graph.createBuffer('triangles', 4 * sizes.triangles, STORAGE),
    };
    const labels = occlusion ? [`${node}/early`, `${node}/late`] : [node];
    labels.forEach((label, index) => {
      if (index === 1) this.addPyramid(stage, draw);
      const phase = kit.uniform(graph, 'Phase', () =>
        phaseUniform(index, viewpoint(), index === 0 ? firstPyramidOf(draw) : viewpoint()),
      );
      this.addPhase({ ...stage, named: { ...named, phase } }, draw, label, index);
    });

    const [stride, candidates, clusters, triangles] = [
      kit.structs.sizeOf('Tally'),
      ...['candidates', 'clusterList', 'triangleList'].map((name) =>
        kit.structs.offsetOf('Tally', name),
      ),
    ].map((bytes) => bytes / 4);
    meter.read(tallies, {
      take: (bytes) => {
        const words = new Uint32Array(bytes);
        const most = (word: number): number => Math.max(words[word], words[stride + word]);
        this.grow(meter, sizes, {
          candidates: most(candidates),
          clusters: most(clusters),
          triangles: most(triangles),
        });
      },
      counts: (bytes) =>
        Object.fromEntries(
          labels.flatMap((label, i) =>
            countsOf(label, kit.structs.unpack<Tally>('Tally', bytes, i)),
          ),
        ),
    });
  }

  private grow(meter: Meter, used: ListSizes, wanted: ListSizes): void {
    meter.overflowed ||= exceeds(wanted, used);
    this.sizes = grownFor(wanted, this.sizes);
    if (exceeds(wanted, used) && exceeds(this.sizes, used)) this.onGrown();
  }

  private addPhase(
    { graph, content, named }: Stage,
    draw: CulledDraw,
    label: string,
    phase: number,
  ): void {
    const { kit } = this;
    const most = kit.isSoftware ? WORKGROUPS.software : WORKGROUPS.hardware;
    const patch = draw.tile?.patch;
    const culledFor = patch && {
      viewpoint: kit.uniform(graph, 'Viewpoint', () =>
        viewpointUniform(narrowed(draw.viewpoint(), patch()), kit.isSoftware),
      ),
    };
    const stage = (name: string, bound: Named, count = most): void =>
      kit.compute(graph, `${label}/${name}`, `cull/${name}.wgsl`, [
        { named: { ...bound, ...culledFor }, workgroups: [count] },
      ]);
    stage('placements', named, Math.min(Math.ceil(content.scene.capacity / LANES), most));
    stage('nodes', named);

    const [{ depth, record, tile }, viewpoint] = [draw, draw.viewpoint()];
    const plain = record ? VISIBILITY_RASTER : DEPTH_RASTER;
    const spec = draw.raster ?? (viewpoint.section ? SECTION_RASTER : plain);
    const [x, y] = tile?.corner ?? [0, 0];
    const keepsDepth = draw.keepsDepth || tile?.clears === false;
    const draws = named.draws as BufferHandle;
    const attachments = (clears: boolean): object => ({
      color: record && { texture: record.visibility, clear: clears ? [0, 0, 0, 0] : undefined },
      depth: { texture: depth, layer: tile?.layer, clear: clears && !keepsDepth ? 0 : undefined },
    });
    if (content.pages.length === 0 && phase === 0)
      graph.addRenderPass({
        label: `${label}/raster`,
        ...attachments(true),
        record: () => undefined,
      });

    content.pages.forEach((page, i) => {
      const command = phase * content.pages.length + i;
      const bound = {
        ...named,
        page,
        batch: kit.constant(graph, 'Batch', { page: i, draw: command }),
      };
      stage('clusters', bound);
      const { reads, writes, group } = kit.bind(spec.file, bound);
      graph.addRenderPass({
        label: `${label}/raster`,
        reads: [...reads, draws],
        writes,
        ...attachments(command === 0),
        record(recorder) {
          recorder.encoder.setViewport(x, y, viewpoint.width, viewpoint.height, 0, 1);
          const part = patch?.();
          if (part)
            recorder.encoder.setScissorRect(x + part.x, y + part.y, part.width, part.height);
          recorder.use(kit.programs.raster(spec, named), group(recorder));
          recorder.drawIndirect(draws, command * kit.structs.sizeOf('Draw'));
        },
      });
    });
  }

  private addPyramid({ graph, named }: Stage, draw: CulledDraw): void {
    const [{ node, depth }, viewpoint] = [draw, draw.viewpoint()];
    const texture = named.pyramid as TextureHandle;
    const levels = Array.from({ length: texture.mipLevelCount! / 3 }, (_, i) => {
      const level = 3 * i;
      const [finer, first, second, third] = [-1, 0, 1, 2].map((step) =>
        level + step < 0 ? depth : { texture, mip: level + step },
      );
      const reduction = this.kit.constant(graph, 'Reduction', { level });
      const pixels = 2 ** (level + 3);
      return {
        named: { view: named.view, reduction, finer, first, second, third },
        workgroups: tilesOf({ width: viewpoint.width / pixels, height: viewpoint.height / pixels }),
      };
    });
    this.kit.compute(graph, `${node}/pyramid`, 'cull/pyramid.wgsl', levels);
  }
}
