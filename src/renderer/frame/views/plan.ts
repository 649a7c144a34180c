/**
 * Finds all that one frame of a view sees, from its panes inward: the views through openings, and the
 * cameras, videos and shader panes on screens. What it does not reach is not drawn, and costs nothing.
 */
import type { Input } from '../../../shared/document/views/shader-pane';
import { IDENTITY } from '../../../shared/geometry/affine';
import { add, clamp, scaled, subtract } from '../../../shared/geometry/vector';
import { LIMITS, PANE_LIMITS } from '../../../shared/limits';
import type { ViewState } from '../../../shared/protocol/messages';
import { runsByClock } from '../../../shared/views/camera-motion';
import type { Area } from '../../../shared/views/layouts';
import { idOfImage } from '../../../shared/views/writing';
import { counted, quoted } from '../../../shared/wording';
import { skyNumberOf } from '../faces/placed';
import { liveInputOf } from '../faces/screens';
import { Sightlines } from '../faces/sightlines';
import type { FrameOptions } from '../frame-terms';
import { PaneRun } from '../panes/pane-run';
import { scaledSize } from '../sampling';
import type { LitScreen } from './glows';
import { partAround, withBorder } from './parts';
import type { Source, Turn } from './source';
import { type Passage, type Stage, stateIn } from './stage';
import { stateBeyond, stateOfFilm } from './states';
import type { Sighting, Subview } from './subview';
import { VideoRun } from './video';
import type { ShownWorld } from './world';

/** What a plan takes its views from. */
export interface Troupe {
  readonly stage: Stage;
  /** Makes it, unless there is one of that key and world among them. */
  viewIn(
    held: Map<string, Subview>,
    key: string,
    made: Pick<Subview, 'kind' | 'name' | 'world'> & Pick<FrameOptions, 'scale'>,
  ): Subview;
  readonly films: Map<string, Subview>;
  readonly onNews: () => void;
}

/** What a screen or a shader pane asks of its source. */
interface Demand {
  /** As a share of the whole view's height. */
  readonly size: number;
  readonly lines: number;
  readonly aspect: number;
  readonly isUnseen?: boolean;
}

/** A film has no jitter, so it is drawn this much finer than it is seen, and up to this size. */
const FILM = { finer: 1.4, lines: 720, aspect: 4 };

/** An opening that takes fewer is not worth a frame. */
const LEAST_PIXELS = 24;

const SKY = '/sky';

/** A name as part of a pass's label. */
export function nodeName(kind: string, name: string): string {
  return `${kind}:${name.replace(/[/\s]/g, '-')}`;
}

export class Plan {
  /** Each after the one that it is seen in, with that one. */
  readonly views = new Map<Subview, Subview | undefined>();
  /** What screens and shader panes show, with the most that any asks of it. */
  readonly shown = new Map<Source, Demand>();
  readonly lit = new Map<ShownWorld, LitScreen[]>();
  readonly notes = new Set<string>();
  /** Whether a later time would move a camera that it has. */
  hasMovingCamera = false;

  private readonly filming = new Map<Subview, string>();
  /** For each view through an opening: the openings on the way to it. */
  private readonly ways = new Map<Subview, readonly string[]>();
  private paneTexels = 0;

  constructor(
    private readonly troupe: Troupe,
    private readonly state: ViewState,
    private readonly turn: Turn,
  ) {}

  get sources(): Source[] {
    return [...new Set([...this.views.keys(), ...this.shown.keys()])];
  }

  /** For a pane of the layout, which has been aimed. */
  addRoot(view: Subview): void {
    view.pixelShare = 1 / this.state.height;
    view.size = view.state.height / this.state.height;
    this.views.set(view, undefined);
  }

