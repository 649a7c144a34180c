import { Box, CircleAlert, LoaderCircle, TriangleAlert, Video } from 'lucide-react';
import type { ReactNode } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import type { CreationStatus } from '../../../shared/protocol/status';
import { counted } from '../../../shared/wording';
import { run } from '../session';
import { useEditor } from '../store';

const compact = new Intl.NumberFormat('en-US', {
  notation: 'compact',
  maximumSignificantDigits: 3,
});

function StateIcon({ state, warned }: CreationStatus): ReactNode {
  if (state === 'baking')
    return <LoaderCircle size={14} className="spinning" aria-label="baking" />;
  if (state !== 'baked') return <CircleAlert size={14} className="error" aria-label={state} />;
  return warned ? (
    <TriangleAlert size={14} className="warning" aria-label="has warnings" />
  ) : (
    <Box size={14} />
  );
}

function CreationRow(creation: CreationStatus): ReactNode {
  const { name, cell, placements, triangles } = creation;
  const title = `${counted(triangles, 'triangle')} at a cell of ${cell} m, ${counted(placements, 'placement')}. Click to frame it.`;
  return (
    <button
      className="row"
      title={title}
      onClick={() => void run(`view.camera frame ${asArgument(name)}`, true)}
    >
      <StateIcon {...creation} />
      <span className="name">{name}</span>
      {placements > 1 && <span className="badge">×{compact.format(placements)}</span>}
      <span className="figure">{compact.format(triangles)}</span>
    </button>
  );
}

export function WorldPanel(): ReactNode {
  const status = useEditor((state) => state.status);
  if (!status) return null;
  return (
    <div className="list">
      {status.cameras.length > 0 && <h3>Cameras</h3>}
      {status.cameras.map((name) => (
        <button
          key={name}
          className="row"
          title="Look from here"
          onClick={() => void run(`view.camera use ${asArgument(name)}`, true)}
        >
          <Video size={14} />
          <span className="name">{name}</span>
        </button>
      ))}
      <h3>
        Creations <span>Triangles</span>
      </h3>
      {status.creations.map((creation) => (
        <CreationRow key={creation.name} {...creation} />
      ))}
      {status.creations.length === 0 && <p className="empty">Nothing is placed in this world.</p>}
    </div>
  );
}
