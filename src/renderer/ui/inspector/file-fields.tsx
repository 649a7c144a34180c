/** The controls of the shapes that are made from files. */
import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';

import { type FileKind, isOfMaterial } from '../../../shared/assets/recipes';
import { askAndAttach, askForMaterialFile } from '../actions/files';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps } from './changes';
import { TypedInput } from './typed-input';

const MOST_ROWS = 8;

export function FileField({
  kind,
  ...props
}: ControlProps<string | undefined> & { kind: FileKind }): ReactNode {
  const { value, isMixed } = props.binding;
  // A font has one to fall back on, and a material does without.
  const isRequired = kind !== 'font' && !isOfMaterial(kind);
  const choose = async (): Promise<unknown> => {
    const chosen = await (isOfMaterial(kind) ? askForMaterialFile(kind) : askAndAttach(kind));
    return chosen && change(props, () => chosen.file);
  };
  return (
    <>
      <TypedInput
        className="text"
        label={props.label}
        text={value ?? ''}
        placeholder={isMixed ? 'mixed' : kind === 'font' ? 'built in' : 'none'}
        enter={(text) => change(props, () => text.trim() || (isRequired ? '' : undefined))}
      />
      <IconButton
        icon={FolderOpen}
        label={`Choose a ${props.label.toLowerCase()}`}
        onClick={() => void choose()}
      />
    </>
  );
}

/** Enter or leaving takes what was typed, Shift+Enter starts a line, and Escape drops it. */
export function LinesField(props: ControlProps<string>): ReactNode {
  const { value } = props.binding;
  const [draft, setDraft] = useState<string>();
  const text = draft ?? value ?? '';
  const send = async (): Promise<void> => {
    if (draft === undefined) return;
    if (await change(props, () => draft)) setDraft((now) => (now === draft ? undefined : now));
  };
  return (
    <textarea
      className="text"
      aria-label={props.label}
      title="Shift+Enter starts a new line"
      placeholder={value === undefined ? 'mixed' : ''}
      rows={Math.min(text.split('\n').length, MOST_ROWS)}
      spellCheck={false}
      value={text}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={() => void send().then(() => setDraft(undefined))}
      onKeyDown={(event) => {
        const { key, shiftKey, ctrlKey, metaKey, nativeEvent } = event;
        if (key === 'Escape') setDraft(undefined);
        const isEnter = key === 'Enter' && !shiftKey && !nativeEvent.isComposing;
        if (isEnter) event.preventDefault();
        if (isEnter || ((ctrlKey || metaKey) && key === 's')) void send();
      }}
    />
  );
}
