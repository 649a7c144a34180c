/** One animation plays the world as Kiln does, and one more for each clip plays that on every copy. */
import type { Animation, AnimationSampler, Document, Node } from '@gltf-transform/core';

import { freeName } from '../../../shared/document/fresh-name';
import { LIMITS } from '../../../shared/limits';
import type { RigClip } from '../../../shared/motion/rig';
import { durationOf } from '../../../shared/motion/track';
import { Refusal } from '../../../shared/refusal';
import { counted, rounded } from '../../../shared/wording';
import { accessorOf } from './accessors';
import { type CurvePath, curvesOf, type Played } from './curves';
import type { Branch } from './tree';

const WORLD = 'world';

/** In seconds: the longest that an animation is made, so that all in it ends as it began. */
const LONGEST_ROUND = 120;

interface Part extends Played {
  readonly node: Node;
}

function partsOfClip({ joints }: Branch, clip: RigClip, speed: number, offset: number): Part[] {
  const { duration, repeat } = clip;
  return clip.tracks.flatMap((keys, i) =>
    keys.length > 0 ? { node: joints[i + 1], keys, duration, repeat, speed, offset } : [],
  );
}

function playedBy(branch: Branch): Part[] {
  const { placed, keyed, rig } = branch;
  if (!placed.entry.motion) return [];
  const { keys = [], repeat, speed, offset, clip: name } = placed.entry.motion;
  const clip = rig?.clips.find((each) => each.name === name);
  return [
    ...(keyed ? [{ node: keyed, keys, duration: durationOf(keys), repeat, speed, offset }] : []),
    ...(clip ? partsOfClip(branch, clip, speed, offset) : []),
  ];
}

/** In seconds: until it stops, or is where it began. */
function lengthOf({ duration, repeat, speed, offset }: Played): number {
  if (speed === 0) return 0;
  if (repeat === 'once') return Math.max((speed > 0 ? duration - offset : -offset) / speed, 0);
  return ((repeat === 'bounce' ? 2 : 1) * duration) / Math.abs(speed);
}

/** The least time by which all that stops has stopped, and all that repeats has made whole rounds. */
function commonEnd(parts: readonly Played[]): { end: number; isWhole: boolean } {
  const least = parts.reduce((most, part) => Math.max(most, lengthOf(part)), 0) || 1;
  const rounds = [...new Set(parts.filter(({ repeat }) => repeat !== 'once').map(lengthOf))];
  const longest = rounds.reduce((most, round) => Math.max(most, round), 0) || least;
  const fits = (end: number): boolean =>
    rounds.every((round) => !round || Math.abs(end / round - Math.round(end / round)) < 1e-6);
  const first = Math.ceil(least / longest - 1e-9);
  for (let n = first; n === first || (n * longest <= LONGEST_ROUND && n < first + 1000); n++)
    if (fits(n * longest)) return { end: n * longest, isWhole: true };
  return { end: least, isWhole: false };
}

export class GlbAnimations {
  readonly warnings: string[] = [];

  private readonly names = new Set([WORLD]);
  private samples = 0;

  /** @param loopEnding Of the name of an animation that can start again at its end. */
  constructor(
    private readonly document: Document,
    private readonly output: string,
    private readonly loopEnding: string,
  ) {}

  write(branches: readonly Branch[]): void {
    this.add(WORLD, branches.flatMap(playedBy));
    const copies = new Map<string, Branch[]>();
    for (const branch of branches.filter(({ rig }) => rig)) {
      const { creation } = branch.placed.entry;
      if (!copies.get(creation)?.push(branch)) copies.set(creation, [branch]);
    }
    for (const [creation, own] of copies) {
      for (const clip of own[0].rig!.clips) {
        const name = freeName(copies.size > 1 ? `${creation} ${clip.name}` : clip.name, this.names);
        this.add(
          name,
          own.flatMap((branch) => partsOfClip(branch, clip, 1, 0)),
        );
      }
    }
  }

  private add(name: string, parts: readonly Part[]): void {
    const { document, output } = this;
    const { end, isWhole } = commonEnd(parts);
    const loops = parts.every(({ repeat }) => repeat !== 'once');
    const animation = document.createAnimation(name + (loops ? this.loopEnding : ''));
    // Copies that play in step share their samples.
    const made = new Map<Part['keys'], Map<string, Map<CurvePath, AnimationSampler>>>();
    for (const part of parts) {
      const known = made.get(part.keys) ?? made.set(part.keys, new Map()).get(part.keys)!;
      const { node, duration, repeat, speed, offset } = part;
      const pace = String([duration, repeat, speed, offset, node.getTranslation()]);
      if (!known.has(pace)) known.set(pace, this.samplersOf(animation, part, end));
      for (const [path, sampler] of known.get(pace)!) {
        const channel = document.createAnimationChannel().setSampler(sampler);
        animation.addChannel(channel.setTargetNode(node).setTargetPath(path));
      }
    }
    if (animation.listChannels().length === 0) animation.dispose();
    else if (!isWhole) {
      this.warnings.push(
        `${output}: what repeats has no common round within ${LONGEST_ROUND} s, so the animation ` +
          `"${name}" ends after ${rounded(end)} s, and some of it jumps if it starts again.`,
      );
    }
  }

  private samplersOf(
    animation: Animation,
    part: Part,
    end: number,
  ): Map<CurvePath, AnimationSampler> {
    const { document } = this;
    const curves = curvesOf(part, end, part.node.getTranslation());
    this.samples += curves?.reduce((sum, { times }) => sum + times.length, 0) ?? Infinity;
    if (this.samples > LIMITS.exportedSamples) {
      throw new Refusal(
        `${this.output}: its animation would take more than ${counted(LIMITS.exportedSamples, 'sample')}. ` +
          'Slow what repeats fastest, export a selection, or give "--no-motion".',
      );
    }
    return new Map(
      curves!.map(({ path, times, values }) => {
        const type = path === 'rotation' ? 'VEC4' : 'VEC3';
        const sampler = document
          .createAnimationSampler()
          .setInput(accessorOf(document, 'SCALAR', new Float32Array(times)))
          .setOutput(accessorOf(document, type, new Float32Array(values.flat())));
        animation.addSampler(sampler);
        return [path, sampler];
      }),
    );
  }
}
