import { CornerLeftUp, File, Folder as FolderIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import {
  FILE_QUESTIONS,
  type FileQuestionName,
  suggestedName,
} from '../../../shared/protocol/menus';
import type { Folder } from '../../../shared/protocol/messages';
import { messageOf } from '../../../shared/refusal';
import { answerFileQuestion, connection } from '../session';
import { useEditor } from '../store';

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector('input')?.focus();
}

/** A browser's own picker hides the path, so this one lists the host's folders. */
export function FileDialog({ name }: { name: FileQuestionName }): ReactNode {
  const question = FILE_QUESTIONS[name];
  const title = useEditor((state) => state.status?.title ?? '');
  const [wanted, setWanted] = useState('.');
  const [folder, setFolder] = useState<Folder>({ path: '', folders: [], files: [] });
  const [failure, setFailure] = useState('');
  const [file, setFile] = useState(question.saves ? suggestedName(title, question) : '');

  useEffect(() => {
    void connection
      .then(({ host }) => host.folder(wanted))
      .then(setFolder)
      .then(() => '', messageOf)
      .then(setFailure);
  }, [wanted]);

  const fits = (entry: string): boolean =>
    question.extensions.some((end) => entry.toLowerCase().endsWith(`.${end}`));
  const whole = question.saves && !fits(file) ? `${file}.${question.extensions[0]}` : file;
  const choose = (chosen: string): void =>
    answerFileQuestion(name, /^([a-z]:)?[\\/]/i.test(chosen) ? chosen : folder.path + chosen);
  const verb = !question.saves ? 'Open' : folder.files.includes(whole) ? 'Replace' : 'Save';
  const cancel = (): void => answerFileQuestion(name, undefined);

  return (
    <dialog className="file-dialog" aria-label={question.title} ref={showModal} onClose={cancel}>
      <h2>{question.title}</h2>
      <p className={failure ? 'error' : 'muted'}>{failure || folder.path}</p>
      <div className="list">
        {['..', ...folder.folders].map((entry) => (
          <button key={entry} className="row" onClick={() => setWanted(folder.path + entry)}>
            {entry === '..' ? <CornerLeftUp size={14} /> : <FolderIcon size={14} />}
            <span className="name">{entry === '..' ? 'Parent folder' : entry}</span>
          </button>
        ))}
        {folder.files.filter(fits).map((entry) => (
          <button
            key={entry}
            className="row"
            aria-pressed={entry === file}
            onClick={() => setFile(entry)}
            onDoubleClick={() => !question.saves && choose(entry)}
          >
            <File size={14} />
            <span className="name">{entry}</span>
          </button>
        ))}
      </div>
      <form action={() => choose(whole)}>
        <input
          aria-label="File name"
          placeholder="A name, or a whole path"
          value={file}
          onChange={({ target }) => setFile(target.value)}
        />
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        <button className="primary" disabled={file === '' || folder.path === ''}>
          {verb}
        </button>
      </form>
    </dialog>
  );
}
