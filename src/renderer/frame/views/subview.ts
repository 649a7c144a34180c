/** One instance of the frame: a pane of the layout, a filmed camera, or the view through an opening. */
import { areSame } from '../../../shared/causes';
import { linearColor } from '../../../shared/document/color';
import { sameJson } from '../../../shared/document/json';
import { type Affine, mapPoint, toMatrix } from '../../../shared/geometry/affine';
import { scaled, smoothStep, subtract, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import type { FrameReading } from '../../../shared/protocol/measures';
import type { ViewState } from '../../../shared/protocol/messages';
import type { SubviewFacts } from '../../../shared/protocol/views';
import type { Area } from '../../../shared/views/layouts';
import { cameraOf, NO_JITTER } from '../camera';
import { PICTURE_FORMAT } from '../constants';
import { type PlacedFace, skyNumberOf } from '../faces/placed';
import { liveInputOf, lookOfScreen } from '../faces/screens';
import { gapTo, Sightlines } from '../faces/sightlines';
import { sharesOf, type ShownFace } from '../faces/values';
import type { Frame } from '../frame';
import type { FrameRequest } from '../frame-terms';
import { NITS_FORMAT } from '../nits';
import { Backoff } from './backoff';
import { Source, textureFor, type Turn } from './source';
import type { ShownWorld } from './world';

/** In metres. A face that is about to come round a corner has its picture by then. */
const MARGIN = 0.25;

/** In metres from a portal: as the eye comes nearer than this, the lens takes over what lies beyond. */
const THRESHOLD = 0.6;

/** The albedo of an opening that shows nothing. */
const BLANK = 0.08;

const WHOLE: Area = { x: 0, y: 0, width: 1, height: 1 };

const FORMATS = {
  layout: PICTURE_FORMAT,
  camera: 'rgba16float',
  opening: NITS_FORMAT,
  sky: NITS_FORMAT,
} as const;

/** A face in a view's picture. */
export interface Sighting {
  readonly face: PlacedFace;
  /** In pixels: of the face itself, or of its margin if only that is in the picture; and with its margin. */
  readonly area: Area;
  readonly reach: Area;
}

interface Sightings {
  readonly sightlines: Sightlines;
  /** The largest first, and how many more there are than a picture can have. */
  readonly all: readonly Sighting[];
  readonly leftOut: number;
}

export class Subview extends Source {
  declare readonly kind: keyof typeof FORMATS;
  /** By the name of the opening. */
  readonly children = new Map<string, Subview>();
  readonly backoff = new Backoff();

  /** The rest is of the last plan that had it. */
  state!: ViewState;
  /** From the space of the view that looks into it. */
  by: Affine | undefined;
  /** The whole view's heights for each of its own pixels. */
  pixelShare = 0;
  /** Whether it is a film, or is seen within one. */
  isFilmed = false;
  /** By a face's number. */
  sources = new Map<number, Source>();
  /** Whose sky and probes it has. It may be itself. */
  lender: Subview = this;
  /** As the stage counts its seconds. */
  seenAt = 0;

  private sighted: (Sightings & { causes: unknown[] }) | undefined;
  private drawn: { state: ViewState; by: Affine | undefined; at: number } | undefined;
  private causes: readonly unknown[] = [];
  /** Of its inputs, as its frame was last told of them. */
  private readonly editions = new WeakMap<Source, number>();
  private target: GPUTexture | undefined;
  /** How many more times it is drawn for a cycle that leads back to it. */
  private echoes = 0;

  constructor(
    kind: Subview['kind'],
    name: string,
    readonly world: ShownWorld,
    readonly frame: Frame,
    private readonly device: GPUDevice,
  ) {
    super(kind, name);
  }

  /** Its camera's movement is the plan's to tell of. */
  readonly isLive = false;

  get isRestless(): boolean {
    const { frame, kind } = this;
    const isUnsettled = kind === 'opening' || kind === 'sky' ? frame.isTracing : frame.isUnsettled;
    const isWaiting = this.backoff.isWaiting || this.echoes > 0;
    return isUnsettled || isWaiting || frame.samplesLeft(this.state) > 0;
  }

  override get bytes(): number {
    return super.bytes + this.frame.ownBytes;
  }

  override get facts(): Omit<SubviewFacts, 'isSeen'> {
    const { width, height } = this.state;
    return { ...super.facts, width, height, resizes: this.backoff.resizes };
  }

  get sightings(): Sightings {
    const { state } = this;
    const { faces } = this.world.content.placings.of(state);
    const causes = [faces, state.pose, state.width, state.height];
    if (this.sighted && areSame(causes, this.sighted.causes)) return this.sighted;
    const sightlines = new Sightlines(state);
    const all: Sighting[] = [];
    for (const face of faces) {
      const reach = sightlines.seesFrontOf(face) && sightlines.areaOfFace(face, MARGIN);
      if (!reach) continue;
      const area = sightlines.areaOfFace(face) ?? { x: reach.x, y: reach.y, width: 0, height: 0 };
      all.push({ face, area, reach });
    }
    all.sort((a, b) => b.area.width * b.area.height - a.area.width * a.area.height);
    const leftOut = all.splice(LIMITS.facesInView).length;
    this.sighted = { causes, sightlines, all, leftOut };
    return this.sighted;
  }

  /** A pose that has not changed stays the same object, by which the frame knows it. */
  aim(state: ViewState): void {
    const { pose } = (this.state as ViewState | undefined) ?? state;
    this.state = pose !== state.pose && sameJson(pose, state.pose) ? { ...state, pose } : state;
  }

  /** A still starts a cycle from nothing. */
  blank(): void {
    this.picture = undefined;
  }

  refresh(turn: Turn, late: ReadonlySet<Source>): void {
    const { frame, state } = this;
    const isNews = this.compose(turn, late) || !frame.shows(state) || !this.picture;
    const isOwed = isNews || turn.isStill || turn.restart !== undefined;
    if (!isOwed && (turn.reuses || !this.isRestless)) return;
    this.echoes =
      late.size === 0 ? 0 : isNews ? this.world.scene.render.views.depth : this.echoes - 1;
    if (!isNews && late.size > 0 && this.echoes >= 0) frame.touch();
    const wasUnsettled = frame.isUnsettled;
    const seconds = turn.now - (this.drawn?.at ?? turn.now);
    const { restart, isCentred } = turn;
    const request = { target: this.ownTarget(turn), restart, isCentred, seconds };
    for (const reading of this.draw(turn, request)) turn.submitted(this.name, reading);
    // The samples on the way to a finished picture are not worth a new one of all that shows it.
    if (isOwed || wasUnsettled || frame.samplesLeft(state) === 0) this.edition++;
  }

  /** Hands its frame the faces and the light. Gives whether they have changed. */
  compose(turn: Turn, late: ReadonlySet<Source>): boolean {
    const { frame, lender, world } = this;
    frame.borrow(lender === this ? undefined : lender.frame.lend(lender.state));
    frame.faces.shown = frame.runs('views', this.state) ? this.shownFaces() : [];
    const { plain, filmed } = world.glows.editions;
    const causes = [
      lender !== this && lender.frame.lightEdition,
      plain,
      // A film that its own screen lights would never rest.
      !this.isFilmed && filmed,
    ];
    const shown = this.inputs.filter((input) => !late.has(input));
    const isNews =
      (this.causes.length > 0 && !areSame(causes, this.causes)) ||
      shown.some((input) => this.editions.get(input) !== input.edition);
    this.causes = causes;
    for (const input of shown) this.editions.set(input, input.edition);
    if (isNews || turn.isEcho) frame.touch();
    return isNews;
  }

  /** @param request With all that is particular to this view. */
  draw(turn: Turn, request: FrameRequest): Promise<FrameReading>[] {
    const { frame, state } = this;
    turn.work.flush();
    const readings = turn.isStill
      ? frame.drawSettled(state, request)
      : [frame.draw(state, { ...request, ratedAt: turn.isRated ? turn.ratedAt : undefined })];
    this.drawn = { state, by: this.by, at: turn.now };
    if (request.target === this.target) this.picture = this.target;
    this.draws++;
    return readings;
  }

  ownTarget({ work }: Turn): GPUTexture {
    work.flush();
    const { target: before, kind } = this;
    const usage = GPUTextureUsage.STORAGE_BINDING;
    this.target = textureFor(this.device, before, this.state, {
      label: kind,
      format: FORMATS[kind],
      usage,
    });
    if (this.target === before) return before;
    // A screen that shows this very view must not be left with the old one.
    this.picture = undefined;
    if (this.frame.faces.shown.length > 0) this.frame.faces.shown = this.shownFaces();
    return this.target;
  }

  dropTarget(): void {
    this.target?.destroy();
    this.picture = this.target = undefined;
  }

  /** But for its children. */
  destroy(): void {
    this.dropTarget();
    this.frame.destroy();
  }

  /** To its clip space as it was drawn, from positions relative to an eye of the view that looks into it. */
  private toPicture(eye: Vector): number[] {
    const [{ pose, width, height }, by] = [this.drawn!.state, this.drawn!.by!];
    const sampling = { width, height, jitter: NO_JITTER };
    const { toClip } = cameraOf({ pose, aspect: width / height, lines: 1 }, sampling, undefined);
    const map = toMatrix({ ...by, origin: subtract(mapPoint(by, eye), pose.position) });
    return map.map((_, at) =>
      [0, 1, 2, 3].reduce((sum, i) => sum + toClip[4 * i + (at % 4)] * map[(at & ~3) + i], 0),
    );
  }

  private seenThrough(number: number): Partial<ShownFace> | undefined {
    const source = this.sources.get(number);
    if (!(source instanceof Subview) || !source.picture) return undefined;
    const { picture, tier } = source;
    return { picture, tier, isLive: true, toPicture: (eye) => source.toPicture(eye) };
  }

  private shownFaces(): ShownFace[] {
    const { state, world } = this;
    const faces = this.sightings.all.map(({ face, reach }): ShownFace => {
      const { number } = face;
      const bounds = sharesOf(reach, state);
      if (face.section === 'screens') {
        const [source, { images }] = [this.sources.get(number), world.content.faceFiles];
        const look = lookOfScreen(face.entry, face, images, source?.picture);
        const isLive = liveInputOf(face.entry) !== undefined;
        const { kind, picture, fitting, tint, ground } = look;
        const tier = source?.tier;
        // prettier-ignore
        return { number, rectangle: face, bounds, margin: MARGIN, kind, picture, fitting, tint, ground, tier, isLive };
      }
      const common = { number, rectangle: face, bounds, margin: MARGIN };
      const [tint, beyond] = [linearColor(face.entry.color), this.seenThrough(number)];
      const gap = face.entry.type === 'portal' ? gapTo(face, state.pose.position) : Infinity;
      return {
        ...{ ...common, ...beyond, tint, ground: scaled(tint, BLANK), isOpening: true },
        kind: beyond ? 'opening' : 'plain',
        veil: smoothStep(0, THRESHOLD, gap),
      };
    });
    const [number, layer] = [skyNumberOf(world.scene), world.scene.sky?.view];
    if (!layer || this.kind === 'sky' || state.pose.ortho) return faces;
    const beyond = this.seenThrough(number);
    const opacity = beyond ? layer.opacity : 0;
    return [...faces, { kind: 'sky', number, bounds: WHOLE, isOpening: true, ...beyond, opacity }];
  }
}
