/**
 * Which probes are traced next. It needs no GPU.
 *
 * Probes that owe the same work form a round, and take its steps in sweeps, nearest first: each sweep
 * for light adds a bounce. An edit starts a round of the probes around it. All others then get one cheap
 * check, and those whose light has changed are lit again, until none has.
 */
import type { Box } from '../../../shared/geometry/box';
import { clamp, ORIGIN, perAxis, type Vector } from '../../../shared/geometry/vector';
import { PROBES } from './constants';
import { haveSameProbes, latticePlaceOf, slotsIn, type Window, wrapOf } from './windows';

const { PROBE_STEP_PLACE: PLACE, PROBE_STEP_MAP: MAP, PROBE_STEP_LIGHT: LIGHT } = PROBES;
const { PROBE_STEP_CHECK: CHECK, MOST_JOBS } = PROBES;

/** What a probe may owe, with the most urgent last. */
const [NOTHING, CHECKING, RELIGHTING, ARRIVING, EDITED] = [0, 1, 2, 3, 4];

/** In spacings, for each level: how near to an edit a probe is placed and mapped anew. */
const NEAR = [4, 2.5, 2.5];

/** Past so many boxes, everything counts as edited. */
const MOST_BOXES = 256;

/** After one change. In a room that has lost its light, what is left would fade for ever. */
const MOST_CHECKS = 5;

/** So many of the nearest are lit again before the rest. */
const NEAREST = 2048;

interface Round {
  readonly debt: number;
  readonly slots: Uint32Array;
  step: number;
  /** A place in `slots`. */
  next: number;
}

export interface Job {
  readonly slot: number;
  readonly step: number;
  readonly round: Round;
}

/** Its jobs run at once, so no probe has two. */
export type Wave = readonly Job[];

export class Schedule {
  /** Whether the probes that came first have all had their light. */
  isLit = false;

  private windows: readonly Window[] = [];
  private eye = ORIGIN;
  /** By slot: its lattice point and its level, which is negative while no window holds it. */
  private readonly points: Int32Array;
  private readonly debts: Uint8Array;
  /** Whether it is buried or idle. */
  private readonly isUnused: Uint8Array;
  private readonly roundOf: (Round | undefined)[];
  /** The most urgent first. */
  private rounds: Round[] = [];
  private mayBeOwed = false;
  private checksLeft = 0;
  /** Since the last check began: whether light has changed, and whether new probes have been lit. */
  private isStirred = false;
  private haveArrived = false;
  private frames = 0;
  private unreported = 0;

  constructor(slots: number) {
    this.points = new Int32Array(4 * slots).fill(-1);
    this.debts = new Uint8Array(slots);
    this.isUnused = new Uint8Array(slots);
    this.roundOf = new Array<undefined>(slots).fill(undefined);
  }

  get hasWork(): boolean {
    this.muster();
    return this.rounds.length > 0;
  }

  get isSettled(): boolean {
    return !this.hasWork && this.unreported === 0;
  }

  /** Of the probes in the windows: those that are of use as far as is known, and those that wait for light. */
  get counts(): Record<'used' | 'waiting', number> {
    const counts = { used: 0, waiting: 0 };
    this.debts.forEach((debt, slot) => {
      if (!this.isInUse(slot)) return;
      counts.used++;
      counts.waiting += Number(Math.max(debt, this.roundOf[slot]?.debt ?? NOTHING) > CHECKING);
    });
    return counts;
  }

  follow(windows: readonly Window[], eye: Vector): void {
    const earlier = this.windows;
    [this.windows, this.eye] = [windows, eye];
    windows.forEach((window, level) => {
      if (!haveSameProbes([window], earlier.slice(level, level + 1))) this.slide(window, level);
    });
  }

  /** @param boxes Around the solids that have changed. With none, only lights or materials have. */
  disturb(boxes: readonly Box[]): void {
    const { debts, roundOf } = this;
    // Those that are half lit would pass their checks with the old light in their sums.
    roundOf.forEach((round, slot) => {
      if (round && round.debt > CHECKING && round.step >= LIGHT)
        debts[slot] = Math.max(debts[slot], RELIGHTING);
    });
    this.windows.forEach((window, level) => {
      for (const box of boxes.length > MOST_BOXES ? [undefined] : boxes)
        this.eachProbe(
          window,
          box && { box, reach: NEAR[level] },
          (slot) => (debts[slot] = EDITED),
        );
    });
    this.checksLeft = MOST_CHECKS;
    this.isStirred = this.mayBeOwed = true;
  }

