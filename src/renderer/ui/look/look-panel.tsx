/** The world's sky, air and picture settings in one place. */
import type { IDockviewPanelProps } from 'dockview-react';
import { Cloud, Lightbulb, type LucideIcon, Moon, Sun, Sunset } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';

import { type JsonObject, sameJson } from '../../../shared/document/json';
import { Binding } from '../../tools/forms/binding';
import { RENDER_FORM, WORLD_FIELDS } from '../../tools/forms/fields';
import { SKY_SIZE } from '../../tools/forms/initial';
import { presetOps, SKY_PRESETS, type SkyPreset } from '../../tools/look/sky-presets';
import { sizeInView } from '../actions/additions';
import { useIsVisible } from '../controls/panel-parts';
import { edits, useDocument } from '../document';
import { SizeContext } from '../inspector/changes';
import { useViewport } from '../viewport/view-store';
import { toggleRates } from '../views/view-actions';
import { FeatureSection } from './feature-section';
import { toggleFeature, useLiveFeature } from './live-features';
import { TimeOfDay } from './time-of-day';

const ICONS: Readonly<Record<SkyPreset, LucideIcon>> = {
  Noon: Sun,
  Dusk: Sunset,
  Night: Moon,
  Overcast: Cloud,
  Studio: Lightbulb,
};

function Presets({ sky }: { sky: unknown }): ReactNode {
  const choose = (preset: SkyPreset): unknown =>
    edits.edit(`Set the sky to ${preset.toLowerCase()}`, () =>
      presetOps(useDocument.getState().document, preset),
    );
  return (
    <div className="segmented presets" role="group" aria-label="Skies">
      {(Object.entries(ICONS) as [SkyPreset, LucideIcon][]).map(([preset, Icon]) => (
        <button
          key={preset}
          aria-pressed={sameJson(sky, SKY_PRESETS[preset])}
          onClick={() => choose(preset)}
        >
          <Icon size={16} />
          {preset}
        </button>
      ))}
    </div>
  );
}

function Timing(): ReactNode {
  const timing = useViewport((state) => state.view?.timing === true);
  return (
    <label className="timing muted">
      <input
        type="checkbox"
        checked={timing}
        onChange={() => useViewport.getState().viewer?.change({ timing: !timing })}
      />
      Time each on the GPU
    </label>
  );
}

/** The world has no key for these. */
function ViewSwitches(): ReactNode {
  const decals = useLiveFeature('decals');
  const rates = useViewport((state) => state.view?.rates === true);
  return (
    <>
      <h3>In this view alone</h3>
      <label className="timing muted">
        <input
          type="checkbox"
          checked={decals?.enabled === true}
          onChange={() => void toggleFeature('decals')}
        />
        Decals
      </label>
      <label className="timing muted">
        <input type="checkbox" checked={rates} onChange={toggleRates} />
        Lower rates for small views
      </label>
    </>
  );
}

function Look(): ReactNode {
  // No more than this, so that moving a placement draws nothing here.
  const shown = useDocument(
    useShallow(({ document: { sky, fog, render } }) => ({ sky, fog, render })),
  );
  const world = Binding.to({ ...shown, placements: [] }, [[]]);
  const render = world.part<JsonObject | undefined>('render').or({});
  return (
    <div className="inspector look">
      <SizeContext value={sizeInView()}>
        <Presets sky={shown.sky} />
        <TimeOfDay sky={world.part('sky')} />
        <h3>Sky and air</h3>
        <SizeContext value={SKY_SIZE}>
          <FeatureSection field={WORLD_FIELDS.sky} owner={world} />
        </SizeContext>
        <FeatureSection field={WORLD_FIELDS.fog} owner={world} />
        <h3>Picture</h3>
        {RENDER_FORM.map((field) => (
          <FeatureSection key={field.key} field={field} owner={render} />
        ))}
        <ViewSwitches />
        <Timing />
      </SizeContext>
    </div>
  );
}

export function LookPanel({ api }: IDockviewPanelProps): ReactNode {
  return useIsVisible(api) && <Look />;
}
