/** Gives the shading the paints that are in view. They have no pass of their own. */
import { linearColor, tinted } from '../../../shared/document/color';
import type { Paint } from '../../../shared/document/look/paint';
import { NO_ID } from '../../../shared/document/schema';
import { LIMITS } from '../../../shared/limits';
import type { Feature, Situation } from '../feature';
import { fromEye, placingOf, reachingView } from '../scene/volume';

function shownOf({ content }: Situation): Paint[] {
  return (content.look.scene.paints ?? []).filter(({ hidden, opacity }) => !hidden && opacity > 0);
}

/** The shaders' `Paint` for each. */
function valuesInView(situation: Situation): object[] {
  const { content, state } = situation;
  const placed = shownOf(situation).flatMap((paint) => {
    const outer = content.look.riders.frameOf(paint, state);
    return outer ? { ...placingOf(paint, outer), paint } : [];
  });
  return reachingView(placed, state).map((each) => {
    const {
      color,
      opacity,
      emission,
      softness,
      roughness = -1,
      metallic = -1,
      shape,
      covers,
      parent,
    } = each.paint;
    return {
      toOwn: fromEye(each, state.pose.position),
      color: linearColor(color),
      opacity,
      emission: tinted(color, emission),
      softness,
      roughness,
      metallic,
      isBox: Number(shape === 'box'),
      only: covers === 'parent' ? (parent ?? NO_ID) : NO_ID,
    };
  });
}

export const paints: Feature = {
  name: 'paints',
  gives: ['paints'],
  idle: (situation) => (shownOf(situation).length > 0 ? undefined : 'the world has none'),
  start: ({ kit }) => ({
    sample: ({ graph, now }) => ({
      paints: kit.list(graph, 'Paint', LIMITS.paints, () => valuesInView(now())),
    }),
    details: (situation) => ({
      paints: shownOf(situation).length,
      drawn: valuesInView(situation).length,
    }),
  }),
};
