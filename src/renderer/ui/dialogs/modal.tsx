import type { ReactNode } from 'react';

import { useEditor } from '../store';

/** Closing it before it is unmounted gives the focus back to where it was. */
export function closeDialog(): void {
  document.querySelector<HTMLDialogElement>('dialog.modal')?.close();
  useEditor.setState({ dialog: undefined });
}

function show(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>('[data-focus]')?.focus();
}

/** Escape, or a click outside it, closes it. */
export function Modal({
  label,
  className,
  children,
}: {
  label: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  return (
    <dialog
      className={`dialog modal ${className}`}
      aria-label={label}
      closedby="any"
      ref={show}
      onCancel={closeDialog}
    >
      {children}
    </dialog>
  );
}
