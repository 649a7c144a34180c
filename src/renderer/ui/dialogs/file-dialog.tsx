import { CornerLeftUp, File, Folder as FolderIcon } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';

import {
  FILE_QUESTIONS,
  stemOf,
  suggestedName,
  withEnding,
} from '../../../shared/protocol/file-questions';
import type { Folder } from '../../../shared/protocol/messages';
import { messageOf } from '../../../shared/refusal';
import { connection } from '../connection';
import { type AskedFile, useEditor } from '../store';

/** Gives nothing if no folder is there. */
async function folderAt(path: string): Promise<Folder | undefined> {
  const { host } = await connection;
  return host.folder(path).catch(() => undefined);
}

/** The suggested name is selected up to its ending, so that typing replaces it. */
function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  const input = dialog?.querySelector('input');
  input?.focus();
  input?.setSelectionRange(0, stemOf(input.value).length);
}

/** A browser's own picker hides the path, so this one lists the host's folders. */
export function FileDialog({ name, answer }: AskedFile): ReactNode {
  const question = FILE_QUESTIONS[name];
  const title = useEditor((state) => state.status?.title ?? '');
  const [wanted, setWanted] = useState('.');
  const [folder, setFolder] = useState<Folder>({ path: '', folders: [], files: [] });
  const [failure, setFailure] = useState('');
  const suggested = question.saves ? suggestedName(title, question) : '';
  const [file, setFile] = useState(suggested);

  useEffect(() => {
    void connection
      .then(({ host }) => host.folder(wanted))
      .then(setFolder)
      .then(() => '', messageOf)
      .then(setFailure);
  }, [wanted]);

  const fits = (entry: string): boolean =>
    question.extensions.some((end) => entry.toLowerCase().endsWith(`.${end}`));
  const whole = question.saves && !fits(file) ? withEnding(file, question) : file;
  const pathOf = (typed: string, within = folder.path): string =>
    /^([a-z]:)?[\\/]/i.test(typed) ? typed : within + typed;
  const enter = (entered: Folder, entry: string): void => {
    setFolder(entered);
    setWanted(entered.path);
    setFile(entry);
  };
  const submit = async (): Promise<void> => {
    // A quick Enter comes before the first listing.
    const within = folder.path || (await folderAt(wanted))?.path;
    const typed = await folderAt(pathOf(file, within));
    if (typed) return enter(typed, suggested);
    // A file that is not in sight is shown first, so that the button can say "Replace".
    const [, place = '', entry] = /^(.*[\\/])?(.*)$/s.exec(whole)!;
    const mayBeUnseen = question.saves && (place !== '' || folder.path === '');
    const other = mayBeUnseen ? await folderAt(pathOf(place, within)) : undefined;
    if (other?.files.includes(entry)) enter(other, entry);
    else answer(pathOf(whole, within));
  };
  const verb = !question.saves ? 'Open' : folder.files.includes(whole) ? 'Replace' : 'Save';
  const cancel = (): void => answer(undefined);

  return (
    <dialog
      className="dialog file-dialog"
      aria-label={question.title}
      ref={showModal}
      onClose={cancel}
    >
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
            onDoubleClick={() => !question.saves && answer(pathOf(entry))}
          >
            <File size={14} />
            <span className="name">{entry}</span>
          </button>
        ))}
      </div>
      <form className="choices" action={submit}>
        <input
          aria-label="File name"
          placeholder="A name, or the path of a file or folder"
          value={file}
          onChange={({ target }) => setFile(target.value)}
        />
        <button type="button" onClick={cancel}>
          Cancel
        </button>
        <button className="primary" disabled={file === ''}>
          {verb}
        </button>
      </form>
    </dialog>
  );
}
