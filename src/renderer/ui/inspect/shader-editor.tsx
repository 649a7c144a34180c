import { CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import {
  describeFault,
  type ShaderFault,
  type ShaderStatus,
} from '../../../shared/protocol/shaders';
import { run } from '../session';
import { ShaderModels } from './shader-models';
import { useShaderSource } from './shader-source';

const FIRST_FILE = 'display/tone.wgsl';

const models = new ShaderModels('shaderText', 'saveShader');

export default function ShaderEditor({ status }: { status: ShaderStatus }): ReactNode {
  const [file, setFile] = useState(FIRST_FILE);
  const {
    holder,
    isUnsaved: unsaved,
    save,
    discard,
    goTo: showLine,
    saveOnKeys,
  } = useShaderSource(models, file, status.faults, 'Shader source');
  const revert = async (): Promise<void> => {
    if (status.overridden.includes(file))
      await run(`world.shaders.revert ${asArgument(file)}`, true);
    await discard();
  };
  const goTo = (fault: ShaderFault): void => {
    if (!status.files.includes(fault.file)) return;
    setFile(fault.file);
    showLine(fault);
  };

  return (
    <div className="inspect shaders" onKeyDownCapture={saveOnKeys}>
      <header>
        <select aria-label="Shader" value={file} onChange={({ target }) => setFile(target.value)}>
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
