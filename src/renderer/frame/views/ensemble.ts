/**
 * Draws a whole view: the panes of its layout, and all the views within those. Each is an instance of the
 * frame with its own graph, history and exposure. With one pane and no faces it is just that frame.
 *
 *   layout ─► plan ─► screens' sources ─► their light ─► views through openings ─► panes ─► place
 */
import { areSame } from '../../../shared/causes';
import type { Pose } from '../../../shared/geometry/pose';
import type { FrameReading } from '../../../shared/protocol/measures';
import type { ViewState } from '../../../shared/protocol/messages';
import type { PaneFacts, ViewsFacts } from '../../../shared/protocol/views';
import { HOME } from '../../../shared/views/faces';
import { areaOf, isWithin, layoutNamed } from '../../../shared/views/layouts';
import type { Frame } from '../frame';
import { type FrameOptions, type FrameRequest, subjectOf } from '../frame-terms';
import { joined, type Part } from '../measure/submission';
import { type CastPane, drawPanes, type Planned, sourceOfPane } from './cast-panes';
import { factsOf } from './facts';
import { assignLenders } from './lending';
import { outlookOf } from './panes';
import { perform } from './performance';
import { Plan } from './plan';
import { Roster } from './roster';
import { SideWork } from './side-work';
import type { Source, Turn } from './source';
import { type Stage } from './stage';
import { Subview } from './subview';
import { Transition } from './transition';
import { VideoRun } from './video';

export class Ensemble {
  private readonly roster: Roster;
  private readonly work: SideWork;
  private readonly transition = new Transition();
  private last:
    | (Planned & {
        causes: readonly unknown[];
        news: readonly unknown[];
        pose: Pose;
        opening: number;
      })
    | undefined;
  /** What has waited for its beat since the last change, and has not had it yet. */
  private owed = new Set<Source>();
  /** Of the last frame's sources, and its scene. */
  private editions: readonly number[] = [];
  private scene: unknown;

  constructor(
    readonly stage: Stage,
    private readonly options: FrameOptions,
  ) {
    this.roster = new Roster(stage, options);
    this.work = new SideWork(stage.kit.device);
  }

  /** The first seat's, in the open world. */
  get frame(): Frame {
    return this.roster.main.frame;
  }

  get isInvalid(): boolean {
    return this.seen.some(({ frame }) => frame.isInvalid);
  }

  /** As the last frame had them. */
  get castPanes(): readonly CastPane[] {
    return this.last?.panes ?? [];
  }

  invalidate(): void {
    for (const { frame } of this.roster.all) frame.invalidate();
  }

  /** Whether the last frame was of this picture, but for what only time or a lower rate has left to do. */
  shows(state: ViewState): boolean {
    const { last } = this;
    if (!last || !areSame(this.causesOf(state), last.causes)) return false;
    return this.seen.every((view) => !view.isDue || view.frame.shows(view.state));
  }

  /** All that the picture follows from, beside what the frames themselves know of. */
  causesOf(state: ViewState): unknown[] {
    const { worlds, cast } = this.stage;
    const { layout, override, sides, clock, pointer, rates } = state;
    const versions = [...worlds.values()].flatMap(({ content }) => [
      content,
      content.version,
      content.posing.turn,
    ]);
    const isTimed = this.seen.length > 1 || this.last?.plan.shown.size || override !== null;
    const ofMain = subjectOf(state).settings;
    return [
      layout,
      override,
      sides,
      clock,
      pointer,
      rates,
      cast.shots.length > 1,
      isTimed && cast,
      state.pose,
      ...ofMain,
      ...versions,
    ];
  }

  /** Whether a world or the camera has changed since the last frame, if there was one. */
  isBehind(state: ViewState): boolean {
    const isMoved = this.last !== undefined && this.last.pose !== state.pose;
    return (
      this.last?.opening === this.stage.home.scene.opening &&
      (isMoved || this.seen.some(({ frame, state: own, isDue }) => isDue && frame.isBehind(own)))
    );
  }

