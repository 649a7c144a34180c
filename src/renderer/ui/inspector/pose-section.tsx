import type { ReactNode } from 'react';

import { formatNumber } from '../../../shared/document/units';
import { Binding } from '../../tools/forms/binding';
import { FORMS } from '../../tools/forms/fields';
import { posersOf, posing } from '../../tools/motion/pose-subject';
import { useTimeline } from '../timeline/timeline-store';
import { toolbox } from '../viewport/tool-store';
import { useViewport } from '../viewport/view-store';
import { Form } from './form';

const POSE_FIELDS = FORMS.empty.filter(({ key }) =>
  ['position', 'rotation', 'scale'].includes(key),
);

function Pose(): ReactNode {
  useViewport((state) => state.view?.preview);
  const posers = posersOf(toolbox.bench);
  if (posers.length === 0) return null;
  const binding = Binding.over(
    posers.map(({ entry }) => entry),
    (document, change) =>
      posing(
        document,
        posers.map((poser) => [poser, change(poser.entry)]),
      ),
  );
  return (
    <fieldset className="pose">
      <h3>Pose at {formatNumber(posers[0].playhead)} s</h3>
      <Form fields={POSE_FIELDS} binding={binding} prefix="Pose " />
    </fieldset>
  );
}

/** The numbers of the key that the gizmo would write. */
export function PoseSection(): ReactNode {
  return !useTimeline((state) => state.isPlaying) && <Pose />;
}