  /** After the roots. The films come last, when the screens that the others see have asked for their sizes. */
  complete(): void {
    for (let done = 0; done < this.views.size || this.beginFilm(); done++)
      this.look([...this.views.keys()][done]);
    for (const world of new Set([...this.views.keys()].map((view) => view.world)))
      this.light(world);
    for (const [source, { size, lines, isUnseen = false }] of this.shown) {
      Object.assign(source, { size, isUnseen }, source instanceof VideoRun && { lines });
      if (!this.filming.has(source as Subview)) source.schedule(this.turn);
    }
  }

  sourceOf(world: ShownWorld, input: Input, demand: Demand): Source | undefined {
    const source =
      input.type === 'camera'
        ? this.filmOf(world, input.camera, demand)
        : input.type === 'video'
          ? this.videoOf(world, input.file)
          : input.type === 'pane'
            ? this.paneOf(world, input.pane)
            : undefined;
    if (!source) return undefined;
    const known = this.shown.get(source);
    if (known && (demand.isUnseen || (known.size >= demand.size && known.lines >= demand.lines)))
      return source;
    const [size, lines] = [
      Math.max(demand.size, known?.size ?? 0),
      Math.max(demand.lines, known?.lines ?? 0),
    ];
    this.shown.set(source, { ...demand, size, lines });
    if (source instanceof PaneRun) this.supply(world, source, { ...demand, size });
    return source;
  }

  private look(view: Subview): void {
    const { world, state, frame } = view;
    view.sources = new Map();
    if (frame.runs('views', state)) {
      const { all, leftOut, sightlines } = view.sightings;
      const isSeen = (number: number): boolean =>
        this.turn.isStill || !frame.faces.occluded.has(number);
      if (leftOut > 0)
        this.notes.add(`${view.name} leaves out its ${counted(leftOut, 'smallest face')}`);
      for (const sighting of all) {
        const source = isSeen(sighting.face.number) && this.behind(view, sighting, sightlines);
        if (source) view.sources.set(sighting.face.number, source);
      }
      const sky = isSeen(skyNumberOf(world.scene)) && this.skyOf(view);
      if (sky) view.sources.set(skyNumberOf(world.scene), sky);
    }
    view.inputs = [...new Set(view.sources.values())];
  }

  private behind(
    view: Subview,
    { face, area }: Sighting,
    sightlines: Sightlines,
  ): Source | undefined {
    const { world, state } = view;
    const size = Math.sqrt(area.width * area.height) * view.pixelShare;
    if (face.section === 'screens') {
      const input = liveInputOf(face.entry);
      const [wide, tall] = face.half;
      const lines = Math.min(2 * tall * sightlines.pixelsOn(face), 2 * state.height);
      return input && this.sourceOf(world, input, { size, lines, aspect: wide / tall });
    }
    const way = [...(this.ways.get(view) ?? []), quoted(face.name)];
    const passage = this.troupe.stage.passageOf(world, face, state);
    if (!passage || area.width * area.height < LEAST_PIXELS) return undefined;
    const { depth } = this.troupe.stage.home.scene.render.views;
    if (view.isFilmed && way.length > 1) return undefined;
    if (way.length > depth) {
      const start = way.lastIndexOf(way.at(-1)!, -2);
      const what = start < 0 ? way.join(' > ') : `the cycle ${way.slice(start).join(' > ')}`;
      return void this.notes.add(`${what} ends at depth ${depth}`);
    }
    if (this.ways.size >= LIMITS.openingViews) {
      const cause = `a view looks through at most ${counted(LIMITS.openingViews, 'opening')}`;
      return void this.notes.add(`${way.join(' > ')} is blank: ${cause}`);
    }
    const name = nodeName(face.entry.type, face.name);
    const child = this.childOf(view, face.name, 'opening', name, passage.world, way.length > 1);
    this.ways.set(child, way);
    // A player who straddles a portal would see the inside of their own head through it.
    const straddles = view.world.content.posing.fadeIn(state)?.twin !== undefined;
    const seat =
      straddles && face.entry.type === 'portal' && view.kind === 'layout' ? state.seat : null;
    this.aimThrough(view, child, withBorder(area, state), passage, seat);
    return child;
  }

