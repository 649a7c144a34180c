/** Asks the fixed-point evaluator, as the simulation does. Lengths are typed and answered in metres. */
import { formatLength } from '../../shared/document/units';
import { scaled } from '../../shared/geometry/vector';
import { LIMITS } from '../../shared/limits';
import {
  type Contact,
  type Hit,
  METRE,
  type SolidName,
  toRaw,
  toRawPoint,
  UNIT,
  type Verdict,
} from '../../shared/query/answers';
import type { SolidWorld } from '../../shared/query/solid-world';
import type { Host } from '../host';
import { number, optional, point } from './arguments';
import { type Answer, type Context, defineCommand } from './command';

const length = number(0, LIMITS.queryMetres);
const NOTHING: Answer = { text: 'nothing', data: null };

const kept = new WeakMap<Host, SolidWorld>();

/** The evaluator loads with the first question. */
async function solidsOf({ host }: Context): Promise<SolidWorld> {
  const { solidWorldOf } = await import('../query/solid-world-of');
  kept.set(host, await solidWorldOf(host.world, kept.get(host)));
  return kept.get(host)!;
}

/** What every answer about a solid has. */
function about(
  { placement, solid, distance }: SolidName & { distance: number },
  { host }: Context,
): { text: string; data: object } {
  const group = solid === undefined ? '' : `, bake group ${JSON.stringify(solid)}`;
  return {
    text: `placement ${placement}${group} at ${formatLength(distance / METRE, host.world.document.units ?? 'm')}`,
    data: { id: placement, group: solid ?? null, distance: distance / METRE, raw: distance },
  };
}

function aboutContact(contact: Contact, context: Context): { text: string; data: object } {
  const { text, data } = about(contact, context);
  const [position, normal] = [
    scaled(contact.position, 1 / METRE),
    scaled(contact.normal, 1 / UNIT),
  ];
  return { text, data: { ...data, position, normal } };
}

function withCertainty(
  { text, data }: { text: string; data: object },
  { exact, material }: Pick<Hit, 'exact' | 'material'>,
): { text: string; data: object } {
  return {
    text: `${text} (${exact ? 'exact' : 'a bound'})${material === undefined ? '' : `, ${material}`}`,
    data: { ...data, exact, material: material ?? null },
  };
}

function aboutHit(hit: Hit | undefined, context: Context): Answer {
  return hit ? withCertainty(aboutContact(hit, context), hit) : NOTHING;
}

function aboutVerdict(verdict: Verdict): Answer {
  return {
    text: `${verdict.answer ? 'yes' : 'no'} (${verdict.exact ? 'exact' : 'not proved'})`,
    data: verdict,
  };
}

export const fixedQueryCommands = [
  defineCommand({
    name: 'world.query',
    summary:
      'Prints the field at a point from the fixed-point evaluator: the distance, whether it is exact or a bound, the material and the gradient.',
    args: { point },
    async run({ point: at }, context) {
      const sample = (await solidsOf(context)).sample(toRawPoint(at));
      if (!sample) return NOTHING;
      const { text, data } = withCertainty(about(sample, context), sample);
      const { gradient, steepness } = sample;
      return { text, data: { ...data, gradient: scaled(gradient, 1 / UNIT), steepness } };
    },
  }),

  defineCommand({
    name: 'world.query ray',
    summary: 'Follows a ray to the first real surface.',
    args: { origin: point, direction: point, length: optional(length) },
    async run({ origin, direction, length: way = LIMITS.queryMetres }, context) {
      return aboutHit(
        (await solidsOf(context)).castRay(toRawPoint(origin), direction, toRaw(way)),
        context,
      );
    },
  }),

  defineCommand({
    name: 'world.query sphere',
    summary: 'Moves a sphere until it touches a real surface.',
    args: { origin: point, radius: length, direction: point, length: optional(length) },
    async run({ origin, radius, direction, length: way = LIMITS.queryMetres }, context) {
      const solids = await solidsOf(context);
      return aboutHit(
        solids.castSphere(toRawPoint(origin), toRaw(radius), direction, toRaw(way)),
        context,
      );
    },
  }),

  defineCommand({
    name: 'world.query ground',
    summary: 'Prints the height of the first surface straight below a point.',
    args: { point },
    async run({ point: at }, context) {
      const hit = (await solidsOf(context)).ground(toRawPoint(at));
      if (!hit) return NOTHING;
      const { text, data } = withCertainty(aboutContact(hit, context), hit);
      const height = hit.position[1] / METRE;
      const written = formatLength(height, context.host.world.document.units ?? 'm');
      return { text: `height ${written}: ${text}`, data: { height, ...data } };
    },
  }),

  defineCommand({
    name: 'world.query overlap',
    summary: 'Says whether a sphere overlaps any solid.',
    args: { centre: point, radius: length },
    run: async ({ centre, radius }, context) =>
      aboutVerdict((await solidsOf(context)).overlaps(toRawPoint(centre), toRaw(radius))),
  }),

  defineCommand({
    name: 'world.query contacts',
    summary: 'Lists the nearest real surface of each solid within a sphere.',
    args: { centre: point, radius: length },
    async run({ centre, radius }, context) {
      const contacts = (await solidsOf(context)).contacts(toRawPoint(centre), toRaw(radius));
      const answers = contacts.map((contact) => aboutContact(contact, context));
      return {
        text: answers.map(({ text }) => text).join('\n') || NOTHING.text,
        data: answers.map(({ data }) => data),
      };
    },
  }),

  defineCommand({
    name: 'world.query sight',
    summary: 'Says whether the line between two points is free of solid.',
    args: { from: point, to: point },
    run: async ({ from, to }, context) =>
      aboutVerdict((await solidsOf(context)).sees(toRawPoint(from), toRawPoint(to))),
  }),
];
