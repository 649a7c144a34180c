/** Bounced light: keeps a volume of probes in step with the world and the camera. */
import { areSame } from '../../../shared/causes';
import { type Box, centredBox } from '../../../shared/geometry/box';
import type { Pose } from '../../../shared/geometry/pose';
import { add, type Vector } from '../../../shared/geometry/vector';
import { LIMITS } from '../../../shared/limits';
import type { Quality } from '../../../shared/protocol/features';
import type { IndirectFacts, ProbeInquiry, ProbeReport } from '../../../shared/protocol/indirect';
import { counted } from '../../../shared/wording';
import { LAMP_CHANNELS } from '../constants';
import type { Content } from '../content';
import type {
  Effort,
  Feature,
  Means,
  Occasion,
  Running,
  Settling,
  Situation,
  WorldStage,
} from '../feature';
import type { Named } from '../kit';
import { addNitsPass } from '../nits';
import { Tracer } from '../trace/tracer';
import { PROBES } from './constants';
import { addInspection } from './inspection';
import { MOST_WAVES, Volume } from './volume';
import { FINENESS, haveSameProbes, latticePlaceOf, spacingFor, windowsOf } from './windows';

/** The jobs of a frame that shows a change. One at rest has more. */
const JOBS: Readonly<Record<Quality, number>> = { low: 192, medium: 384, high: 512, ultra: 384 };
const AT_REST = 2;
/** At `low`. Its frames are slow, and none can be interrupted. */
const IN_SOFTWARE = { changing: 16, resting: 256 };

/** While a prop is sculpted, its probes stay until they are this many times too near or too far apart. */
const PATIENCE = 2;

/** As a share of the finest window, to either side of its middle. */
const SERVED = 0.3;

const NO_WORLD = centredBox([0.5, 0.5, 0.5]);

function jobsFor(effort: Effort, quality: Quality, isSoftware: boolean): number {
  if (effort === 'none') return 0;
  if (effort === 'all') return MOST_WAVES * PROBES.MOST_JOBS;
  if (isSoftware && quality === 'low') return IN_SOFTWARE[effort];
  return JOBS[quality] * (effort === 'resting' ? AT_REST : 1);
}

function boundsOf({ extent }: Content): Box {
  return extent.box ?? NO_WORLD;
}

/** Through an opening, the probes are wanted around its exit, however far behind that the eye is. */
function vantageOf({ clip, ...pose }: Pose): Pose {
  return clip
    ? { fov: pose.fov, position: clip.point, target: add(clip.point, clip.normal) }
    : pose;
}

/** Whether a view's finest probes would serve a camera at a point too. */
export function probesReach({ content, quality, state }: Situation, point: Vector): boolean {
  const [fineness, bounds] = [FINENESS[quality], boundsOf(content)];
  const spacing = content.look.scene.render.indirect.spacing ?? spacingFor(bounds, fineness);
  const [finest] = windowsOf(fineness, spacing, bounds, vantageOf(state.pose));
  const place = latticePlaceOf(finest, point);
  return finest.count.every(
    (count, i) =>
      count < finest.room[i] || Math.abs(place[i] - finest.first[i] - count / 2) < SERVED * count,
  );
}

export class Indirect implements Running {
  private readonly tracer: Tracer;
  private volume: Volume | undefined;
  /** The one before it, which is shown until that is lit. Otherwise a room would flash with the open sky's light. */
  private retired: Volume | undefined;
  private opening: number | undefined;
  private spacing = 0;
  /** What the volume was made for, and the sources' edition that it knows. */
  private causes: readonly unknown[] = [];
  private edition = '';
  /** Whether it is as a new one would be after as many steps. */
  private isPristine = false;
  private isHeldBack = false;
  private isSettling = false;
  private isDestroyed = false;
  private readonly loan: Running = {
    isLoan: true,
    prepareWorld: () => [this.volume, this.retired, ...this.tracer.causes],
    world: (stage) => this.bindingsFor(stage),
  };