  /**
   * Each of these must be reported on.
   * @param isSeen Then no round gets more than one sweep for light, so that it fades in over several frames.
   */
  take(mostJobs: number, mostWaves: number, isSeen: boolean): Wave[] {
    const waves: Wave[] = [];
    const paused = new Set<Round>();
    // A camera that runs would otherwise keep all other rounds waiting.
    const arrivalsWait = isSeen && this.frames++ % 2 === 1;
    for (let left = mostJobs; left > 0 && waves.length < mostWaves && this.hasWork;) {
      const wave: Job[] = [];
      const rounds = this.rounds.filter((round) => !paused.has(round));
      if (rounds.length === 0) break;
      if (arrivalsWait)
        rounds.sort((a, b) => Number(a.debt === ARRIVING) - Number(b.debt === ARRIVING));
      for (const round of rounds) {
        const { step } = round;
        this.sweep(round, wave, Math.min(left, MOST_JOBS));
        if (isSeen && round.step > Math.max(step, LIGHT)) paused.add(round);
      }
      if (wave.length > 0) waves.push(wave);
      left -= wave.length;
      this.unreported += wave.length;
    }
    return waves;
  }

  /** @param bits One for each job in turn, as `News` in `shaders/indirect/fold.wgsl` has them. */
  report(waves: readonly Wave[], bits: Uint32Array): void {
    waves.flat().forEach(({ slot, step, round }, i) => {
      this.unreported--;
      if (((bits[i >> 5] >>> (i & 31)) & 1) === 0) return;
      if (step === MAP && this.roundOf[slot] === round) this.isUnused[slot] = 1;
      if (step === CHECK && this.isInUse(slot))
        this.debts[slot] = Math.max(this.debts[slot], RELIGHTING);
    });
    this.mayBeOwed ||= this.unreported === 0;
  }

  /** The shaders' `jobs`. */
  wordsOf(wave: Wave): Uint32Array<ArrayBuffer> {
    const words = new Uint32Array(4 * wave.length);
    wave.forEach(({ slot, step }, job) => {
      const level = this.points[4 * slot + 3];
      for (let i = 0; i < 3; i++)
        words[4 * job + i] = this.points[4 * slot + i] - this.windows[level].first[i];
      words[4 * job + 3] = level | (step << 8);
    });
    return words;
  }

  private isInUse(slot: number): boolean {
    return this.points[4 * slot + 3] >= 0 && !this.isUnused[slot];
  }

  /** Gives a level's slots to the probes that its window holds now. */
  private slide(window: Window, level: number): void {
    const { points, debts, roundOf } = this;
    const held = new Uint8Array(slotsIn(window.room));
    this.eachProbe(window, undefined, (slot, x, y, z) => {
      held[slot - window.firstSlot] = 1;
      const at = 4 * slot;
      const isThere = points[at] === x && points[at + 1] === y && points[at + 2] === z;
      if (isThere && points[at + 3] === level) return;
      points.set([x, y, z, level], at);
      roundOf[slot] = undefined;
      debts[slot] = ARRIVING;
      this.checksLeft = MOST_CHECKS;
    });
    for (let i = held.indexOf(0); i >= 0; i = held.indexOf(0, i + 1)) {
      const slot = window.firstSlot + i;
      [points[4 * slot + 3], debts[slot], roundOf[slot]] = [-1, NOTHING, undefined];
    }
    this.mayBeOwed = true;
  }

  /** @param near In spacings. */
  private eachProbe(
    window: Window,
    near: { box: Box; reach: number } | undefined,
    visit: (slot: number, x: number, y: number, z: number) => unknown,
  ): void {
    const { first, count, room, firstSlot } = window;
    const reach = near?.reach ?? Infinity;
    const [least, greatest] = near
      ? [near.box.min, near.box.max].map((each) => latticePlaceOf(window, each))
      : [first, first];
    const from = perAxis((i) => Math.max(first[i], Math.ceil(least[i] - reach)));
    const to = perAxis((i) => Math.min(first[i] + count[i] - 1, greatest[i] + reach));
    const gap = (value: number, i: number): number =>
      (value - clamp(value, least[i], greatest[i])) ** 2;
    for (let z = from[2]; z <= to[2]; z++) {
      for (let y = from[1]; y <= to[1]; y++) {
        const row = firstSlot + room[0] * (wrapOf(y, room[1]) + room[1] * wrapOf(z, room[2]));
        for (let x = from[0]; x <= to[0]; x++)
          if (!near || gap(x, 0) + gap(y, 1) + gap(z, 2) <= reach * reach)
            visit(row + wrapOf(x, room[0]), x, y, z);
      }
    }
  }

