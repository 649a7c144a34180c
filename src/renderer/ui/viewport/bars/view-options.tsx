import { Box, Grid3x3, Radar, Scan, Settings2, Square } from 'lucide-react';
import type { ReactNode } from 'react';

import { SAMPLERS } from '../../../../shared/protocol/sampler';
import type { Settings } from '../../../tools/settings';
import { run } from '../../session';
import { useEditor } from '../../store';
import { titleOf } from '../tool-keys';
import { toolbox, useTools } from '../tool-store';
import { useViewport } from '../view-store';
import { BarButton, Flyout } from './parts';

const SCROLLING: Readonly<Record<Settings['scrolling'], string>> = {
  auto: 'By the device',
  zoom: 'Zooms',
  orbit: 'Orbits',
};

function MoreOptions(): ReactNode {
  const sampler = useEditor((state) => state.status?.sampler);
  const { ghosts, lightIcons, figure, scrolling } = useTools((state) => state.settings);
  return (
    <>
      <label>
        {titleOf('ghosts')}
        <input
          type="checkbox"
          checked={ghosts}
          onChange={() => toolbox.adjust({ ghosts: !ghosts })}
        />
      </label>
      <label>
        {titleOf('lightIcons')}
        <input
          type="checkbox"
          checked={lightIcons}
          onChange={() => toolbox.perform('lightIcons')}
        />
      </label>
      <label>
        {titleOf('figure')}
        <input type="checkbox" checked={!!figure} onChange={() => toolbox.perform('figure')} />
      </label>
      <label>
        Scrolling
        <select
          value={scrolling}
          onChange={({ target }) =>
            toolbox.adjust({ scrolling: target.value as Settings['scrolling'] })
          }
        >
          {Object.entries(SCROLLING).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label title="What samples the field for a bake. The GPU pays only for costly shapes.">
        Sampler
        <select
          value={sampler}
          onChange={({ target }) => void run(`world.sampler ${target.value}`, true)}
        >
          {SAMPLERS.map((name) => (
            <option key={name} value={name}>
              {name.toUpperCase()}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

export function ViewOptions(): ReactNode {
  const grid = useEditor((state) => state.grid);
  const isSliced = useViewport(({ view }) => !!view?.section && view.slice !== 'off');
  const isOrtho = useViewport((state) => state.view?.pose.ortho === true);
  return (
    <div className="segments view-options" role="group" aria-label="View">
      <BarButton label="Frame the selection" action="frame" act={() => toolbox.perform('frame')}>
        <Scan size={15} />
      </BarButton>
      <BarButton
        label="Orthographic"
        action="projection"
        pressed={isOrtho}
        act={() => toolbox.perform('projection')}
      >
        {isOrtho ? <Square size={15} /> : <Box size={15} />}
      </BarButton>
      <BarButton label="Grid" pressed={grid} act={() => run('view.grid', true)}>
        <Grid3x3 size={15} />
      </BarButton>
      <BarButton
        label="Field slice"
        pressed={isSliced}
        act={() => run(isSliced ? 'world.slice off' : 'world.slice', true)}
      >
        <Radar size={15} />
      </BarButton>
      <Flyout label="View options" face={<Settings2 size={15} />}>
        <MoreOptions />
      </Flyout>
    </div>
  );
}