  constructor(private readonly means: Means) {
    this.tracer = new Tracer(means.kit, means.content, means.onNews);
  }

  get bytes(): number {
    return (this.volume?.bytes ?? 0) + (this.retired?.bytes ?? 0) + this.tracer.bytes;
  }

  /** Differs whenever the probes' light might. */
  get raysCast(): number {
    return this.volume?.rays ?? 0;
  }

  get isTracing(): boolean {
    const { hierarchy } = this.tracer;
    if (this.isSettling) return false;
    if (this.isHeldBack) return this.means.content.awaited !== 'chunks';
    const hasWork = hierarchy.hasChanges || this.volume?.schedule.hasWork === true;
    return hasWork && hierarchy.laid !== undefined;
  }

  prepareWorld(occasion: Occasion): unknown[] {
    const [{ tracer, means }, { effort, quality, state, content }] = [this, occasion];
    const mayChange = effort === 'all' || !this.isSettling;
    // A first bake comes chunk by chunk, and none of those versions is worth tracing.
    this.isHeldBack = content.awaited === 'chunks' && !this.volume?.rays;
    if (!this.isHeldBack) tracer.hierarchy.follow(state);
    if (mayChange || !this.volume) this.follow(occasion, false);
    const jobs =
      mayChange && tracer.hierarchy.laid ? jobsFor(effort, quality, means.kit.isSoftware) : 0;
    const waves = this.volume!.plan(jobs, effort !== 'all');
    this.isPristine &&= waves === 0 || effort === 'all';
    return [this.volume, this.retired, waves > 0, ...tracer.causes];
  }

  world(stage: WorldStage): Named {
    const [{ tracer }, volume, { graph }] = [this, this.volume!, stage];
    const own = tracer.importToGraph(graph, () => volume.origin);
    if (own) volume.addWaves(stage, own, tracer.hierarchy.laid!.glows.length > 0);
    return this.bindingsFor(stage);
  }

  lend(situation: Situation): Running {
    if (!this.volume) this.follow(situation, false);
    return this.loan;
  }

  async settle({ situation, isExact, drawWorld }: Settling): Promise<boolean> {
    const { hierarchy } = this.tracer;
    let hasTraced = false;
    [this.isSettling, this.isHeldBack] = [true, false];
    try {
      for (;;) {
        await hierarchy.whole(situation.state);
        if (this.isDestroyed) return hasTraced;
        this.follow(situation, isExact);
        if (!hierarchy.laid || this.volume!.schedule.isSettled) return hasTraced;
        await drawWorld();
        hasTraced = true;
      }
    } finally {
      this.isSettling = false;
    }
  }

  /** Nothing if there is no hierarchy. */
  inspect(stage: WorldStage, inquiry: ProbeInquiry, take: (report: ProbeReport) => void): void {
    const tracing = this.tracer.importToGraph(stage.graph, () => inquiry.point);
    if (!tracing) return;
    const named = { ...tracing, ...this.volume!.importToGraph(stage.graph, () => inquiry.point) };
    addInspection(this.means.kit, { ...stage, named }, inquiry, this.volume!.windows, take);
  }

  details({ content, quality }: Situation): IndirectFacts {
    const [{ volume }, { hierarchy }] = [this, this.tracer];
    const lamps = content.look.lighting.lights.filter(
      ({ range, castsShadows }) => range > 0 && castsShadows,
    );
    const occluded = lamps.filter(({ channel }) => channel < LAMP_CHANNELS).length;
    return {
      ...(volume?.schedule.counts ?? { used: 0, waiting: 0 }),
      isSettled:
        volume?.schedule.isSettled === true && !hierarchy.isBuilding && !hierarchy.hasChanges,
      spacings: volume?.windows.map(({ spacing }) => spacing) ?? [],
      raysEach: PROBES.PROBE_VISITS * FINENESS[quality].rays,
      raysCast: volume?.rays ?? 0,
      triangles: hierarchy.laid?.triangles ?? 0,
      probeBytes: volume?.bytes ?? 0,
      lamps: { occluded, unoccluded: lamps.length - occluded },
      fault: hierarchy.fault ?? null,
    };
  }