  /** Adds the round's next jobs to a wave, up to the end of its sweep. */
  private sweep(round: Round, wave: Job[], most: number): void {
    const { slots, step } = round;
    for (; round.next < slots.length && wave.length < most; round.next++) {
      const slot = slots[round.next];
      const isOwn = this.roundOf[slot] === (step === CHECK ? undefined : round);
      if (isOwn && this.isInUse(slot)) wave.push({ slot, step, round });
    }
    if (round.next < slots.length) return;
    round.next = 0;
    if (++round.step < CHECK) return;
    for (const slot of slots) if (this.roundOf[slot] === round) this.roundOf[slot] = undefined;
    this.rounds = this.rounds.filter((each) => each !== round);
    this.isStirred ||= round.debt === EDITED || round.debt === RELIGHTING;
    this.isLit ||= !this.rounds.some(({ debt }) => debt === ARRIVING) || round.debt === ARRIVING;
    this.haveArrived ||= round.debt === ARRIVING;
    this.mayBeOwed = true;
  }

  /** Starts the rounds that are due. */
  private muster(): void {
    if (!this.mayBeOwed) return;
    this.mayBeOwed = false;
    const { debts, roundOf } = this;
    const owing = (debt: number): number[] => {
      const slots: number[] = [];
      for (let slot = debts.indexOf(debt); slot >= 0; slot = debts.indexOf(debt, slot + 1))
        slots.push(slot);
      return slots;
    };
    // A drag would otherwise start the same probes again in every frame.
    this.start(
      EDITED,
      owing(EDITED).filter((slot) => roundOf[slot]?.debt !== EDITED),
    );
    this.start(ARRIVING, owing(ARRIVING));
    const isChecking = this.rounds.some(({ debt }) => debt === CHECKING);
    if (isChecking || (this.rounds.length === 0 && this.unreported > 0)) return;
    this.start(
      RELIGHTING,
      owing(RELIGHTING).filter((slot) => !roundOf[slot]),
    );
    // New probes never stop coming while the camera moves, so a change does not wait for them.
    const isDue = this.isStirred
      ? this.rounds.every(({ debt }) => debt === ARRIVING)
      : this.haveArrived && this.rounds.length === 0;
    if (!isDue || this.checksLeft === 0) return;
    this.checksLeft--;
    this.isStirred = this.haveArrived = false;
    this.start(
      CHECKING,
      [...debts.keys()].filter((slot) => this.isInUse(slot)),
    );
  }

  private start(debt: number, taken: readonly number[]): void {
    if (taken.length === 0) return;
    const slots = this.nearestFirst(taken);
    const parts =
      debt === RELIGHTING ? [slots.subarray(0, NEAREST), slots.subarray(NEAREST)] : [slots];
    for (const part of parts.filter(({ length }) => length > 0)) {
      const step = debt === CHECKING ? CHECK : debt === RELIGHTING ? LIGHT : PLACE;
      const round = { debt, slots: part, step, next: 0 };
      this.rounds.splice(this.rounds.findLastIndex((each) => each.debt >= debt) + 1, 0, round);
      if (debt === CHECKING) continue;
      for (const slot of part) {
        [this.roundOf[slot], this.debts[slot]] = [round, NOTHING];
        if (step === PLACE) this.isUnused[slot] = 0;
      }
    }
  }

  /** By their distances in their own spacings, so that all levels start at once. */
  private nearestFirst(slots: readonly number[]): Uint32Array {
    const { points } = this;
    const eyes = this.windows.map((window) => {
      const place = latticePlaceOf(window, this.eye);
      return perAxis((i) => clamp(place[i], window.first[i], window.first[i] + window.count[i]));
    });
    const keys = Uint32Array.from(slots, (slot) => {
      const [at, eye] = [4 * slot, eyes[points[4 * slot + 3]]];
      const squared =
        (points[at] - eye[0]) ** 2 +
        (points[at + 1] - eye[1]) ** 2 +
        (points[at + 2] - eye[2]) ** 2;
      return (Math.floor(squared) << 17) | slot;
    });
    return keys.sort().map((key) => key & 0x1ffff);
  }
}
