/**
 * A diagnosis on the GPU, and the passes that lay it over the developed picture. They read the
 * surfaces, and write only textures of their own, so nothing of them reaches history or lighting.
 */
import { subtract } from '../../../shared/geometry/vector';
import {
  type BadgeLayout,
  type Evidence,
  STROKE_FLOATS,
} from '../../../shared/protocol/diagnostics';
import type { ViewState } from '../../../shared/protocol/messages';
import type { TextureHandle } from '../../gpu/graph/handles';
import type { RasterSpec } from '../../gpu/programs';
import { Table } from '../../gpu/table';
import type { FeatureStage, Moment } from '../feature';
import { type Kit, type Named, tilesOf } from '../kit';
import { layBadges, strokesOfBadges } from './badges';

const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const MOST: GPUBlendComponent = { operation: 'max', srcFactor: 'one', dstFactor: 'one' };

const STROKE_RASTER: RasterSpec = {
  file: 'diagnostics/strokes.wgsl',
  target: { format: 'rgba8unorm', blend: { color: OVER, alpha: OVER } },
};
const FOOTPRINT_RASTER: RasterSpec = {
  file: 'diagnostics/footprints.wgsl',
  target: { format: 'r8unorm', blend: { color: MOST, alpha: MOST } },
};
export const OVERLAY_RASTERS = [STROKE_RASTER, FOOTPRINT_RASTER];

/** More than the badges can have. */
const BADGE_STROKES = 3072;

/** A picture with more lines gets larger marks. */
const LINES = 900;

/** Two triangles. */
const CORNERS = 6;

interface Draw {
  readonly named: Named;
  /** Asked for at each encoding, after the uploads. */
  readonly count: () => number;
}

export function zoomFor(lines: number): number {
  return Math.max(1, lines / LINES);
}

/** A draft is stretched afterwards. */
function zoomOf({ state, target }: Moment): number {
  return (zoomFor(target!.height) * state.height) / target!.height;
}

export function hasFocus({ focus }: ViewState, { footprints }: Evidence): boolean {
  return focus && footprints !== null;
}

export function badgesOf(
  { report }: Evidence,
  state: ViewState,
  zoom = zoomFor(state.height),
): BadgeLayout {
  return layBadges(report.findings, state, zoom);
}

export class OverlayLayer {
  private shown:
    | { readonly evidence: Evidence; readonly strokes: Table; readonly footprints: Table }
    | undefined;

  constructor(private readonly kit: Kit) {}

  /** Differs whenever its passes would. */
  get cause(): Evidence | null {
    return this.shown?.evidence ?? null;
  }

  set(evidence: Evidence | null): void {
    if (!evidence) return this.destroy();
    const { device } = this.kit;
    const {
      strokes = new Table(device, 'overlay strokes'),
      footprints = new Table(device, 'overlay footprints'),
    } = this.shown ?? {};
    strokes.write(evidence.strokes);
    if (evidence.footprints) footprints.write(evidence.footprints);
    this.shown = { evidence, strokes, footprints };
  }

  /** Gives the picture with the marks over it, or else as it was. */
  addToGraph(stage: FeatureStage, picture: TextureHandle): TextureHandle {
    const [{ kit, shown }, { graph, now }] = [this, stage];
    const { state, targets } = now();
    if (shown?.evidence.report.view !== state.overlay) return picture;
    const { evidence } = shown;
    const layerOf = (isFlat: boolean): Named => ({
      overlay: kit.uniform(graph, 'OverlayLayer', () => ({
        origin: subtract(evidence.origin, now().state.pose.position),
        zoom: isFlat ? 1 : zoomOf(now()),
        isFlat: Number(isFlat),
      })),
    });
    const inWorld = layerOf(false);

    let badgeStrokes = 0;
    const bytes = (): Float32Array => {
      const [{ state: sight }, zoom] = [now(), zoomOf(now())];
      const floats = strokesOfBadges(badgesOf(evidence, sight, zoom), sight, zoom);
      badgeStrokes = Math.min(floats.length / STROKE_FLOATS, BADGE_STROKES);
      return new Float32Array(floats).subarray(0, badgeStrokes * STROKE_FLOATS);
    };
    const badges = graph.upload(
      'badges',
      { byteLength: 4 * STROKE_FLOATS * BADGE_STROKES, bytes },
      GPUBufferUsage.STORAGE,
    );
    const annotations = this.addRaster(stage, 'annotations', STROKE_RASTER, [
      {
        named: { ...inWorld, strokes: graph.importBuffer(shown.strokes.buffer) },
        count: () => evidence.strokes.length / STROKE_FLOATS,
      },
      { named: { ...layerOf(true), strokes: badges }, count: () => badgeStrokes },
    ]);

    const focuses = hasFocus(state, evidence);
    // Without focus, the binding needs some texture.
    const inFocus = !focuses
      ? annotations
      : this.addRaster(stage, 'footprints', FOOTPRINT_RASTER, [
          {
            named: { ...inWorld, footprints: graph.importBuffer(shown.footprints.buffer) },
            count: () => evidence.footprints!.length / 4,
          },
        ]);
    const annotatedOut = graph.createTexture(
      'annotated',
      targets.shape('rgba16float', GPUTextureUsage.STORAGE_BINDING),
    );
    const own = {
      annotations,
      inFocus,
      unannotated: picture,
      annotatedOut,
      FOCUSES: Number(focuses),
    };
    kit.compute(graph, 'view/overlay/compose', 'diagnostics/compose.wgsl', [
      { named: { ...stage.named, ...own }, workgroups: tilesOf(state) },
    ]);
    return annotatedOut;
  }

  destroy(): void {
    this.shown?.strokes.destroy();
    this.shown?.footprints.destroy();
    this.shown = undefined;
  }

  private addRaster(
    { graph, named, now }: FeatureStage,
    name: string,
    spec: RasterSpec,
    draws: readonly Draw[],
  ): TextureHandle {
    const [{ kit }, { state, targets }] = [this, now()];
    const texture = graph.createTexture(
      name,
      targets.shape(spec.target!.format, GPUTextureUsage.RENDER_ATTACHMENT),
    );
    const bound = draws.map((draw) => kit.bind(spec.file, { ...named, ...draw.named }));
    graph.addRenderPass({
      label: `view/overlay/${name}`,
      reads: bound.flatMap(({ reads }) => reads),
      color: { texture, clear: [0, 0, 0, 0] },
      record(recorder) {
        recorder.encoder.setViewport(0, 0, state.width, state.height, 0, 1);
        draws.forEach(({ count }, i) => {
          if (count() === 0) return;
          recorder.use(kit.programs.raster(spec), bound[i].group(recorder));
          recorder.draw(CORNERS * count());
        });
      },
    });
    return texture;
  }
}
