import { EV_RANGE } from '../../../shared/document/look/exposure';
import type { PinnedExposure } from '../../../shared/protocol/display';
import type { ExposureFacts } from '../../../shared/protocol/features';
import { type Argument, number, oneOf, optional } from '../arguments';
import { type Command, type Context, defineCommand } from '../command';
import { sceneView } from '../scene';
import { SWITCH_STATES, switchCommand, switchFeature } from './switch';

const [switchState, evNumber] = [oneOf(SWITCH_STATES), number(EV_RANGE.least, EV_RANGE.most)];

const stateOrEv: Argument<(typeof SWITCH_STATES)[number] | number> = {
  ...switchState,
  wanted: `${switchState.wanted}, or an EV, which is ${evNumber.wanted}`,
  read: (token) => switchState.read(token) ?? evNumber.read(token),
};

function describe({ mode, ev, goal, metered, local }: ExposureFacts): string {
  const shown = (value: number | null): string => `EV ${value?.toFixed(2) ?? 'unknown'}`;
  const now = `${mode}, ${shown(ev)}${ev === goal ? '' : ` on its way to ${shown(goal)}`}`;
  const meter = metered === null ? 'the meter finds no light' : `the meter reads ${shown(metered)}`;
  return `${now}; ${meter}; local adaptation ${local}`;
}

/** A script has no window that would have drawn the picture by now. */
async function meterPicture(context: Context): Promise<void> {
  const view = await sceneView(context);
  await view.presented();
  const { reason, details } = await view.featureFacts('exposure');
  if (!reason && !details.isCurrent) await (context.strict ? view.probe(0, 0) : view.captureNext());
}

export const exposureCommands: readonly Command[] = [
  defineCommand({
    name: 'world.exposure',
    summary:
      "Says this view's EV and its meter's. A number pins the EV, and LOCAL the strength of local adaptation. `on` meters it, `off` guesses from the lights, and `auto` follows the world.",
    args: { state: optional(stateOrEv), local: optional(number(0, 1)) },
    async run({ state, local }, context) {
      const isEv = typeof state === 'number';
      if (state !== undefined) {
        const exposure: PinnedExposure = {
          ...(isEv && { ev: state }),
          ...(state === 'on' && { ev: null }),
          ...(local !== undefined && { local }),
        };
        await (await sceneView(context)).change({ exposure });
        await switchFeature(context, 'exposure', isEv ? 'on' : state);
      }
      await meterPicture(context);
      return switchFeature(context, 'exposure', undefined, (facts) =>
        describe(facts as ExposureFacts),
      );
    },
  }),

  switchCommand(
    'bloom',
    'bloom',
    ({ strength, radius, levels }) =>
      `scatters ${String(strength)} of the light over ${String(radius)} of the height, in ${String(levels)} levels`,
  ),
];
