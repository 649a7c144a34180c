import { encode } from 'fast-png';

import { poseAt } from '../../shared/diagnostics/approach';
import { headlineOf, reportText } from '../../shared/diagnostics/summary';
import { ORIGIN } from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import {
  type EvidenceCapture,
  type Overlay,
  OVERLAYS,
  requestOf,
  type SceneReport,
} from '../../shared/protocol/diagnostics';
import type { Picture } from '../../shared/protocol/messages';
import { Refusal } from '../../shared/refusal';
import { counted } from '../../shared/wording';
import { type FileContent, refuseLink, writeTogether } from '../files';
import { startingCamera } from '../view/scene';
import { oneOf, optional, wholeNumber } from './arguments';
import {
  type Answer,
  bakesSettled,
  type Context,
  defineCommand,
  readyView,
  settledView,
} from './command';
import { lever } from './scene';

/** With no view yet, it makes none, and so needs no GPU. */
async function reportOf(context: Context, asked: Overlay | undefined): Promise<SceneReport> {
  const { host } = context;
  await bakesSettled(context);
  const state = context.viewless ? undefined : await (await readyView(context)).view.state();
  const view = asked ?? state?.overlay ?? 'colliders';
  const request = state
    ? requestOf(view, state)
    : {
        view,
        around: startingCamera(host.world)?.target ?? ORIGIN,
        isolated: [],
        hiddenGroups: [],
      };
  const { diagnose } = await import('../diagnostics/diagnose');
  return (await diagnose(host, request)).report;
}

/** Writes the annotated picture to `path`, and the beauty picture and the report beside it: all or none. */
export async function writeEvidence(
  path: string,
  { annotated, beauty, report, ...shown }: EvidenceCapture,
): Promise<Answer> {
  const { width, height } = annotated;
  const stem = path.slice(0, -'.png'.length);
  const paths = { path, beauty: `${stem}.beauty.png`, report: `${stem}.findings.json` };
  [paths.beauty, paths.report].forEach(refuseLink);
  const pngOf = ({ rgba }: Picture): Uint8Array[] => [encode({ width, height, data: rgba })];
  const json = JSON.stringify({ ...report, picture: { width, height, ...shown } }, null, 2);
  const files: FileContent[] = [
    { path, blocks: pngOf(annotated) },
    { path: paths.beauty, blocks: pngOf(beauty) },
    { path: paths.report, blocks: [Buffer.from(`${json}\n`)] },
  ];
  await writeTogether(files.values());
  return {
    text: `wrote ${path}, ${paths.beauty} and ${paths.report}: ${width}x${height}, ${headlineOf(report)}`,
    data: {
      ...paths,
      tick: report.tick ?? undefined,
      width,
      height,
      findings: report.findings.length + report.unlisted,
    },
  };
}

export const findingCommands = [
  defineCommand({
    name: 'world.findings',
    summary:
      'Holds colliders against fields and fields against meshes, and looks for faces that coincide; or does so ' +
      'for the contacts in play. It lists what it finds, and counts the witnesses. With no argument, for the overlay that is on.',
    args: { view: optional(oneOf(OVERLAYS)) },
    async run({ view }, context) {
      const report = await reportOf(context, view);
      return { text: reportText(report), data: report };
    },
  }),

  defineCommand({
    name: 'world.findings go',
    summary: 'Takes the camera to the finding with this number.',
    args: { number: wholeNumber(LIMITS.findings) },
    async run({ number }, context) {
      const { view } = await settledView(context);
      const { findings } = await reportOf(context, undefined);
      const finding = findings.find((each) => each.number === number);
      if (!finding)
        throw new Refusal(
          `there is no finding ${number}: the list has ${counted(findings.length, 'finding')}`,
        );
      const { pose, width, height } = await view.state();
      await view.change({ pose: poseAt(finding, pose, width / height) });
      return { text: `at finding ${number}: ${finding.message}`, data: finding };
    },
  }),

  defineCommand({
    name: 'world.findings focus',
    summary:
      'Takes the colour out of all but the findings, in the `colliders` and `contacts` views. With no argument, toggles it.',
    args: { state: optional(oneOf(['on', 'off'])) },
    async run({ state }, context) {
      const focus = await lever(
        context,
        'focus',
        state ? state === 'on' : !(await lever(context, 'focus', undefined)),
      );
      return { text: `focus: ${focus ? 'on' : 'off'}`, data: { focus } };
    },
  }),
];
