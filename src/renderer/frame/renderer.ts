/** All that a view has on one device: its shaders, its content and its frame, and the questions put to them. */
import { luminanceOf } from '../../shared/document/color';
import { DEFAULT_RENDER } from '../../shared/document/look/render';
import { framed, type Pose } from '../../shared/geometry/pose';
import type { EvidenceCapture } from '../../shared/protocol/diagnostics';
import type { QualityFacts } from '../../shared/protocol/features';
import { VIEW_PROGRAM } from '../../shared/protocol/materials';
import type { FrameReading, Hit } from '../../shared/protocol/measures';
import type {
  Picture,
  Probe,
  Scene,
  Size,
  Sketch,
  ViewState,
} from '../../shared/protocol/messages';
import type { ShaderSet } from '../../shared/protocol/shaders';
import { Refusal } from '../../shared/refusal';
import { readTexels } from '../gpu/buffers';
import { checked } from '../gpu/device';
import { IDENTITY } from '../gpu/scene/record';
import { PICTURE_FORMAT } from './constants';
import { Content } from './content';
import { badgesOf, hasFocus } from './diagnostics/overlay-layer';
import { LIT_VIEWS } from './feature';
import { Frame, type FrameRequest } from './frame';
import { HasteLadder } from './haste';
import { Kit } from './kit';
import { MaterialLibrary } from './materials/library';
import { Geometries } from './meshes/geometries';
import { type PickRequest, RASTERS } from './passes';
import { hitOf, type Picked } from './pick/pick';

/** Each list can grow only once the one before it has, so a picture may take this many tries. */
const MOST_TRIES = 6;

const TOO_MUCH =
  'there are more triangles in view than one frame can draw, so some are missing. Use "world.detail auto" and "world.cull occlusion".';

export interface RendererOptions {
  /** The most that one buffer of meshes holds. Default: what suits the device. */
  readonly pageBytes?: number;
  readonly onOutdated: () => void;
  readonly onNews?: () => void;
  readonly onReading: (reading: FrameReading) => void;
}

const PORTRAIT: Pose = { position: [3, 2.4, 4.5], target: [0, 0, 0], fov: 24 };

const STUDIO = {
  lights: [],
  sky: undefined,
  fog: undefined,
  fogVolumes: [],
  paints: [],
  render: { ...DEFAULT_RENDER, indirect: { enabled: false } },
};

const NOTHING: readonly number[] = [];

function bare(state: ViewState): ViewState {
  return { ...state, grid: false, hovered: null, selected: NOTHING };
}

function mayHurry({ renderScale, shownTexture }: ViewState): boolean {
  return renderScale === 'auto' && !shownTexture;
}

/** A still that was asked to be path-traced is never passed off as one. */
function checkReference(state: ViewState, frame: Frame): void {
  const { switches, debugView } = state;
  if (!switches.reference || !['off', ...LIT_VIEWS].includes(debugView)) return;
  const { reason, details } = frame.featureFacts('indirect', state);
  const cause = frame.featureFacts('reference', state).reason ?? reason ?? details.fault;
  if (typeof cause === 'string') throw new Refusal(`no paths can be traced, because ${cause}`);
}

export class Renderer {
  readonly kit: Kit;
  readonly content: Content;
  readonly frame: Frame;
  private readonly ladder: HasteLadder;

  constructor(
    private readonly device: GPUDevice,
    shaders: ShaderSet,
    scene: Scene,
    private readonly options: RendererOptions,
  ) {
    this.kit = new Kit(device, shaders, RASTERS);
    this.content = new Content(
      this.kit,
      scene,
      new Geometries(this.kit, options.pageBytes),
      new MaterialLibrary(this.kit, VIEW_PROGRAM),
    );
    this.frame = new Frame(this.kit, this.content, {
      onOutdated: options.onOutdated,
      onNews: options.onNews,
    });
    this.ladder = new HasteLadder(this.kit.isSoftware);
  }

  draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    return this.noted(this.frame.draw(state, request));
  }

  /** A window's frame. A render scale that was set for the view is kept to, however slow that is. */
  async present(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    if (this.frame.shows(state) || !mayHurry(state)) return this.draw(state, request);
    const start = performance.now();
    const reading = await this.draw(state, { ...request, haste: this.ladder.hasteAt(start) });
    this.ladder.note(start, performance.now());
    return reading;
  }

  qualityFacts(state: ViewState): QualityFacts {
    return this.frame.qualityFacts(state, mayHurry(state) ? this.ladder.haste : undefined);
  }

  capture(state: ViewState, size: Size = state): Promise<Picture> {
    return this.withFrame(state, size, (still, frame) =>
      this.pictureOf(still, (target) =>
        this.untilWhole(() => frame.drawSettled(still, { target }), frame),
      ),
    );
  }

  /** Both pictures are submitted at once, so nothing can change between them. The frame must have evidence. */
  captureEvidence(state: ViewState, size: Size = state): Promise<EvidenceCapture> {
    return this.withFrame(state, size, async (still, frame) => {
      let evidence = frame.evidence!;
      let beauty: Picture | undefined;
      const annotated = await this.pictureOf(still, async (over) => {
        beauty = await this.pictureOf(still, (target) =>
          this.untilWhole(() => {
            evidence = frame.evidence ?? evidence;
            return [
              ...frame.drawSettled({ ...still, overlay: null }, { target }),
              frame.draw(still, { target: over, reuses: true, seconds: 0 }),
            ];
          }, frame),
        );
      });
      const shown = {
        camera: still.pose,
        focus: hasFocus(still, evidence),
        ...badgesOf(evidence, still),
      };
      return { annotated, beauty: beauty!, report: evidence.report, ...shown };
    });
  }

  /** Draws what a window would have by now, unless it would be about to show a change. */
  async rest(state: ViewState): Promise<void> {
    const { frame } = this;
    if (frame.isBehind(state)) return;
    await frame.settleLight(state, false);
    if (frame.samplesLeft(state) === 0 && !frame.isUnsettled) return;
    await this.untilWhole(() => frame.drawSettled(state, {}));
  }

  /** A creation that the view shows, or a sketch of another. */
  async thumbnail(subject: string | Sketch, state: ViewState): Promise<Picture | undefined> {
    const { geometries } = this.content;
    if (typeof subject === 'string') return this.portrait(geometries, subject, state);
    const own = new Geometries(this.kit);
    try {
      await own.add(subject.pieces);
      own.change({ set: [subject.mesh], removed: [], awaited: 'nothing' });
      return await this.portrait(own, subject.mesh.creation, state);
    } finally {
      own.destroy();
    }
  }

  captureNext(state: ViewState): Promise<Picture> {
    return this.pictureOf(state, (target) => this.submitted(() => [this.draw(state, { target })]));
  }

  /** From a settled picture whose samples all go through the pixels' centres. */
  async probe(state: ViewState, x: number, y: number): Promise<Probe> {
    const plain: ViewState = { ...state, debugView: 'off', shownTexture: null, renderScale: 1 };
    for (;;) {
      const found: { picked?: Picked | null; luminance: number } = { luminance: 0 };
      const { version } = this.content;
      await this.frame.settleLight(plain, false);
      const pick: PickRequest = {
        pixel: [x, y],
        take: (picked) => (found.picked = picked),
        takeNits: ([red, green, blue]) => (found.luminance = luminanceOf([red, green, blue])),
      };
      await this.untilWhole(() =>
        this.frame.drawSettled(plain, { isCentred: true, pick }).map((each) => this.noted(each)),
      );
      if (version !== this.content.version) continue;
      return {
        hit: found.picked ? hitOf(found.picked, this.content, state.pose.position) : null,
        luminance: found.luminance,
      };
    }
  }

  /** From the picture as it is drawn. Gives nothing if the camera or a mesh has changed by the time that it knows. */
  async pick(current: () => ViewState, x: number, y: number): Promise<Hit | null | undefined> {
    const state = current();
    const found: { picked?: Picked | null } = {};
    const drawn = this.frame.draw(state, {
      reuses: true,
      pick: { pixel: [x, y], take: (picked) => (found.picked = picked) },
    });
    const [{ picture }, { version, posing }] = [this.frame, this.content];
    const { turn } = posing;
    await drawn;
    // A world in motion has always gone on by now, and what was under the pointer is still the answer.
    const hasPlayedOn = posing.turn !== turn && version === this.content.version;
    if (!hasPlayedOn && (picture !== this.frame.picture || !this.frame.shows(current())))
      return undefined;
    return found.picked ? hitOf(found.picked, this.content, state.pose.position) : null;
  }

  /** Whole frames, one at a time, after those that it takes for the lists and the occlusion to settle. */
  async measure(state: ViewState, frames: number, cold: boolean): Promise<FrameReading[]> {
    await this.frame.settleLight(state, true);
    const target = this.createTarget(state);
    const next = (): Promise<FrameReading>[] => [this.draw(state, { target, restart: 'held' })];
    try {
      await this.untilWhole(() => [
        this.draw(state, { target, restart: 'renewed' }),
        ...next(),
        ...next(),
      ]);
      if (cold) this.frame.invalidate();
      const readings: FrameReading[] = [];
      while (readings.length < frames) readings.push(...(await this.submitted(next)));
      return readings;
    } finally {
      target.destroy();
    }
  }

  destroy(): void {
    for (const part of [
      this.frame,
      this.content,
      this.content.geometries,
      this.content.library,
      this.kit,
    ])
      part.destroy();
  }

  /** At another size than the view's, a still has a frame of its own, whose memory is freed at once. */
  private async withFrame<T>(
    state: ViewState,
    { width, height }: Size,
    draw: (still: ViewState, frame: Frame) => Promise<T>,
  ): Promise<T> {
    const still = { ...bare(state), width, height };
    const settled = async (frame: Frame): Promise<T> => {
      await frame.settleLight(still, true);
      checkReference(still, frame);
      return draw(still, frame);
    };
    if (width === state.width && height === state.height) return settled(this.frame);
    const frame = new Frame(this.kit, this.content, { isPassing: true });
    try {
      frame.setSlice(this.frame.slice);
      frame.setEvidence(this.frame.evidence);
      return await settled(frame);
    } finally {
      frame.destroy();
    }
  }

  /** In its own frame and in daylight. It disturbs nothing of the view's own picture. */
  private async portrait(
    geometries: Geometries,
    creation: string,
    state: ViewState,
  ): Promise<Picture | undefined> {
    const mesh = geometries.meshOf(creation);
    if (!mesh) return undefined;
    const content = new Content(
      this.kit,
      { ...this.content.look.scene, ...STUDIO },
      geometries,
      this.content.library,
    );
    const frame = new Frame(this.kit, content, { scale: 'small', isPassing: true });
    try {
      const [ids, matrices] = [Uint32Array.of(0), Float32Array.from(IDENTITY)];
      content.records.fit([mesh]);
      content.changePlacements({
        set: { ids, creations: ids, names: [creation], matrices, colors: [] },
        removed: 'others',
      });
      const still = { ...bare(state), pose: framed(PORTRAIT, mesh.bounds, 1) };
      return await this.pictureOf(still, (target) =>
        this.submitted(() => frame.drawSettled(still, { target })),
      );
    } finally {
      frame.destroy();
      content.destroy();
    }
  }

  private async noted(drawn: Promise<FrameReading>): Promise<FrameReading> {
    const reading = await drawn;
    this.options.onReading(reading);
    return reading;
  }

  /** Rejects if the GPU found fault with the frames. */
  private async submitted(draw: () => Promise<FrameReading>[]): Promise<FrameReading[]> {
    let drawn: Promise<FrameReading[]> | undefined;
    const valid = checked(this.device, () => void (drawn = Promise.all(draw())));
    return (await Promise.all([valid, drawn]))[1]!;
  }

  private async untilWhole(draw: () => Promise<FrameReading>[], frame = this.frame): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const readings = await this.submitted(draw);
      if (!readings.some(({ overflowed }) => overflowed)) return;
      if (!frame.isInvalid) break;
    }
    frame.invalidate();
    throw new Refusal(TOO_MUCH);
  }

  private createTarget({ width, height }: Size): GPUTexture {
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
    return this.device.createTexture({
      label: 'picture',
      size: [width, height],
      format: PICTURE_FORMAT,
      usage,
    });
  }

  private async pictureOf(
    size: Size,
    draw: (target: GPUTexture) => Promise<unknown>,
  ): Promise<Picture> {
    const { width, height } = size;
    const texture = this.createTarget(size);
    try {
      await draw(texture);
      return { width, height, rgba: await readTexels(this.device, { texture }, size, 4) };
    } finally {
      texture.destroy();
    }
  }
}
