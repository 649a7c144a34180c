/** Counted work, the GPU's clock and the CPU's. */
import { asArgument } from '../../shared/protocol/console-text';
import {
  type CounterFilter,
  counterReport,
  describeCounters,
} from '../../shared/protocol/counters';
import { cpuMsOf, type FrameReading, gpuMsOf, percentile } from '../../shared/protocol/measures';
import { Refusal } from '../../shared/refusal';
import { counted, quoted, rounded, suggestion, table } from '../../shared/wording';
import { oneOf, optional, several, text, wholeNumber } from './arguments';
import { type Answer, defineCommand, readyView, settledView } from './command';
import { lever } from './scene';

const FILTERS = ['node', 'pass', 'counter'] as const;

/** Each time is the median of this many frames. */
const TIMED_FRAMES = 9;

const WORST_LISTED = 3;

function filterOf(words: readonly string[]): CounterFilter {
  const filter: Record<string, string | boolean> = {};
  for (let i = 0; i < words.length; i++) {
    const word = words[i].toLowerCase();
    if (word === 'summary') filter.summary = true;
    else if (!FILTERS.some((name) => name === word))
      throw new Refusal(
        `world.counters gpu: did not expect ${quoted(words[i])}. ${suggestion(word, ['summary', ...FILTERS])}`,
      );
    else if (++i < words.length) filter[word] = words[i];
    else throw new Refusal(`world.counters gpu: ${word} needs a name`);
  }
  return filter;
}

function timingAnswer(frames: readonly FrameReading[], asTimeline: boolean): Answer {
  const median = (of: (frame: FrameReading) => number): number =>
    rounded(percentile(frames.map(of), 0.5));
  const last = frames.at(-1)!;
  if (gpuMsOf(last) === undefined)
    throw new Refusal('this GPU has no timestamps. "world.counters gpu" still counts its work');
  const timed = last.passes.flatMap(({ label, span }, i) => (span ? [{ label, span, i }] : []));
  const passes = timed.map(({ label, span: [start, end], i }, k) => {
    if (asTimeline)
      return {
        label,
        idleMs: rounded(Math.max(start - (timed[k - 1]?.span[1] ?? start), 0)),
        startMs: rounded(start),
        ms: rounded(end - start),
      };
    return {
      label,
      ms: median(({ passes: all }) => (all[i]?.span ? all[i].span[1] - all[i].span[0] : 0)),
    };
  });
  const ms = asTimeline ? rounded(gpuMsOf(last)!) : median((frame) => gpuMsOf(frame)!);
  const sheet = table(
    asTimeline ? ['pass', 'idle before', 'start', 'ms'] : ['pass', 'ms'],
    passes.map((pass) => Object.values(pass) as (string | number)[]),
  );
  return { text: `${sheet}\nframe: ${ms} ms`, data: { passes, ms } };
}

const PHASES: Readonly<Record<string, (frame: FrameReading) => number>> = {
  declare: ({ cpu }) => cpu.declare,
  encode: ({ cpu }) => cpu.encode,
  submit: ({ cpu }) => cpu.submit,
  read: ({ cpu }) => cpu.read,
  cpu: cpuMsOf,
  wait: ({ waitMs }) => waitMs,
};

function framesAnswer(drawn: number, frames: readonly FrameReading[]): Answer {
  if (frames.length === 0)
    return { text: 'no frame has been drawn', data: { drawn, phases: {}, worst: [] } };
  const phases = Object.entries(PHASES).map(([name, of]) => {
    const times = frames.map(of);
    const average = times.reduce((sum, time) => sum + time) / times.length;
    const [avg, p50, p99, max] = [
      average,
      ...[0.5, 0.99, 1].map((share) => percentile(times, share)),
    ].map((time) => rounded(time));
    return [name, { avg, p50, p99, max }] as const;
  });
  const worst = frames
    .toSorted((a, b) => cpuMsOf(b) - cpuMsOf(a))
    .slice(0, WORST_LISTED)
    .map((frame) =>
      Object.fromEntries(Object.entries(PHASES).map(([name, of]) => [name, rounded(of(frame))])),
    );
  const lines = [
    `${counted(drawn, 'frame')} drawn. The last ${frames.length}, in milliseconds:`,
    table(
      ['phase', 'avg', 'p50', 'p99', 'max'],
      phases.map(([name, times]) => [name, ...Object.values(times)]),
    ),
    ...worst.map(
      (frame) =>
        `worst: ${Object.entries(frame)
          .map((entry) => entry.join(' '))
          .join(', ')}`,
    ),
  ];
  return { text: lines.join('\n'), data: { drawn, phases: Object.fromEntries(phases), worst } };
}

