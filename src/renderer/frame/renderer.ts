/** All that a view has on one device: its shaders, its worlds and its frames, and the questions put to them. */
import { areSame } from '../../shared/causes';
import { luminanceOf } from '../../shared/document/color';
import type { EvidenceCapture } from '../../shared/protocol/diagnostics';
import type { QualityFacts } from '../../shared/protocol/features';
import type { FrameReading } from '../../shared/protocol/measures';
import type { Picture, Probe, Scene, Size, ViewState } from '../../shared/protocol/messages';
import type { ShaderSet } from '../../shared/protocol/shaders';
import { Refusal } from '../../shared/refusal';
import { HOME } from '../../shared/views/faces';
import type { Content } from './content';
import { badgesOf, hasFocus } from './diagnostics/overlay-layer';
import { LIT_VIEWS } from './feature';
import type { Frame } from './frame';
import type { FrameRequest } from './frame-terms';
import { HasteLadder } from './haste';
import { Kit } from './kit';
import { type PickRequest, RASTERS } from './passes';
import type { Picked } from './pick/pick';
import { bare, createTarget, pictureOf, submitted } from './stills';
import { Ensemble } from './views/ensemble';
import { type Struck, struckIn } from './views/picking';
import { Stage } from './views/stage';
import { ShownWorld, type WorldOptions } from './views/world';

/** Each list can grow only once the one before it has, so a picture may take this many tries. */
const MOST_TRIES = 6;

const TOO_MUCH =
  'there are more triangles in view than one frame can draw, so some are missing. Use "world.detail auto" and "world.cull occlusion".';

export interface RendererOptions extends WorldOptions {
  readonly onOutdated: () => void;
  readonly onNews?: () => void;
  readonly onReading: (reading: FrameReading) => void;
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
  readonly stage: Stage;
  readonly views: Ensemble;
  private readonly ladder: HasteLadder;

  constructor(
    private readonly device: GPUDevice,
    shaders: ShaderSet,
    scene: Scene,
    private readonly options: RendererOptions,
  ) {
    this.kit = new Kit(device, shaders, RASTERS);
    this.stage = new Stage(this.kit);
    this.addWorld(HOME, scene);
    this.views = new Ensemble(this.stage, {
      onOutdated: options.onOutdated,
      onNews: options.onNews,
    });
    this.ladder = new HasteLadder(this.kit.isSoftware);
  }

  /** Of the open world, as the frame is. */
  get content(): Content {
    return this.stage.home.content;
  }

  get frame(): Frame {
    return this.views.frame;
  }

  addWorld(key: string, scene: Scene): void {
    this.stage.worlds.set(key, new ShownWorld(key, this.kit, scene, this.options));
  }

  keepFarWorlds(keys: readonly string[]): void {
    for (const [key, world] of this.stage.worlds) {
      if (key === HOME || keys.includes(key)) continue;
      this.stage.worlds.delete(key);
      world.destroy();
    }
  }

  draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    return this.noted(this.views.draw(state, request));
  }

  /** A window's frame. A render scale that was set for the view is kept to, however slow that is. */
  async present(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    if (this.views.shows(state) || !mayHurry(state)) return this.draw(state, request);
    const start = performance.now();
    const reading = await this.draw(state, { ...request, haste: this.ladder.hasteAt(start) });
    this.ladder.note(start, performance.now());
    return reading;
  }

  qualityFacts(state: ViewState): QualityFacts {
    return this.frame.qualityFacts(state, mayHurry(state) ? this.ladder.haste : undefined);
  }

  capture(state: ViewState, size: Size = state): Promise<Picture> {
    return this.withViews(state, size, (still, views) =>
      pictureOf(this.device, still, (target) =>
        this.untilWhole(() => views.drawSettled(still, { target }), views),
      ),
    );
  }

  /** Both pictures are submitted at once, so nothing can change between them. The frame must have evidence. */
  captureEvidence(state: ViewState, size: Size = state): Promise<EvidenceCapture> {
    return this.withViews(state, size, async (still, views) => {
      const { frame } = views;
      let evidence = frame.evidence!;
      let beauty: Picture | undefined;
      const annotated = await pictureOf(this.device, still, async (over) => {
        beauty = await pictureOf(this.device, still, (target) =>
          this.untilWhole(() => {
            evidence = frame.evidence ?? evidence;
            return [
              ...views.drawSettled({ ...still, overlay: null }, { target }),
              views.draw(still, { target: over, reuses: true, seconds: 0 }),
            ];
          }, views),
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
    const { views } = this;
    if (views.isBehind(state)) return;
    await views.settle(state, false);
    if (views.shows(state) && !views.isRestless) return;
    await this.untilWhole(() => views.drawSettled(state, {}));
  }

  async captureNext(state: ViewState): Promise<Picture> {
    const { device, views } = this;
    const picture = await pictureOf(device, state, (target) =>
      submitted(device, () => [this.draw(state, { target })]),
    );
    await views.videosRead();
    return picture;
  }

  /** From a settled picture whose samples all go through the pixels' centres. */
  async probe(state: ViewState, x: number, y: number): Promise<Probe> {
    const plain: ViewState = { ...state, debugView: 'off', shownTexture: null, renderScale: 1 };
    for (;;) {
      const found: { picked?: Picked | null; luminance: number } = { luminance: 0 };
      await this.views.settle(plain, false);
      const { version } = this.content;
      const pick: PickRequest = {
        pixel: [x, y],
        take: (picked) => (found.picked = picked),
        takeNits: ([red, green, blue]) => (found.luminance = luminanceOf([red, green, blue])),
      };
      await this.untilWhole(() =>
        this.views.drawSettled(plain, { isCentred: true, pick }).map((each) => this.noted(each)),
      );
      if (version !== this.content.version) continue;
      const { hit, face } = struckIn(this.views.paneAt(x, y), found.picked, [x, y]);
      return { hit, face, luminance: found.luminance };
    }
  }

  /** From the picture as it is drawn. Gives nothing if the camera or a mesh has changed by the time that it knows. */
  async pick(current: () => ViewState, x: number, y: number): Promise<Struck | undefined> {
    const { views, content } = this;
    const found: { picked?: Picked | null } = {};
    const drawn = views.draw(current(), {
      reuses: true,
      pick: { pixel: [x, y], take: (picked) => (found.picked = picked) },
    });
    const [pane, { version, posing }, causes] = [
      views.paneAt(x, y),
      content,
      views.causesOf(current()),
    ];
    const { turn } = posing;
    await drawn;
    // A world in motion has always gone on by now, and what was under the pointer is still the answer.
    const hasPlayedOn = posing.turn !== turn && version === content.version;
    const isSame = areSame(causes, views.causesOf(current())) && !views.isInvalid;
    return hasPlayedOn || isSame ? struckIn(pane, found.picked, [x, y]) : undefined;
  }

  /** Whole frames, one at a time, after those that it takes for the lists and the occlusion to settle. */
  async measure(state: ViewState, frames: number, cold: boolean): Promise<FrameReading[]> {
    await this.views.settle(state, true);
    const target = createTarget(this.device, state);
    const next = (): Promise<FrameReading>[] => [this.draw(state, { target, restart: 'held' })];
    try {
      await this.untilWhole(() => [
        this.draw(state, { target, restart: 'renewed' }),
        ...next(),
        ...next(),
      ]);
      if (cold) this.views.invalidate();
      const readings: FrameReading[] = [];
      while (readings.length < frames) readings.push(...(await submitted(this.device, next)));
      return readings;
    } finally {
      target.destroy();
    }
  }

  destroy(): void {
    for (const part of [this.views, ...this.stage.worlds.values(), this.kit]) part.destroy();
  }

  /** At another size than the view's, a still has frames of its own, whose memory is freed at once. */
  private async withViews<T>(
    state: ViewState,
    { width, height }: Size,
    draw: (still: ViewState, views: Ensemble) => Promise<T>,
  ): Promise<T> {
    const still = { ...bare(state), width, height };
    const settled = async (views: Ensemble): Promise<T> => {
      await views.settle(still, true);
      checkReference(still, views.frame);
      return draw(still, views);
    };
    if (width === state.width && height === state.height) return settled(this.views);
    const views = new Ensemble(this.stage, { isPassing: true });
    try {
      views.frame.setSlice(this.frame.slice);
      views.frame.setEvidence(this.frame.evidence);
      return await settled(views);
    } finally {
      views.destroy();
    }
  }

  private async noted(drawn: Promise<FrameReading>): Promise<FrameReading> {
    const reading = await drawn;
    this.options.onReading(reading);
    return reading;
  }

  private async untilWhole(draw: () => Promise<FrameReading>[], views = this.views): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const readings = await submitted(this.device, draw);
      if (!readings.some(({ overflowed }) => overflowed)) return;
      if (!views.isInvalid) break;
    }
    views.invalidate();
    throw new Refusal(TOO_MUCH);
  }
}
