import { type ReactNode, useState } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import { counted } from '../../../shared/wording';
import { showPanel } from '../dock-control';
import { runAndTell } from '../session';
import { closeDialog, Modal } from './modal';

export function ImportDialog({
  path,
  creations,
}: {
  path: string;
  creations: readonly string[];
}): ReactNode {
  const [chosen, setChosen] = useState(creations);
  const isAll = chosen.length === creations.length;
  const bringIn = (): void => {
    closeDialog();
    showPanel('library');
    void runAndTell(`world.import ${[path, ...chosen].map(asArgument).join(' ')}`);
  };
  return (
    <Modal label="Import creations" className="options-dialog">
      <h2>Import creations</h2>
      <p className="muted">From {path}, with their materials.</p>
      <form action={bringIn}>
        <div className="list">
          {creations.map((name) => (
            <label key={name} className="row">
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                onChange={({ target }) =>
                  setChosen(
                    creations.filter((each) =>
                      each === name ? target.checked : chosen.includes(each),
                    ),
                  )
                }
              />
              <span className="name">{name}</span>
            </label>
          ))}
          {creations.length === 0 && <p className="empty">That world has no creations.</p>}
        </div>
        <div className="choices">
          <button type="button" className="aside" onClick={() => setChosen(isAll ? [] : creations)}>
            {isAll ? 'None' : 'All'}
          </button>
          <button type="button" onClick={closeDialog}>
            Cancel
          </button>
          <button className="primary" data-focus disabled={chosen.length === 0}>
            Import {counted(chosen.length, 'creation')}
          </button>
        </div>
      </form>
    </Modal>
  );
}
