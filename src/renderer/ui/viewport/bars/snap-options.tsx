import { ArrowDownToLine, ChevronDown, Magnet } from 'lucide-react';
import type { ReactNode } from 'react';

import { formatLength } from '../../../../shared/document/units';
import { gridStepAt } from '../../../tools/snap';
import { selectionSubject } from '../../../tools/transform/selection-subject';
import { useDocument } from '../../document';
import { toolbox, useTools } from '../tool-store';
import { BarButton, Flyout, LengthInput } from './parts';

const ANGLE_STEPS = [1, 5, 10, 15, 22.5, 30, 45, 90];

export function SnapOptions({ hasSurface = false }: { hasSurface?: boolean }): ReactNode {
  const { gridSnap, angleSnap, surfaceSnap, gridStep, angleStep } = useTools(
    (state) => state.settings,
  );
  const units = useDocument((state) => state.units);
  // The overlay follows the view and the selection, and so does this.
  const step = useTools(() => gridStepAt(toolbox.bench, selectionSubject(toolbox.bench)?.pivot));
  return (
    <div className="segments" role="group" aria-label="Snapping">
      <BarButton label="Snap" action="snap" pressed={gridSnap} act={() => toolbox.perform('snap')}>
        <Magnet size={14} /> {formatLength(step, units)}
      </BarButton>
      {hasSurface && (
        <BarButton
          label="Snap to surfaces"
          action="surfaceSnap"
          pressed={surfaceSnap}
          act={() => toolbox.perform('surfaceSnap')}
        >
          <ArrowDownToLine size={14} />
        </BarButton>
      )}
      <Flyout label="Snap steps" face={<ChevronDown size={13} />}>
        <LengthInput
          label="Grid step"
          metres={step}
          set={(metres) => toolbox.adjust({ gridStep: metres })}
        />
        <label>
          It follows the zoom
          <input
            type="checkbox"
            checked={gridStep === undefined}
            onChange={({ target }) =>
              toolbox.adjust({ gridStep: target.checked ? undefined : step })
            }
          />
        </label>
        <label>
          Angle step
          <select
            value={angleSnap ? angleStep : 0}
            onChange={({ target }) => {
              const degrees = Number(target.value);
              toolbox.adjust({ angleSnap: degrees > 0, angleStep: degrees || angleStep });
            }}
          >
            <option value={0}>None</option>
            {ANGLE_STEPS.map((degrees) => (
              <option key={degrees} value={degrees}>
                {degrees}°
              </option>
            ))}
          </select>
        </label>
      </Flyout>
    </div>
  );
}