  private skyOf(view: Subview): Subview | undefined {
    const [{ stage }, { pose, width, height }] = [this.troupe, view.state];
    const layer = view.world.scene.sky?.view;
    const world = layer && stage.worldNamed(view.world, layer.world);
    const camera = world && stage.cameraNamed(world, layer.camera);
    const isWithinSky = (each?: Subview): boolean =>
      each !== undefined && (each.kind === 'sky' || isWithinSky(this.views.get(each)));
    if (!camera || pose.ortho || isWithinSky(view)) return undefined;
    this.hasMovingCamera ||= runsByClock(camera);
    const eye = add(
      stage.poseOf(world, camera, this.state).position,
      scaled(pose.position, layer.parallax),
    );
    const child = this.childOf(view, SKY, 'sky', 'sky-view', world, view.kind !== 'layout');
    const by = { ...IDENTITY, origin: subtract(eye, pose.position) };
    this.aimThrough(view, child, { x: 0, y: 0, width, height }, { by });
    return child;
  }

  private childOf(
    parent: Subview,
    key: string,
    kind: Subview['kind'],
    own: string,
    world: ShownWorld,
    isDeep: boolean,
  ): Subview {
    const name = parent.name ? `${parent.name}>${own}` : own;
    const scale = parent.isFilmed ? 'small' : isDeep ? 'software' : undefined;
    const child = this.troupe.viewIn(parent.children, key, { kind, name, world, scale });
    child.isFilmed = parent.isFilmed;
    this.views.set(child, parent);
    return child;
  }

  private aimThrough(
    parent: Subview,
    child: Subview,
    area: Area,
    { by, exit }: Pick<Passage, 'by'> & Partial<Passage>,
    seat: number | null = null,
  ): void {
    const [{ turn }, { state }] = [this, parent];
    child.size = Math.sqrt(area.width * area.height) * parent.pixelShare;
    if (!parent.isDue && child.picture) return void (child.isDue = false);
    child.schedule(turn);
    if (!child.isDue) return;
    const haste = parent.kind === 'layout' ? turn.haste : undefined;
    const [wanted, most] = [area, state].map((each) => scaledSize(each, haste?.scale ?? 1));
    const size = child.backoff[turn.isStill ? 'exactly' : 'follow'](wanted, most);
    const part = partAround(area, size, state, 1 / (haste?.scale ?? 1));
    const pose = new Sightlines(state).through(part, by, exit);
    const isDeep = parent.kind !== 'layout';
    const quality = isDeep ? 'low' : parent.frame.situationOf(state).quality;
    const isDraft = haste?.drafts === true;
    const beyond = stateBeyond(state, { ...size, pose }, { quality, isDraft, isDeep });
    const { isolated, hiddenGroups } = this.state;
    child.aim(stateIn(child.world, { ...beyond, isolated, hiddenGroups, seat }));
    child.by = by;
    child.pixelShare = (parent.pixelShare * part.height) / size.height;
  }

  private filmOf(world: ShownWorld, name: string | undefined, demand: Demand): Subview | undefined {
    if (demand.isUnseen || !this.troupe.stage.cameraNamed(world, name)) return undefined;
    const aspect = clamp(demand.aspect, 1 / FILM.aspect, FILM.aspect).toFixed(2);
    const made = {
      kind: 'camera',
      name: nodeName('camera', name!),
      world,
      scale: 'small',
    } as const;
    const film = this.troupe.viewIn(
      this.troupe.films,
      JSON.stringify([world.key, name, aspect]),
      made,
    );
    this.filming.set(film, name!);
    return film;
  }