export const measureCommands = [
  defineCommand({
    name: 'world.counters gpu',
    summary:
      'Draws a whole frame, shadows included, and prints the work that the GPU counted in each pass. ' +
      'FILTER is any of `summary`, `node NAME`, `pass LABEL` and `counter PREFIX`.',
    args: { filter: optional(several(text)) },
    async run({ filter: words = [] }, context) {
      const filter = filterOf(words);
      const [reading] = await (await settledView(context)).view.measure(1, { cold: true });
      const report = counterReport(reading, filter);
      return { text: describeCounters(report), data: report };
    },
  }),

  defineCommand({
    name: 'world.gpu-timing',
    summary:
      "Times each pass on the GPU's clock. `timeline` gives one frame's passes with the idle time before each. " +
      '`on` and `off` time every frame, for the Passes panel.',
    args: { mode: optional(oneOf(['on', 'off', 'timeline'])) },
    async run({ mode }, context) {
      if (mode === 'on' || mode === 'off')
        return {
          text: `timing: ${mode}`,
          data: { timing: await lever(context, 'timing', mode === 'on') },
        };
      const { view } = await settledView(context);
      return timingAnswer(await view.measure(TIMED_FRAMES, { timing: true }), mode === 'timeline');
    },
  }),

  defineCommand({
    name: 'host.frames',
    summary:
      "Prints the CPU's time for the latest frames by phase, the wait for the GPU, and the worst frames. " +
      'With COUNT, draws that many whole frames and prints theirs.',
    args: { count: optional(wholeNumber(10_000)) },
    async run({ count }, context) {
      const { view } = await (count ? settledView(context) : readyView(context));
      const measured = count ? await view.measure(count) : undefined;
      const { drawn, frames } = await view.history();
      return framesAnswer(drawn, measured ?? frames);
    },
  }),

  defineCommand({
    name: 'view.texture',
    summary:
      'Shows a texture in place of the picture, as a pass leaves it; `off` ends that. With no argument, lists them.',
    args: { pass: optional(text), texture: optional(text) },
    async run({ pass, texture }, context) {
      await lever(context, 'shownTexture', pass === undefined ? undefined : null);
      if (pass === 'off') return { text: 'texture: off', data: null };
      const [{ passes }] = await (await settledView(context)).view.measure(1, { cold: true });
      const all = passes.flatMap(({ label, textures }) =>
        textures.map((name) => ({ pass: label, texture: name })),
      );
      if (pass === undefined)
        return {
          text: all.map((each) => `${each.pass} ${asArgument(each.texture)}`).join('\n'),
          data: all,
        };
      const ofPass = all.filter((each) => each.pass === pass);
      if (ofPass.length === 0)
        throw new Refusal(
          `no pass ${quoted(pass)} writes a texture. ${suggestion(pass, [
            ...new Set(all.map((each) => each.pass)),
          ])}`,
        );
      const shown = ofPass.find((each) => texture === undefined || each.texture === texture);
      if (!shown)
        throw new Refusal(
          `${pass} writes no ${quoted(texture!)}. ${suggestion(
            texture!,
            ofPass.map((each) => each.texture),
          )}`,
        );
      await lever(context, 'shownTexture', shown);
      return { text: `texture: ${shown.texture}, after ${shown.pass}`, data: shown };
    },
  }),
];
