/** The last frame's passes, with their work and time, and a way to see what each one wrote. */
import type { IDockviewPanelProps } from 'dockview-react';
import { type ReactNode, useEffect, useState } from 'react';

import {
  cpuMsOf,
  type FrameReading,
  gpuMsOf,
  nodeOf,
  type PassReading,
  sumCounters,
} from '../../../shared/protocol/measures';
import { CULL_MODES, type CullMode, type ViewState } from '../../../shared/protocol/messages';
import type { Viewer } from '../../frame/viewer';
import { useViewport } from '../viewport/view-store';

const REFRESH_MS = 250;

const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

interface Shown {
  readonly reading: FrameReading;
  /** Of the last frame that drew the shadow map, if this one did not. */
  readonly kept: readonly PassReading[];
}

function shadowOf({ passes }: FrameReading): PassReading[] {
  return passes.filter((pass) => nodeOf(pass) === 'shadow');
}

/** Frames come faster than figures can be read. */
function useReading(api: IDockviewPanelProps['api']): Shown | undefined {
  const [shown, setShown] = useState<Shown>();
  useEffect(() => {
    let shadow: readonly PassReading[] = [];
    const unsubscribe = useViewport.subscribe(({ reading }) => {
      if (reading?.drewShadow && shadowOf(reading).length > 0) shadow = shadowOf(reading);
    });
    const timer = setInterval(() => {
      const { reading } = useViewport.getState();
      if (!reading || !api.isVisible) return;
      setShown((last) =>
        last?.reading === reading
          ? last
          : { reading, kept: shadowOf(reading).length > 0 ? [] : shadow },
      );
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

function PassRow({
  pass,
  totalMs,
  isKept,
  viewer,
}: {
  pass: PassReading;
  totalMs: number | undefined;
  isKept: boolean;
  viewer: Viewer;
}): ReactNode {
  const { label, counters, textures, span } = pass;
  const shown = useViewport((state) => state.view!.shownTexture);
  const isShown = (texture: string): boolean => shown?.pass === label && shown.texture === texture;
  const toggled = (texture: string): ViewState['shownTexture'] =>
    isShown(texture) ? null : { pass: label, texture };
  const ms = span && span[1] - span[0];
  return (
    <tr
      className={isKept ? 'muted' : undefined}
      title={isKept ? 'Kept from an earlier frame' : undefined}
    >
      <th scope="row">{label}</th>
      <td className="time">
        {ms !== undefined && (
          <>
            {ms.toFixed(2)} <meter aria-hidden value={isKept ? 0 : ms} max={totalMs} />
          </>
        )}
      </td>
      <td className="textures">
        {textures
          .filter((texture) => texture !== 'picture' && texture !== 'shown')
          .map((texture) => (
            <button
              key={texture}
              aria-pressed={isShown(texture)}
              aria-label={`Show ${texture} after ${label}`}
              onClick={() => viewer.change({ shownTexture: toggled(texture) })}
            >
              {texture}
            </button>
          ))}
      </td>
      <td className="muted">
        {Object.entries(counters)
          .filter(([, count]) => count > 0)
          .map(([name, count]) => `${name} ${compact.format(count)}`)
          .join(' · ')}
      </td>
    </tr>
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
          <tbody>
            {[
              ...kept,
              ...shadowOf(reading),
              ...reading.passes.filter((pass) => nodeOf(pass) !== 'shadow'),
            ].map((pass, i) => (
              <PassRow
                key={i}
                pass={pass}
                totalMs={gpuMsOf(reading)}
                isKept={i < kept.length}
                viewer={viewer}
              />
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
