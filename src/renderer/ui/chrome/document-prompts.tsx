/** Every question that keeps work from being lost. The host raises them, and commands answer them. */
import { FileDiff, History } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import type { Prompt, RecoveryOffer } from '../../../shared/protocol/status';
import { saveAs } from '../actions/files';
import { shell } from '../host-port';
import { run } from '../session';
import { useEditor } from '../store';
import { type Choice, Notice, Question } from './choices';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function running(label: string, command: string): Choice {
  return { label, choose: () => void run(command, true) };
}

const CANCEL = running('Cancel', 'world.dismiss');

function savingAs(label: string): Choice {
  return {
    label,
    choose() {
      CANCEL.choose();
      void saveAs();
    },
  };
}

function Recovery({ time, fileChanged }: RecoveryOffer): ReactNode {
  const choices = [
    running('Discard', 'world.recover discard'),
    running('Recover', 'world.recover'),
  ];
  return (
    <Notice icon={History} title="Kiln kept your unsaved work" choices={choices}>
      It is from {when.format(time)}.
      {fileChanged &&
        ' The file has changed since: recovering replaces that, and Undo returns to it.'}
    </Notice>
  );
}

function Conflict({ title }: { title: string }): ReactNode {
  const choices = [
    running('Load the File', 'world.resolve theirs'),
    running('Overwrite It', 'world.resolve mine'),
    savingAs('Save Mine As…'),
  ];
  return (
    <Notice icon={FileDiff} title={`Another program changed ${title}`} choices={choices}>
      You have unsaved edits. If you load the file, Undo brings them back.
    </Notice>
  );
}

/** An untitled world's first save. The file dialog is the question. */
function Unnamed({ next }: { next: string | undefined }): ReactNode {
  useEffect(() => {
    CANCEL.choose();
    void saveAs().then((saved) => void (saved && next !== undefined && run(next, true)));
  }, [next]);
  return null;
}

function Prompted({ prompt, title }: { prompt: Prompt; title: string }): ReactNode {
  if (prompt.kind === 'unnamed') return <Unnamed next={prompt.next} />;
  if (prompt.kind === 'save-failed') {
    const path = prompt.path === undefined ? '' : asArgument(prompt.path);
    const choices = [CANCEL, running('Try Again', `world.save ${path}`), savingAs('Save As…')];
    return (
      <Question title={`${title} was not saved`} choices={choices} onDismiss={CANCEL.choose}>
        <p className="error">{prompt.cause}</p>
        <p className="muted">The file is untouched, and your edits are still here.</p>
      </Question>
    );
  }
  if (prompt.next === undefined) {
    const choices = [running('Reload', 'world.reload discard'), CANCEL];
    return (
      <Question title={`Reload ${title}?`} choices={choices} onDismiss={CANCEL.choose}>
        <p className="muted">The file replaces your unsaved edits. Undo brings them back.</p>
      </Question>
    );
  }
  const choices = [
    CANCEL,
    running("Don't Save", `${prompt.next} discard`),
    running('Save', `${prompt.next} save`),
  ];
  return (
    <Question title={`Save your edits to ${title}?`} choices={choices} onDismiss={CANCEL.choose}>
      <p className="muted">If you do not, they are lost when the other world opens.</p>
    </Question>
  );
}

/** A browser asks in its own words. Electron would silently refuse to close, so its shell asks. */
function useLeaveWarning(): void {
  const warns = useEditor(({ status, outage }) => status?.dirty === true && !outage && !shell);
  useEffect(() => {
    if (!warns) return undefined;
    const warn = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [warns]);
}

export function DocumentPrompts(): ReactNode {
  const status = useEditor((state) => state.status);
  useLeaveWarning();
  if (!status) return null;
  const { title, recovery, conflict, prompt } = status;
  return (
    <>
      {recovery && <Recovery {...recovery} />}
      {conflict && <Conflict title={title} />}
      {prompt && <Prompted key={prompt.kind} prompt={prompt} title={title} />}
    </>
  );
}