  /** All that a window's copy of the picture follows from, beside its samples. */
  causesOfPresenting(state: ViewState): unknown[] {
    const panes = this.castPanes.map(({ source }) =>
      source instanceof Subview ? source.frame.picture : source?.edition,
    );
    return [...this.frame.causesOfPresenting(state), ...this.causesOf(state), ...panes];
  }

  /** The topmost pane at a pixel, as the last frame had it. */
  paneAt(x: number, y: number): CastPane | undefined {
    return this.castPanes.findLast(({ area }) => isWithin(area, x, y));
  }

  /** Whether the next frame would differ, though nothing has been changed. */
  isMoving(state: ViewState): boolean {
    if (!this.last) return false;
    const { plan } = this.last;
    const seen = plan.sources.filter(({ isUnseen }) => !isUnseen);
    const isLive = plan.hasMovingCamera || seen.some((source) => source.isLive);
    return (
      this.transition.isGliding ||
      (isLive && this.stage.runs(state)) ||
      this.isNewsWaiting ||
      this.owed.size > 0
    );
  }

  get isRestless(): boolean {
    return this.last?.plan.sources.some((source) => source.isRestless) ?? true;
  }

  /** From the bottom up, where they will end. */
  panes(state: ViewState): PaneFacts[] {
    return new Transition().panesOf(this.layoutOf(state)).map(({ name, shows, rect }) => {
      const area = areaOf(rect, state);
      const { pose, world = HOME } = outlookOf(this.stage, state, shows, area) ?? {};
      return { ...area, name, shows, pose, world };
    });
  }

  /** Brings the videos to the present, and the light of every view to rest. */
  async settle(state: ViewState, isExact: boolean): Promise<void> {
    await this.videosRead();
    const { plan, turn } = this.plan(state, {}, true);
    for (const source of plan.shown.keys()) if (source instanceof VideoRun) source.refresh(turn);
    await this.videosRead();
    for (const view of plan.views.keys()) {
      if (view.lender !== view || !this.roster.all.includes(view)) continue;
      view.frame.borrow(undefined);
      await view.frame.settleLight(view.state, isExact);
    }
  }

  async videosRead(): Promise<void> {
    const videos = [...this.stage.worlds.values()].flatMap((world) => [...world.videos.values()]);
    await Promise.all(videos.flatMap(({ reading }) => reading ?? []));
  }

  /** Submits at once. It resolves when the GPU has finished, and rejects if the device is lost. */
  async draw(state: ViewState, request: FrameRequest): Promise<FrameReading> {
    if (!request.reuses) this.stage.advance(state, request.seconds ?? 1 / 60);
    const { parts } = this.play(state, request, false);
    const bytes = this.bytes;
    const read = await Promise.all(
      parts.map(async ([node, part]): Promise<Part> => [node, await part]),
    );
    if (read.length === 1 && read[0][0] === '' && bytes === 0) return read[0][1];
    return joined(read, {
      ...read.findLast(([, part]) => 'meshes' in part.bytes)?.[1].bytes,
      views: bytes,
    });
  }

  /** Submits all of a still at once, so that no other frame comes between. */
  drawSettled(state: ViewState, last: FrameRequest): Promise<FrameReading>[] {
    return this.play(state, last, true).parts.map(([, reading]) => reading);
  }

  get facts(): ViewsFacts {
    return factsOf(this.last!.plan, this.allSources, this.frame, this.stage.home);
  }

  destroy(): void {
    this.roster.destroy();
    this.work.destroy();
  }

  private get seen(): Subview[] {
    return [...(this.last?.plan.views.keys() ?? [this.roster.main])];
  }

  private get allSources(): Source[] {
    const worlds = [...this.stage.worlds.values()];
    return [
      ...this.roster.all,
      ...worlds.flatMap(({ panes, videos }) => [...panes.values(), ...videos.values()]),
    ];
  }

