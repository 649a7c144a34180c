import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { Binding } from '../../tools/forms/binding';
import { materialPresets } from '../../tools/look/material-presets';
import { openMenu } from '../controls/context-menu';
import { change } from '../inspector/changes';
import { whiteNits } from './live-features';

/** A choice takes the place of all of the material's keys. */
export function MaterialPresets({ binding }: { binding: Binding<JsonObject> }): ReactNode {
  const offer = (button: Element): void => {
    const entries = Object.entries(materialPresets(whiteNits())).map(([label, material]) => ({
      label,
      choose: () =>
        change({ label: `Material to ${label.toLowerCase()}`, binding }, () => material),
    }));
    openMenu('Materials', entries, button);
  };
  return (
    <div className="field">
      <span className="label">Start from</span>
      <button
        className="button chooser"
        aria-label="Start from a material"
        aria-haspopup="menu"
        onClick={({ currentTarget }) => offer(currentTarget)}
      >
        Gold, glass, brick… <ChevronDown size={13} />
      </button>
    </div>
  );
}
