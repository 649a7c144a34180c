import type { IDockviewPanelProps } from 'dockview-react';
import { CircleAlert } from 'lucide-react';
import { editor } from 'monaco-editor/editor';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import {
  describeFault,
  type ShaderFault,
  type ShaderStatus,
} from '../../../shared/protocol/shaders';
import { messageOf } from '../../../shared/refusal';
import { THEME } from '../console/monaco';
import { run } from '../session';
import { toast } from '../store';
import { useViewport } from '../viewport/view-store';
import { isUnsaved, saveShader, shaderModel } from './shader-models';

const FIRST_FILE = 'display/tone.wgsl';

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Shader source',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: '"JetBrains Mono Variable", monospace',
  fontSize: 12.5,
  minimap: { enabled: false },
  model: null,
  scrollBeyondLastLine: false,
  tabSize: 2,
  theme: THEME,
};

function report(error: unknown): void {
  toast('error', messageOf(error));
}

function ShaderEditor({ status }: { status: ShaderStatus }): ReactNode {
  const [{ file, line }, setPlace] = useState<{ file: string; line?: number }>({
    file: FIRST_FILE,
  });
  const [unsaved, setUnsaved] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const source = useRef<editor.IStandaloneCodeEditor>(null);

  useEffect(() => {
    const made = (source.current = editor.create(holder.current!, OPTIONS));
    return () => made.dispose();
  }, []);
  useEffect(() => {
    let isWanted = true;
    const listener = source.current!.onDidChangeModelContent(() => setUnsaved(isUnsaved(file)));
    shaderModel(file, status.faults).then((model) => {
      if (!isWanted) return;
      source.current!.setModel(model);
      if (line) source.current!.revealLineInCenterIfOutsideViewport(line);
      setUnsaved(isUnsaved(file));
    }, report);
    return () => {
      isWanted = false;
      listener.dispose();
    };
  }, [file, line, status]);

  const save = (): void => void saveShader(file).catch(report);
  const revert = async (): Promise<void> => {
    if (status.overridden.includes(file))
      await run(`world.shaders.revert ${asArgument(file)}`, true);
    await shaderModel(file, [], 'discard').catch(report);
    setUnsaved(false);
  };
  const saveOnKeys = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 's') return;
    event.preventDefault();
    event.stopPropagation();
    save();
  };
  const goTo = (fault: ShaderFault): void =>
    setPlace(status.files.includes(fault.file) ? fault : { file });

  return (
    <div className="inspect shaders" onKeyDownCapture={saveOnKeys}>
      <header>
        <select
          aria-label="Shader"
          value={file}
          onChange={({ target }) => setPlace({ file: target.value })}
        >
          {status.files.map((each) => (
            <option key={each} value={each}>
              {each + (status.overridden.includes(each) ? ' (yours)' : '')}
            </option>
          ))}
        </select>
        <div className="actions">
          <button disabled={!unsaved} title={`Saves your copy in ${status.folder}`} onClick={save}>
            Save shader
          </button>
          <button
            disabled={!unsaved && !status.overridden.includes(file)}
            title="Goes back to Kiln's own. Undo in the text brings yours back"
            onClick={() => void revert()}
          >
            Revert
          </button>
        </div>
      </header>
      <div className="source" ref={holder} />
      {status.faults.map((fault) => (
        <button key={describeFault(fault)} className="fault" onClick={() => goTo(fault)}>
          <CircleAlert size={14} /> {describeFault(fault)}
        </button>
      ))}
    </div>
  );
}

/** The editor is made when the panel is first shown. */
export function ShadersPanel({ api }: IDockviewPanelProps): ReactNode {
  const status = useViewport((state) => state.shaders);
  const [wasShown, setWasShown] = useState(api.isVisible);
  useEffect(() => {
    const listener = api.onDidVisibilityChange(({ isVisible }) => isVisible && setWasShown(true));
    return () => listener.dispose();
  }, [api]);
  return status && wasShown ? <ShaderEditor status={status} /> : null;
}