  /** Gives whether there was one left. */
  private beginFilm(): boolean {
    const [film, name] = [...this.filming].find(([each]) => !this.views.has(each)) ?? [];
    if (!film) return false;
    const [{ stage }, { size, lines, aspect }] = [this.troupe, this.shown.get(film)!];
    const camera = stage.cameraNamed(film.world, name)!;
    this.hasMovingCamera ||= runsByClock(camera);
    Object.assign(film, { size, isFilmed: true });
    this.views.set(film, undefined);
    film.schedule(this.turn);
    if (!film.isDue) return true;
    const wanted = { width: 1, height: FILM.finer * lines };
    const most = { width: 1, height: FILM.lines };
    const { height } = film.backoff[this.turn.isStill ? 'exactly' : 'follow'](wanted, most);
    const width = Math.round(height * clamp(aspect, 1 / FILM.aspect, FILM.aspect));
    const pose = stage.poseOf(film.world, camera, this.state);
    film.aim(stateOfFilm(stateIn(film.world, this.state), { width, height, pose }, name!));
    film.pixelShare = size / Math.sqrt(width * height);
    return true;
  }

  private videoOf(world: ShownWorld, file = ''): VideoRun | undefined {
    const [reader, { stage, onNews }] = [world.content.faceFiles.videos.get(file), this.troupe];
    if (reader && !world.videos.has(file))
      world.videos.set(
        file,
        new VideoRun(nodeName('video', file), stage.kit.device, reader, onNews),
      );
    const video = world.videos.get(file);
    if (video?.fault) this.notes.add(`video ${quoted(file)}: ${video.fault}`);
    return video;
  }

  private paneOf(world: ShownWorld, name = ''): PaneRun | undefined {
    const { shaderPanes = {} } = world.views;
    const entry = Object.hasOwn(shaderPanes, name) ? shaderPanes[name] : undefined;
    const program = world.content.faceFiles.shaders.get(entry?.file ?? '');
    if (!entry || !program) return undefined;
    const known = world.panes.get(name);
    if (known && this.shown.has(known)) return known;
    this.paneTexels += program.passes.length * entry.size[0] * entry.size[1];
    if (this.paneTexels > PANE_LIMITS.pixels) {
      const cause = `the passes of all panes may have ${counted(PANE_LIMITS.pixels, 'pixel')}`;
      return void this.notes.add(`shader pane ${quoted(name)} is blank: ${cause}`);
    }
    const pane = known ?? new PaneRun(nodeName('pane', name), this.troupe.stage.kit);
    const { pointer } = this.state;
    const isPointed = pointer?.world === world.key && pointer.pane === name;
    world.panes.set(name, pane);
    return Object.assign(pane, { entry, program, pointer: isPointed ? pointer : undefined });
  }

  private supply(world: ShownWorld, pane: PaneRun, demand: Demand): void {
    const {
      images = {},
      size: [width, lines],
    } = pane.entry;
    pane.images = pane.program.images.map((name) => {
      const isCamera = this.troupe.stage.cameraNamed(world, name) !== undefined;
      const usual: Input = isCamera
        ? { type: 'camera', camera: name }
        : { type: 'pane', pane: name };
      const input = Object.hasOwn(images, name) ? images[name] : usual;
      if (input.type === 'image')
        return world.content.faceFiles.images.get(idOfImage(input.file ?? ''))?.texture;
      return this.sourceOf(world, input, {
        ...demand,
        lines: lines / FILM.finer,
        aspect: width / lines,
      });
    });
    pane.inputs = pane.images.flatMap((image) => (image && 'edition' in image ? image : []));
  }

  /** A video or a shader pane lights its room also from behind the camera, with the last picture that it had. */
  private light(world: ShownWorld): void {
    const views = [...this.views.keys()].filter((view) => view.world === world);
    if (!views[0].frame.runs('views', views[0].state)) return;
    const { faces } = world.content.placings.of(views[0].state);
    const lit = faces.flatMap((face): LitScreen[] => {
      const input = face.section === 'screens' && face.entry.lights && liveInputOf(face.entry);
      if (!input) return [];
      const seen = views.find(({ sources }) => sources.has(face.number))?.sources.get(face.number);
      const source =
        seen ?? this.sourceOf(world, input, { size: 0, lines: 0, aspect: 1, isUnseen: true });
      return source ? [[face, source]] : [];
    });
    this.lit.set(world, lit);
  }
}
