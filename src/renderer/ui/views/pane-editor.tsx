/** Edits the WGSL of one shader pane. */
import { CircleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import type { ShaderFault } from '../../../shared/protocol/shaders';
import { ShaderModels } from '../inspect/shader-models';
import { useShaderSource } from '../inspect/shader-source';
import { keysLabel } from '../shortcuts';
import { keptText, usePaneStanding } from './shader-pane-form';
import { editPane } from './view-actions';

/** By the world's path, since each world has files of its own. */
const shelves = new Map<string, ShaderModels>();

function shelfOf(world: string): ShaderModels {
  if (!shelves.has(world)) shelves.set(world, new ShaderModels('paneText', 'savePane'));
  return shelves.get(world)!;
}

/** Nothing if it has no place in the file, as when the file cannot be read. */
function faultIn(file: string, text = ''): ShaderFault | undefined {
  const place = text.startsWith(file) ? /^:(\d+):(\d+): (.*)/s.exec(text.slice(file.length)) : null;
  return place
    ? { file, line: Number(place[1]), column: Number(place[2]), message: place[3] }
    : undefined;
}

interface Props {
  /** Its path. */
  readonly world: string;
  readonly name: string;
  readonly file: string;
  readonly names: readonly string[];
}

export default function PaneEditor({ world, name, file, names }: Props): ReactNode {
  const standing = usePaneStanding(file);
  const fault = standing?.fault;
  // A new standing may be of a file that another program has saved.
  const faults = useMemo(() => [faultIn(file, standing?.fault) ?? []].flat(), [file, standing]);
  const { holder, isUnsaved, save, discard, goTo, saveOnKeys } = useShaderSource(
    shelfOf(world),
    file,
    faults,
    'Pane source',
  );
  return (
    <div className="inspect shaders" onKeyDownCapture={saveOnKeys}>
      <header>
        <select
          aria-label="Edited pane"
          value={name}
          onChange={({ target }) => editPane(target.value)}
        >
          {names.map((each) => (
            <option key={each} value={each}>
              {each}
            </option>
          ))}
        </select>
        <span className="muted">{file}</span>
        <div className="actions">
          <button disabled={!isUnsaved} title={keysLabel('CmdOrCtrl+S')} onClick={save}>
            Save pane
          </button>
          <button
            disabled={!isUnsaved}
            title="Goes back to the text in the file"
            onClick={() => void discard()}
          >
            Revert
          </button>
        </div>
      </header>
      <div className="source" ref={holder} />
      {fault && (
        <button className="fault" onClick={() => faults[0] && goTo(faults[0])}>
          <CircleAlert size={14} />
          <span>
            {fault} <span className="muted">{keptText(standing)}</span>
          </span>
        </button>
      )}
    </div>
  );
}
