import type { FeatureFacts, FeatureName } from '../../../shared/protocol/features';
import { oneOf, optional } from '../arguments';
import { type Answer, type Command, type Context, defineCommand } from '../command';
import { sceneView } from '../scene';

export const SWITCH_STATES = ['on', 'off', 'auto'] as const;

/** Sets the view's switch if a state is given, and says how the feature stands. */
export async function switchFeature(
  context: Context,
  name: FeatureName,
  state: (typeof SWITCH_STATES)[number] | undefined,
  describe?: (details: FeatureFacts['details']) => string,
): Promise<Answer> {
  const view = await sceneView(context);
  let { switches } = await view.state();
  if (state) {
    const others = Object.fromEntries(Object.entries(switches).filter(([key]) => key !== name));
    switches = state === 'auto' ? others : { ...others, [name]: state === 'on' };
    await view.change({ switches });
  }
  const { enabled, reason, bytes, details } = await view.featureFacts(name);
  const source = name in switches ? ' in this view' : '';
  const rest = !enabled ? '' : reason ? `bypassed, because ${reason}` : describe?.(details);
  return {
    text: `${name}: ${enabled ? 'on' : 'off'}${source}${rest ? `; ${rest}` : ''}`,
    data: { enabled, overridden: name in switches, running: !reason, reason, bytes, ...details },
  };
}

/** @param what Finishes "Switches …". */
export function switchCommand(
  name: FeatureName,
  what: string,
  describe?: (details: FeatureFacts['details']) => string,
): Command {
  return defineCommand({
    name: `world.${name}`,
    summary: `Switches ${what} in this view. \`auto\` follows the world again. With no argument, says how it stands.`,
    args: { state: optional(oneOf(SWITCH_STATES)) },
    run: ({ state }, context) => switchFeature(context, name, state, describe),
  });
}
