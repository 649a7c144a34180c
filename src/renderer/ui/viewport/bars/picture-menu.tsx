/** The viewport's menu of how the picture is drawn, and the signs that it is not the world's own. */
import { Eye, Video, X } from 'lucide-react';
import { type ReactNode, useId } from 'react';

import type { FeatureName } from '../../../../shared/protocol/features';
import {
  DEBUG_VIEW_LABELS,
  FEATURE_LABELS,
  PICTURE_MENU,
} from '../../../../shared/protocol/picture-menus';
import { MenuList } from '../../controls/menu-list';
import { followWorld } from '../../look/live-features';
import { run } from '../../session';
import { lookThrough } from '../../views/view-actions';
import { canvas } from '../canvas';
import { useViewport } from '../view-store';
import { BarButton } from './parts';

const LABEL = 'Views and quality';

export function PictureMenu(): ReactNode {
  const id = useId();
  const close = (): void => {
    document.getElementById(id)!.hidePopover();
    canvas.focus();
  };
  return (
    <div className="picture-menu">
      <button aria-label={LABEL} title={LABEL} aria-haspopup="menu" popoverTarget={id}>
        <Eye size={15} />
      </button>
      <MenuList id={id} label={LABEL} entries={PICTURE_MENU} close={close} />
    </div>
  );
}

function Sign(props: { label: string; end: () => unknown; children: ReactNode }): ReactNode {
  return (
    <BarButton label={props.label} act={props.end}>
      {props.children} <X size={13} />
    </BarButton>
  );
}

export function PictureSigns(): ReactNode {
  const debugView = useViewport(({ view }) => view?.overlay ?? view?.debugView ?? 'off');
  const switches = useViewport((state) => state.view?.switches);
  const scale = useViewport((state) => state.view?.renderScale ?? 'auto');
  const override = useViewport((state) => state.view?.override ?? null);
  return (
    <div className="segments picture-signs" role="group" aria-label="Overrides of this view">
      {override !== null && (
        <Sign label="Stop looking through the camera" end={() => lookThrough(null)}>
          <Video size={14} /> Through {override}
        </Sign>
      )}
      {debugView !== 'off' && (
        <Sign label="Show the lit picture" end={() => run('world.debug-view off', true)}>
          {DEBUG_VIEW_LABELS[debugView]} view
        </Sign>
      )}
      {scale !== 'auto' && (
        <Sign
          label="Follow the world's render scale"
          end={() => run('world.render-scale auto', true)}
        >
          Scale {Math.round(100 * scale)}%
        </Sign>
      )}
      {(Object.entries(switches ?? {}) as [FeatureName, boolean][]).map(([name, isOn]) => (
        <Sign
          key={name}
          label={`Follow the world's ${FEATURE_LABELS[name].toLowerCase()}`}
          end={() => followWorld(name)}
        >
          {FEATURE_LABELS[name]} {isOn ? 'on' : 'off'}
        </Sign>
      ))}
    </div>
  );
}
