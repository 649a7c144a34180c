/** A row for one feature with its totals, which opens to a row for each of its passes. */
import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { nodeOf, type PassReading, sumCounters } from '../../../shared/protocol/measures';
import { FEATURE_LABELS } from '../../../shared/protocol/picture-menus';
import type { ViewState } from '../../../shared/protocol/messages';
import { capitalized } from '../../../shared/wording';
import type { Viewer } from '../../frame/viewer';
import { msOf, type PassGroup } from '../../tools/look/pass-groups';
import { compact } from '../controls/panel-parts';
import { useViewport } from '../viewport/view-store';

const TITLES: Readonly<Partial<Record<string, string>>> = {
  ...FEATURE_LABELS,
  geometry: 'Geometry',
  display: 'Display',
};

interface Context {
  /** Of the whole frame. */
  readonly totalMs: number | undefined;
  /** Whether it is of an earlier frame, and so no part of this one's time. */
  readonly isKept: boolean;
  readonly viewer: Viewer;
}

function Time({ ms, totalMs, isKept }: Context & { ms: number | undefined }): ReactNode {
  return (
    <td className="time">
      {ms !== undefined && (
        <>
          {ms.toFixed(2)} <meter aria-hidden value={isKept ? 0 : ms} max={totalMs} />
        </>
      )}
    </td>
  );
}

function Work({ passes }: { passes: readonly PassReading[] }): ReactNode {
  return (
    <td className="muted">
      {Object.entries(sumCounters(passes))
        .filter(([, count]) => count > 0)
        .map(([name, count]) => `${name} ${compact.format(count)}`)
        .join(' · ')}
    </td>
  );
}

function PassRow({ pass, ...context }: Context & { pass: PassReading }): ReactNode {
  const { label, textures } = pass;
  // Only the first seat's own frame can show a texture.
  const isOwn = !nodeOf(pass).includes(':') && nodeOf(pass) !== 'views';
  const shown = useViewport((state) => state.view!.shownTexture);
  const isShown = (texture: string): boolean => shown?.pass === label && shown.texture === texture;
  const toggled = (texture: string): ViewState['shownTexture'] =>
    isShown(texture) ? null : { pass: label, texture };
  return (
    <tr>
      <th scope="row">{label}</th>
      <Time ms={msOf(pass)} {...context} />
      <td className="textures">
        {textures
          .filter((texture) => isOwn && texture !== 'picture' && texture !== 'shown')
          .map((texture) => (
            <button
              key={texture}
              aria-pressed={isShown(texture)}
              aria-label={`Show ${texture} after ${label}`}
              onClick={() => context.viewer.change({ shownTexture: toggled(texture) })}
            >
              {texture}
            </button>
          ))}
      </td>
      <Work passes={[pass]} />
    </tr>
  );
}

export function GroupRows({ group, ...context }: Context & { group: PassGroup }): ReactNode {
  const { name, passes, ms } = group;
  const [isOpen, setOpen] = useState(false);
  return (
    <tbody
      className={context.isKept ? 'muted' : undefined}
      title={context.isKept ? 'Kept from an earlier frame' : undefined}
    >
      <tr className="pass-group">
        <th scope="rowgroup">
          <button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
            {TITLES[name] ?? capitalized(name.replaceAll(':', ': ').replaceAll('>', ' › '))}{' '}
            <span className="badge">{passes.length}</span>
          </button>
        </th>
        <Time ms={ms} {...context} />
        <td />
        <Work passes={isOpen ? [] : passes} />
      </tr>
      {isOpen && passes.map((pass, i) => <PassRow key={i} pass={pass} {...context} />)}
    </tbody>
  );
}
