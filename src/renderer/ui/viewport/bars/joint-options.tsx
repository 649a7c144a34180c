/** How the sculpting tools' next nodes meet the solid: an effect in place of the blend, and the seam. */
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';

import { keysInUse } from '../../../../shared/field/joint';
import { EDGES } from '../../../../shared/field/seams';
import { capitalized } from '../../../../shared/wording';
import { effectName, writtenBlend } from '../../../tools/sculpt/joint-keys';
import { type Effect, EFFECTS, type Settings } from '../../../tools/settings';
import { toolbox } from '../tool-store';
import { BarButton, Flyout, ShareSlider } from './parts';

const SLIDERS = { blendWidth: 'Width', blendDepth: 'Depth', blendMix: 'Mix' } as const;

/** For a seam that was chosen while it had no width to show in. */
const FIRST_SOFTNESS = 0.4;

/** More are typed in the inspector. */
const MOST_STEPS = 12;

export function JointOptions(settings: Settings): ReactNode {
  const { tool, edge, edgeSteps } = settings;
  const blend = tool === 'brush' && settings.blend === 'intersect' ? 'subtract' : settings.blend;
  const softness = tool === 'brush' ? 'brushSoftness' : 'shapeSoftness';
  const effects = (Object.keys(EFFECTS) as Effect[]).filter((each) => effectName(each, blend));
  const written = writtenBlend(settings, blend);
  const keys = keysInUse(written, edge);
  const chosen = [
    effectName(settings.effect, blend),
    keys.includes('edge') && edge !== 'round' && capitalized(edge),
  ];
  if (blend === 'paint') return null;
  return (
    <>
      {keys.includes('smooth') && (
        <ShareSlider
          label="Softness"
          value={settings[softness]}
          set={(share) => toolbox.adjust({ [softness]: share })}
        />
      )}
      <Flyout
        label="Effect and edge"
        face={
          <>
            <SlidersHorizontal size={14} /> {chosen.filter(Boolean).join(', ')}
          </>
        }
      >
        {effects.length > 0 && (
          <div className="segments" role="group" aria-label="Effect">
            {[undefined, ...effects].map((effect) => {
              const name = effectName(effect, blend) ?? 'Solid';
              return (
                <BarButton
                  key={name}
                  label={name}
                  pressed={written === (effect ?? blend)}
                  act={() => toolbox.adjust({ effect })}
                >
                  {name}
                </BarButton>
              );
            })}
          </div>
        )}
        {(Object.keys(SLIDERS) as (keyof typeof SLIDERS)[])
          .filter((key) => keys.includes(key))
          .map((key) => (
            <ShareSlider
              key={key}
              label={SLIDERS[key]}
              least={0.05}
              value={settings[key]}
              set={(share) => toolbox.adjust({ [key]: share })}
            />
          ))}
        {keys.includes('edge') && (
          <div className="segments" role="group" aria-label="Edge">
            {EDGES.map(({ name }) => (
              <BarButton
                key={name}
                label={`${capitalized(name)} edge`}
                pressed={name === edge}
                act={() =>
                  toolbox.adjust({ edge: name, [softness]: settings[softness] || FIRST_SOFTNESS })
                }
              >
                {capitalized(name)}
              </BarButton>
            ))}
          </div>
        )}
        {keys.includes('edgeSteps') && (
          <label>
            Steps: {edgeSteps}
            <input
              type="range"
              aria-label="Steps"
              min={1}
              max={MOST_STEPS}
              value={edgeSteps}
              onChange={({ target }) => toolbox.adjust({ edgeSteps: target.valueAsNumber })}
            />
          </label>
        )}
      </Flyout>
    </>
  );
}
