/** Where the user is, what hides part of the world, what is selected and what the pointer does. */
import { ChevronRight, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import { formatSize, formatVolume } from '../../../../shared/document/measures';
import { placementsIn } from '../../../../shared/document/written';
import type { Measurement } from '../../../../shared/protocol/queries';
import { shownCopy } from '../../../tools/scene/entered';
import { connection } from '../../connection';
import { enteredCreation, useDocument } from '../../document';
import { run } from '../../session';
import { useEditor } from '../../store';
import { toolbox, useTools } from '../tool-store';
import { useViewport } from '../view-store';
import { BarButton } from './parts';

/** In milliseconds: the selection is measured once it has rested this long. */
const REST = 120;

export function Breadcrumb(): ReactNode {
  const creation = useDocument(enteredCreation);
  const placements = useDocument(({ document }) => creation && placementsIn(document));
  if (creation === undefined) return null;
  const copies = (placements || []).filter((entry) => entry.creation === creation).length;
  return (
    <nav className="segments breadcrumb" aria-label="Sculpting">
      <BarButton
        label="Leave the creation"
        action="enterOrLeave"
        act={() => toolbox.perform('enterOrLeave')}
      >
        World
      </BarButton>
      <ChevronRight size={13} />
      <strong aria-current="location">{creation}</strong>
      {copies > 1 && (
        <span className="badge" title={`Every edit shows in all ${copies} linked copies`}>
          ×{copies}
        </span>
      )}
    </nav>
  );
}

export function ViewLimits(): ReactNode {
  const isCut = useViewport((state) => !!state.view?.section);
  const isIsolated = useViewport((state) => (state.view?.isolated.length ?? 0) > 0);
  if (!isCut && !isIsolated) return null;
  const endSection = (): void => {
    toolbox.bench.show({ section: null });
    if (useTools.getState().settings.tool === 'section') toolbox.adjust({ tool: 'move' });
  };
  return (
    <div className="segments">
      {isCut && (
        <BarButton label="End the section" act={endSection}>
          Section <X size={13} />
        </BarButton>
      )}
      {isIsolated && (
        <BarButton label="End the isolation" act={() => run('world.isolate off', true)}>
          Isolated <X size={13} />
        </BarButton>
      )}
    </div>
  );
}

/** With nothing selected, the entered creation is measured. */
async function measureSelection(): Promise<Measurement | undefined> {
  const work = useDocument.getState();
  const { selection, entered } = work;
  const [node] = selection.nodes;
  const isEmpty = !node && selection.placements.length === 0;
  if (isEmpty && entered === undefined) return undefined;
  const subject = isEmpty ? { placements: [entered!], nodes: [] } : selection;
  const { host } = await connection;
  return host.measure(subject, node && shownCopy(work, node.creation)?.id).catch(() => undefined);
}

export function SizeReadout(): ReactNode {
  const work = useDocument();
  const isBaking = useEditor((state) => state.status?.progress !== undefined);
  const meshes = useViewport((state) => state.meshes);
  const [measured, setMeasured] = useState<Measurement>();
  useEffect(() => {
    let isCurrent = true;
    const ask = (): void =>
      void measureSelection().then((answer) => isCurrent && setMeasured(answer));
    const timer = setTimeout(ask, REST);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [work, isBaking, meshes]);
  if (!measured?.size) return null;
  return (
    <output className="size-readout" aria-label="Size">
      {formatSize(measured.size, work.units)}
      {measured.volume !== null && ` · ${formatVolume(measured.volume, work.units)}`}
    </output>
  );
}

export function HintLine(): ReactNode {
  const hint = useTools((state) => state.overlay.hint);
  return (
    <p id="tool-hint" className="tool-hint" title={hint}>
      {hint}
    </p>
  );
}
