import { Check, CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import type { Status } from '../../../shared/protocol/status';
import { counted } from '../../../shared/wording';
import { showPanel } from '../dock-control';
import { run } from '../session';
import { isHeldBack, useSource } from '../source/source-state';
import { useEditor } from '../store';
import { DocumentPrompts } from './document-prompts';
import { LightingState } from './lighting-state';

function BakeState({ progress, creations, problems }: Status): ReactNode {
  if (progress) {
    return (
      <>
        Baking
        <progress aria-label="Bake progress" max={progress.total || 1} value={progress.done} />
        {progress.done.toLocaleString('en-US')} of {counted(progress.total, 'chunk')}
        <button className="link" onClick={() => void run('world.cancel', true)}>
          Cancel
        </button>
      </>
    );
  }
  if (creations.some(({ state }) => state === 'cancelled')) {
    return (
      <>
        Cancelled
        <button className="link" onClick={() => void run('world.bake', true)}>
          Bake again
        </button>
      </>
    );
  }
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;
  return (
    <>
      {errors === 0 && (
        <span>
          <Check size={13} className="good" /> Baked
        </span>
      )}
      {errors > 0 && (
        <button onClick={() => showPanel('problems')}>
          <CircleAlert size={13} className="error" /> {counted(errors, 'error')}
        </button>
      )}
      {warnings > 0 && (
        <button onClick={() => showPanel('problems')}>
          <TriangleAlert size={13} className="warning" /> {counted(warnings, 'warning')}
        </button>
      )}
    </>
  );
}

export function StatusBar(): ReactNode {
  const status = useEditor((state) => state.status);
  const adapter = useEditor((state) => state.adapter);
  const holdsTyping = useSource(isHeldBack);
  const creations = status?.creations ?? [];
  const placements = creations.reduce((sum, creation) => sum + creation.placements, 0);
  const triangles = creations.reduce(
    (sum, creation) => sum + creation.triangles * creation.placements,
    0,
  );
  return (
    <>
      <DocumentPrompts />
      <footer className="status-bar">
        <div role="status">{status ? <BakeState {...status} /> : 'Starting'}</div>
        <LightingState />
        {status?.dirty && (
          <button className="unsaved" title="Save" onClick={() => void run('world.save', true)}>
            <span className="unsaved-mark" /> Unsaved edits
          </button>
        )}
        {holdsTyping && (
          <button
            className="unsaved"
            title="A save leaves it out"
            onClick={() => showPanel('source')}
          >
            <span className="unsaved-mark" /> Typing in Source is not applied
          </button>
        )}
        <span className="spacer" />
        <span>{counted(placements, 'placement')}</span>
        <span>{counted(triangles, 'triangle')}</span>
        {status?.sampler === 'gpu' && <span>Sampled on the GPU</span>}
        <span>{adapter}</span>
      </footer>
    </>
  );
}