  destroy(): void {
    this.isDestroyed = true;
    this.volume?.destroy();
    this.retired?.destroy();
    this.tracer.destroy();
  }

  private bindingsFor({ graph, now }: WorldStage): Named {
    const eye = (): Vector => now().state.pose.position;
    return {
      ...(this.retired ?? this.volume!).importToGraph(graph, eye),
      ...this.tracer.importToGraph(graph, eye),
    };
  }

  /** @param isExact Then all that earlier frames and edits have left in the probes is dropped. */
  private follow(situation: Situation, isExact: boolean): void {
    const [{ tracer, means }, { content, quality, state }] = [this, situation];
    const [fineness, bounds, { scene }] = [FINENESS[quality], boundsOf(content), content.look];
    tracer.sources.follow(situation, tracer.hierarchy.departedIds);
    const changes = tracer.hierarchy.takeChanges();
    const isDisturbed = changes.length > 0 || tracer.sources.edition !== this.edition;
    this.edition = tracer.sources.edition;

    const given = scene.render.indirect.spacing;
    const wanted = given ?? spacingFor(bounds, fineness);
    const causes = [fineness, given, scene.opening, means.kit.programs.version];
    const isUntraced = !this.volume?.rays;
    const off = Math.max(wanted / this.spacing, this.spacing / wanted);
    const suits =
      areSame(causes, this.causes) && (isExact || isUntraced ? off === 1 : off < PATIENCE);
    const windows = windowsOf(
      fineness,
      suits ? this.spacing : wanted,
      bounds,
      vantageOf(state.pose),
    );
    const isAsNew =
      isUntraced ||
      (this.isPristine && !isDisturbed && haveSameProbes(windows, this.volume!.windows));
    if (!suits || (isExact && !isAsNew)) {
      if (this.volume?.schedule.isLit) [this.retired, this.volume] = [this.volume, this.retired];
      this.volume?.destroy();
      this.volume = new Volume(means.kit, fineness, means.onNews);
      [this.causes, this.spacing, this.isPristine] = [causes, wanted, true];
    } else if (!isUntraced) {
      if (isDisturbed) this.volume!.schedule.disturb(changes);
      this.isPristine = isAsNew;
    }
    this.volume!.moveTo(windows, vantageOf(state.pose).position);
    if (this.volume!.schedule.isLit || scene.opening !== this.opening) {
      this.retired?.destroy();
      this.retired = undefined;
    }
    this.opening = scene.opening;
  }
}

export const indirect: Feature = {
  name: 'indirect',
  isShared: true,
  gives: ['probeLevels', 'probes', 'probeLight', 'probeSampler'],
  isEnabled: ({ content, state }) =>
    content.look.scene.render.indirect.enabled || state.switches.reference === true,
  idle({ content, state }) {
    if (state.section) return 'a section lets the sky in';
    const isVast = content.records.scene.activeCount > LIMITS.placementsTraced;
    return isVast
      ? `the world has over ${counted(LIMITS.placementsTraced, 'placement')}`
      : undefined;
  },
  start: (means) => new Indirect(means),
};

/** The probes as balls, over the lit picture. */
export const probeBalls: Feature = {
  name: 'probes',
  idle: ({ state }) => (state.debugView === 'probes' ? undefined : 'the probes view is off'),
  start: ({ kit }) => ({
    sample: (stage) =>
      stage.named.HAS_INDIRECT ? addNitsPass(kit, stage, 'view/probes', 'indirect/balls.wgsl') : {},
  }),
};
