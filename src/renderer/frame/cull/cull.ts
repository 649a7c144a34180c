/**
 * Culls the scene for a viewpoint and draws what is left, all on the GPU. Records expand into nodes,
 * clusters and triangles, and one indirect draw for each page of meshes pulls those. The CPU records
 * the same few commands whatever the scene holds.
 *
 * With occlusion there are two phases. The first draws what the last picture's depth pyramid does not
 * hide. The second tests the rest against a pyramid of that, and draws what has come into view.
 */
import type { Size, ViewState } from '../../../shared/protocol/messages';
import type { GPUCommandGraph } from '../../gpu/graph/command-graph';
import type { BufferHandle, TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { GPU_SCENE_INVALID_REFERENCE as NONE } from '../../gpu/scene';
import { planeOf, type Projection, rebased, split } from '../camera';
import { DEPTH_FORMAT, LANES, type Scale } from '../constants';
import type { ContentHandles } from '../content';
import { type Kit, type Named, tilesOf } from '../kit';
import type { Meter } from '../measure/meter';
import { exceeds, firstSizes, grownFor, type ListSizes } from './list-sizes';
import { countPhase, type Tally } from './tally';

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

/** Each walks its list in strides, so no dispatch needs the list's length. */
const WORKGROUPS = { hardware: 2048, software: 32 };

/** In pixels: a little over the step to which each kind of rasterizer snaps a corner. */
const SNAP = { hardware: 1 / 128, software: 1 / 16 };

export interface Viewpoint
  extends Projection, Size, Pick<ViewState, 'cull' | 'detail' | 'section'> {
  readonly errorPerMetre: number;
  readonly fixedError: number;
  /** Whether each placement's level is chosen for the eye that it holds, for this one afresh, or with no memory. */
  readonly eyes: 'held' | 'renewed' | 'unused';
}

/** What one frame's features share. */
export interface Stage {
  readonly graph: GPUCommandGraph;
  readonly meter: Meter;
  readonly content: ContentHandles;
  /** The content's, with `view`, `placements` and the view's targets. */
  readonly named: Named;
}

export interface CulledDraw {
  readonly node: 'view' | 'shadow';
  readonly viewpoint: Viewpoint;
  readonly depth: TextureHandle;
  /** With it, the list of clusters that it numbers, which must then outlive the frame. */
  readonly record?: { readonly visibility: TextureHandle; readonly clusters: BufferHandle };
  /** How the pyramid was last drawn. Without it there is one phase, and no pyramid is made. */
  readonly occlusion?: { readonly last: (Projection & Size) | undefined };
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

  viewpointUniform(graph: GPUCommandGraph, viewpoint: Viewpoint): BufferHandle {
    const { toClip, errorPerMetre, fixedError, width, height, cull, detail, eyes } = viewpoint;
    const [origin, originRest] = split(viewpoint.origin);
    return this.kit.uniform(graph, 'Viewpoint', {
      ...{ toClip, origin, originRest, errorPerMetre, fixedError },
      size: [width, height],
      section: planeOf(viewpoint.section, viewpoint.origin),
      snap: this.kit.isSoftware ? SNAP.software : SNAP.hardware,
      culls: Number(cull !== 'off'),
      level: detail === 'auto' ? NONE : detail,
      holdsEyes: Number(eyes !== 'unused'),
      trustsEyes: Number(eyes === 'held'),
    });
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
      viewpoint: this.viewpointUniform(graph, viewpoint),
      candidates: list('candidates', 'Candidate', sizes.candidates),
      clusters: draw.record?.clusters ?? list('clusters', 'Cluster', sizes.clusters),
      triangles: graph.createBuffer('triangles', 4 * sizes.triangles, STORAGE),
    };
    const labels = occlusion ? [`${node}/early`, `${node}/late`] : [node];
    labels.forEach((label, index) => {
      if (index === 1) this.addPyramid(stage, draw);
      const against = index === 0 ? occlusion?.last : viewpoint;
      const phase = kit.uniform(graph, 'Phase', {
        pyramidToClip: against ? rebased(against, viewpoint.origin) : viewpoint.toClip,
        pyramidView: [against?.width ?? 0, against?.height ?? 0],
        index,
      });
      this.addPhase({ ...stage, named: { ...named, phase } }, draw, label, index);
    });

    meter.read(tallies, (bytes) => {
      const phases = labels.map((_, i) => kit.structs.unpack<Tally>('Tally', bytes, i));
      phases.forEach((tally, i) => countPhase(meter, labels[i], tally));
      this.grow(meter, sizes, {
        candidates: Math.max(...phases.map((tally) => tally.candidates)),
        clusters: phases[0].clusterList,
        triangles: Math.max(...phases.map((tally) => tally.triangleList)),
      });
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
    const stage = (name: string, bound: Named, count = most): void =>
      kit.compute(graph, `${label}/${name}`, `cull/${name}.wgsl`, [
        { named: bound, workgroups: [count] },
      ]);
    stage('placements', named, Math.min(Math.ceil(content.scene.capacity / LANES), most));
    stage('nodes', named);

    const { depth, record, viewpoint } = draw;
    const spec = viewpoint.section ? SECTION_RASTER : record ? VISIBILITY_RASTER : DEPTH_RASTER;
    const draws = named.draws as BufferHandle;
    const attachments = (clears: boolean): object => ({
      color: record && { texture: record.visibility, clear: clears ? [0, 0, 0, 0] : undefined },
      depth: { texture: depth, clear: clears ? 0 : undefined },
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
      const { reads, group } = kit.bind(spec.file, bound);
      graph.addRenderPass({
        label: `${label}/raster`,
        reads: [...reads, draws],
        ...attachments(command === 0),
        record(recorder) {
          recorder.encoder.setViewport(0, 0, viewpoint.width, viewpoint.height, 0, 1);
          recorder.use(kit.programs.raster(spec), group(recorder));
          recorder.drawIndirect(draws, command * kit.structs.sizeOf('Draw'));
        },
      });
    });
  }

  private addPyramid({ graph, named }: Stage, { node, depth, viewpoint }: CulledDraw): void {
    const texture = named.pyramid as TextureHandle;
    const levels = Array.from({ length: texture.mipLevelCount! }, (_, level) => ({
      named: {
        view: named.view,
        finer: level === 0 ? depth : { texture, mip: level - 1 },
        coarser: { texture, mip: level },
        reduction: this.kit.constant(graph, 'Reduction', { level }),
      },
      workgroups: tilesOf({
        width: viewpoint.width / 2 ** (level + 1),
        height: viewpoint.height / 2 ** (level + 1),
      }),
    }));
    this.kit.compute(graph, `${node}/pyramid`, 'cull/pyramid.wgsl', levels);
  }
}
