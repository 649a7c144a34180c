/** Bounced light, and the path tracer that it is measured against. */
import {
  magnitude,
  normalized,
  ORIGIN,
  subtract,
  type Vector,
} from '../../../shared/geometry/vector';
import type { IndirectFacts, ProbeInquiry, ProbeReport } from '../../../shared/protocol/indirect';
import { LARGEST_PICTURE, MOST_PATHS } from '../../../shared/protocol/messages';
import { Refusal } from '../../../shared/refusal';
import { counted, rounded, table } from '../../../shared/wording';
import { either, number, oneOf, optional, point, wholeNumber } from '../arguments';
import { type Command, type Context, defineCommand, settledView } from '../command';
import { probeAt } from '../picture';
import { lever } from '../scene';
import { SWITCH_STATES, switchCommand, switchFeature } from './switch';

function describeVolume(facts: IndirectFacts): string {
  const { used, waiting, isSettled, spacings, raysEach, triangles, lamps, fault } = facts;
  if (fault !== null) return `nothing is traced, because ${fault}`;
  if (triangles === 0 && !isSettled) return 'nothing has been traced yet';
  const apart = spacings.map((spacing) => rounded(spacing)).join(', ');
  return [
    `${counted(used, 'probe')} of ${counted(raysEach, 'ray')}, ${apart} m apart`,
    isSettled ? 'settled' : `${waiting} still to be lit`,
    lamps.unoccluded > 0 &&
      `${counted(lamps.unoccluded, 'lamp')} without occlusion, since too many overlap`,
  ]
    .filter(Boolean)
    .join('; ');
}

function describePoint(vector: Vector): string {
  return `[${vector.map((each) => Number(each.toFixed(3))).join(', ')}]`;
}

function describeReport({
  point,
  normal,
  luminance,
  sky,
  unmeasured,
  levels,
}: ProbeReport): string {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const tables = levels.map(({ spacing, share, probes }, level) => {
    const head = `level ${level}, ${rounded(spacing)} m apart`;
    if (share === 0) return `${head}: outside its window`;
    const rows = probes.map((probe) => [
      describePoint(probe.position),
      probe.standing,
      ...[probe.trilinear, probe.facing, probe.clear, probe.weight].map(percent),
      String(rounded(probe.luminance)),
      probe.obstacle === null ? 'free' : `blocked at ${rounded(probe.obstacle)} m`,
    ]);
    const columns = ['probe', 'state', 'near', 'in front', 'sees', 'weight', 'nits', 'exact ray'];
    return `${head}: may answer for ${percent(share)}\n${table(columns, rows)}`;
  });
  const head = `${describePoint(point)}, facing ${describePoint(normal)}: ${rounded(luminance)} nits on white, ${percent(sky)} sky, ${percent(unmeasured)} unmeasured`;
  return [head, ...tables].join('\n');
}

async function inquiryOf(
  where: number | Vector,
  more: number | Vector | undefined,
  context: Context,
): Promise<ProbeInquiry> {
  if (typeof where !== 'number' && typeof more !== 'number') {
    if (more && magnitude(more) === 0) throw new Refusal('a normal needs a length');
    return { point: where, normal: normalized(more ?? [0, 1, 0]), wayBack: ORIGIN };
  }
  if (typeof where !== 'number' || typeof more !== 'number')
    throw new Refusal('it takes a pixel as X Y, or a point and a normal as [x, y, z] [x, y, z]');
  const { hit } = await probeAt(where, more, context);
  if (!hit) throw new Refusal(`pixel ${where} ${more} shows the sky`);
  const { pose } = await (await context.link()).view.state();
  return {
    point: hit.position,
    normal: hit.normal,
    wayBack: subtract(pose.position, hit.position),
  };
}

const place = either(number(0, LARGEST_PICTURE), point);

export const indirectCommands: readonly Command[] = [
  switchCommand('indirect', 'bounced light', (details) => describeVolume(details as IndirectFacts)),

  defineCommand({
    name: 'world.probe',
    summary:
      'Shows the settled probes around a surface, each with its weight and beside an exact ray. The surface ' +
      "is a pixel's, as X Y; or a point with a normal, which is up by default.",
    args: { x_or_point: place, y_or_normal: optional(place) },
    async run({ x_or_point: where, y_or_normal: more }, context) {
      const inquiry = await inquiryOf(where, more, context);
      const report = await (await settledView(context)).view.inspectProbes(inquiry);
      return { text: describeReport(report), data: report };
    },
  }),

  defineCommand({
    name: 'world.reference',
    summary:
      "Path-traces this view's still pictures, with at least PATHS for each pixel. Without those, the quality decides. " +
      'With no argument, says how it stands.',
    args: { state: optional(oneOf(SWITCH_STATES)), paths: optional(wholeNumber(MOST_PATHS)) },
    async run({ state, paths }, context) {
      if (state) await lever(context, 'paths', paths || 'auto');
      return switchFeature(
        context,
        'reference',
        state,
        (details) => `${counted(details.paths as number, 'path')} a pixel`,
      );
    },
  }),
];
