import { type InputHTMLAttributes, type ReactNode, useState } from 'react';

import { onShortcut } from '../shortcuts';

interface Props extends InputHTMLAttributes<HTMLInputElement> {
  readonly label: string;
  readonly text: string;
  /** What it shows while it has the focus, if that is more exact. */
  readonly exactText?: string;
  /** Gives whether the text was accepted. */
  readonly enter: (text: string) => Promise<boolean>;
}

/**
 * Shows the document's value until the user types. Enter or leaving then takes what was typed, and
 * Escape drops it. With nothing typed, Undo is the world's.
 */
export function TypedInput({
  label,
  text,
  exactText = text,
  enter,
  onKeyDown,
  ...rest
}: Props): ReactNode {
  const [draft, setDraft] = useState<{ text: string; state: 'typed' | 'sent' | 'refused' }>();
  const [hasFocus, setFocus] = useState(false);
  const send = (input: HTMLInputElement): void => {
    if (draft?.state !== 'typed') return;
    const sent = { ...draft, state: 'sent' } as const;
    setDraft(sent);
    void enter(sent.text).then((isAccepted) => {
      const stays = !isAccepted && document.activeElement === input;
      setDraft((now) => (now !== sent ? now : stays ? { ...sent, state: 'refused' } : undefined));
    });
  };
  return (
    <input
      aria-label={label}
      aria-invalid={draft?.state === 'refused'}
      autoComplete="off"
      spellCheck={false}
      value={draft?.text ?? (hasFocus ? exactText : text)}
      onChange={({ target }) => setDraft({ text: target.value, state: 'typed' })}
      onFocus={({ target }) => {
        setFocus(true);
        // Before React writes the same text, which would drop the selection.
        target.value = draft?.text ?? exactText;
        target.select();
      }}
      onBlur={({ target }) => {
        setFocus(false);
        if (draft?.state === 'refused') setDraft(undefined);
        send(target);
      }}
      onKeyDown={(event) => {
        const { key, currentTarget: input } = event;
        const held = event.ctrlKey || event.metaKey;
        if (key === 'Enter' || (held && key === 's')) send(input);
        else if (key === 'Escape' && draft) setDraft(undefined);
        else if (key === 'Escape') input.closest<HTMLElement>('.panel')!.focus();
        else if (held && /^[zy]$/i.test(key) && !draft)
          onShortcut(event.nativeEvent, 'even in text');
        else if (!draft) onKeyDown?.(event);
      }}
      {...rest}
    />
  );
}