  /** Of all but the first seat's own frame. */
  private get bytes(): number {
    const { main } = this.roster;
    return this.allSources.reduce(
      (sum, each) => sum + (each === main || !each.draws ? 0 : each.bytes),
      0,
    );
  }

  private layoutOf({ layout }: ViewState): ReturnType<typeof layoutNamed> {
    const { home, cast } = this.stage;
    return layoutNamed(layout, home.views.layouts, Math.max(cast.shots.length, 1));
  }

  /** What may arrive by itself: a video's frame, or the answer to which faces are in sight. */
  private newsOf({ views, shown }: Plan): unknown[] {
    const videos = [...shown.keys()].filter((source) => source instanceof VideoRun);
    return [
      ...[...views.keys()].map(({ frame }) => frame.faces.occluded),
      ...videos.map(({ edition }) => edition),
    ];
  }

  private plan(state: ViewState, request: FrameRequest, isStill: boolean): Planned {
    const { stage, roster, work } = this;
    const parts: Planned['parts'] = [];
    const { restart, reuses, isCentred, haste } = request;
    const turn: Turn = {
      ...{ restart, reuses, isCentred, haste, isStill, work, now: stage.now },
      ratedAt: stage.ratedAt,
      time: stage.timeOf(state),
      isRated: state.rates && !isStill && !stage.cast.isExact,
      isPlaying: !isStill && (stage.runs(state) || stage.cast.isExact === false),
      submitted: (node, reading) => parts.push([node, reading]),
    };
    work.isTimed = state.timing;
    work.onSubmitted = (reading) => parts.push(['', reading]);
    for (const { content } of stage.worlds.values()) content.showsScreens(state.switches.views);

    const plan = new Plan(roster, state, turn);
    const placed = this.transition.panesOf(this.layoutOf(state), isStill ? undefined : stage.now);
    const panes = placed.map((pane): CastPane => {
      const source = sourceOfPane(roster, pane, state, plan);
      return { ...pane, area: areaOf(pane.rect, state), source };
    });
    plan.complete();
    assignLenders(plan.views, isStill);
    return { plan, turn, panes, parts };
  }

  private play(state: ViewState, request: FrameRequest, isStill: boolean): Planned {
    const { stage, roster, work } = this;
    const wasShown = this.shows(state) && !this.isNewsWaiting;
    const planned = this.plan(state, request, isStill);
    const { plan, turn, panes } = planned;
    perform(plan, turn, stage.home.scene.render.views.depth);
    drawPanes(stage.kit, state, request, planned, this.transition.isGliding);
    work.flush();

    const waiting = plan.sources.filter(({ isDue, isUnseen }) => !isDue && !isUnseen);
    const editions = plan.sources.map(({ edition }) => edition);
    const isQuiet = wasShown && areSame(editions, this.editions);
    this.editions = editions;
    this.owed = new Set(waiting.filter((source) => !isQuiet || this.owed.has(source)));
    const isOff = !(state.switches.views ?? stage.home.scene.render.views.enabled);
    roster.keep(plan, isOff || this.scene !== stage.home.scene);
    this.scene = stage.home.scene;
    if (isOff && !panes.some(({ shows }) => shows.type === 'pane'))
      for (const world of stage.worlds.values()) world.dropSources();
    if (plan.sources.length === 1 && panes.length === 1) work.destroy();
    if (!this.options.isPassing) this.noteEyes(plan);
    this.last = {
      ...planned,
      causes: [],
      news: this.newsOf(plan),
      pose: state.pose,
      opening: stage.home.scene.opening,
    };
    this.last.causes = this.causesOf(state);
    return planned;
  }

  get isNewsWaiting(): boolean {
    return this.last !== undefined && !areSame(this.newsOf(this.last.plan), this.last.news);
  }

  private noteEyes({ views }: Plan): void {
    for (const world of this.stage.worlds.values())
      world.bodies.eyes = [...views.keys()].flatMap(({ world: own, state, pixelShare }) =>
        own === world ? { pose: state.pose, height: state.height * pixelShare } : [],
      );
  }
}
