/** Edits the WGSL of the world's shader panes. */
import { CircleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';

import type { JsonObject } from '../../../shared/document/json';
import type { ShaderStanding } from '../../../shared/protocol/materials';
import type { ShaderFault } from '../../../shared/protocol/shaders';
import { useDocument } from '../document';
import { ShaderModels } from '../inspect/shader-models';
import { useShaderSource } from '../inspect/shader-source';
import { Action } from '../inspector/action';
import { keysLabel } from '../shortcuts';
import { useEditor } from '../store';
import { addView } from './additions';
import { usePaneStanding } from './shader-pane-form';
import { editPane, useEditedPane } from './view-actions';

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
  readonly models: ShaderModels;
  readonly name: string;
  readonly file: string;
  readonly names: readonly string[];
}

function PaneEditor({ models, name, file, names }: Props): ReactNode {
  const standing = usePaneStanding(file);
  const fault = standing?.fault;
  // A new standing may be of a file that another program has saved.
  const faults = useMemo(() => [faultIn(file, standing?.fault) ?? []].flat(), [file, standing]);
  const { holder, isUnsaved, save, discard, goTo, saveOnKeys } = useShaderSource(
    models,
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

export function keptText({ sliders }: ShaderStanding): string {
  return sliders
    ? 'The pane keeps its last good picture.'
    : 'The pane is blank until this is mended.';
}

export function PanePanel(): ReactNode {
  const panes = useDocument((state) => state.document.shaderPanes) as
    Record<string, JsonObject> | undefined;
  const world = useEditor((state) => state.status?.path ?? '');
  const wanted = useEditedPane((state) => state.name);
  const names = Object.keys(panes ?? {}).filter((name) => panes![name].file);
  const name = names.find((each) => each === wanted) ?? names.at(0);
  if (name !== undefined)
    return (
      <PaneEditor
        models={shelfOf(world)}
        name={name}
        file={panes![name].file as string}
        names={names}
      />
    );
  return (
    <div className="inspector">
      <p className="muted">This world has no shader pane with a file.</p>
      <div className="actions">
        <Action act={() => addView('shader pane')}>New shader pane</Action>
      </div>
    </div>
  );
}

/** In the viewport: the first pane whose file is broken. */
export function PaneFaultBanner(): ReactNode {
  const broken = useEditor((state) => state.status?.paneShaders)?.find(({ fault }) => fault);
  const panes = useDocument((state) => state.document.shaderPanes) as
    Record<string, JsonObject> | undefined;
  const name = Object.keys(panes ?? {}).find((each) => panes![each].file === broken?.file);
  if (!broken || name === undefined) return null;
  return (
    <div className="banner" role="alert">
      <CircleAlert size={16} />
      <div>
        <p>{broken.fault}</p>
        <p className="muted">{keptText(broken)}</p>
      </div>
      <button onClick={() => editPane(name)}>Edit</button>
    </div>
  );
}
