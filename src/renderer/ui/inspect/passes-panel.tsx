/** The last frame's passes, with their work and time, and a way to see what each one wrote. */
import type { IDockviewPanelProps } from 'dockview-react';
import { type ReactNode, useEffect, useState } from 'react';

import type { FeatureName } from '../../../shared/protocol/features';
import {
  cpuMsOf,
  type FrameReading,
  gpuMsOf,
  sumCounters,
} from '../../../shared/protocol/measures';
import { CULL_MODES, type CullMode } from '../../../shared/protocol/messages';
import type { Viewer } from '../../frame/viewer';
import { type GroupName, groupOf, groupsOf, type PassGroup } from '../../tools/look/pass-groups';
import { compact } from '../controls/panel-parts';
import { liveFeature, REFRESH_MS } from '../look/live-features';
import { useViewport } from '../viewport/view-store';
import { GroupRows } from './pass-rows';

/** The features that draw only when what they show has changed. */
const KEPT: readonly FeatureName[] = ['sky', 'shadows'];

interface Shown {
  readonly reading: FrameReading;
  /** Of the last frames that drew what this one used again, such as a shadow map. */
  readonly kept: readonly PassGroup[];
}

function useReading(api: IDockviewPanelProps['api']): Shown | undefined {
  const [shown, setShown] = useState<Shown>();
  useEffect(() => {
    const latest = new Map<GroupName, PassGroup>();
    const unsubscribe = useViewport.subscribe(({ reading }, before) => {
      if (!reading || reading === before.reading) return;
      for (const group of groupsOf(reading.passes)) latest.set(group.name, group);
    });
    const timer = setInterval(() => {
      const { reading } = useViewport.getState();
      if (!reading || !api.isVisible) return;
      const isKept = (name: FeatureName): boolean =>
        liveFeature(name)?.reason === null &&
        !reading.passes.some((pass) => groupOf(pass) === name);
      const kept = KEPT.filter(isKept).flatMap((name) => latest.get(name) ?? []);
      setShown((last) => (last?.reading === reading ? last : { reading, kept }));
    }, REFRESH_MS);
    return () => {
      unsubscribe();
      clearInterval(timer);
    };
  }, [api]);
  return shown;
}

function Levers({ viewer, reading }: { viewer: Viewer; reading: FrameReading }): ReactNode {
  const cull = useViewport((state) => state.view!.cull);
  const timing = useViewport((state) => state.view!.timing);
  const cadence = useViewport((state) => state.view!.cadence);
  const gpuMs = gpuMsOf(reading);
  const memory = Object.values(reading.bytes).reduce((sum, bytes) => sum + bytes);
  return (
    <header>
      <label>
        Cull
        <select
          value={cull}
          onChange={({ target }) => viewer.change({ cull: target.value as CullMode })}
        >
          {CULL_MODES.map((mode) => (
            <option key={mode}>{mode}</option>
          ))}
        </select>
      </label>
      <label>
        <input
          type="checkbox"
          checked={timing}
          onChange={() => viewer.change({ timing: !timing })}
        />{' '}
        Time each pass
      </label>
      <label>
        <input
          type="checkbox"
          checked={!cadence}
          onChange={() => viewer.change({ cadence: !cadence })}
        />{' '}
        Draw without pause
      </label>
      <span>
        {compact.format(sumCounters(reading.passes)['triangles.drawn'] ?? 0)} triangles · CPU{' '}
        {cpuMsOf(reading).toFixed(2)} ms
        {gpuMs !== undefined && ` · GPU ${gpuMs.toFixed(2)} ms`} · {Math.round(memory / 2 ** 20)} MB
      </span>
    </header>
  );
}

export function PassesPanel({ api }: IDockviewPanelProps): ReactNode {
  const viewer = useViewport((state) => state.viewer);
  const shown = useReading(api);
  if (!viewer || !shown) return null;
  const { reading, kept } = shown;
  return (
    <div className="inspect passes">
      <Levers viewer={viewer} reading={reading} />
      <div className="sheet">
        <table aria-label="Passes">
          <thead>
            <tr>
              <th>Pass</th>
              <th>ms</th>
              <th>Show</th>
              <th>Work</th>
            </tr>
          </thead>
          {[...kept, ...groupsOf(reading.passes)].map((group, i) => (
            <GroupRows
              key={group.name}
              group={group}
              totalMs={gpuMsOf(reading)}
              isKept={i < kept.length}
              viewer={viewer}
            />
          ))}
        </table>
      </div>
    </div>
  );
}
