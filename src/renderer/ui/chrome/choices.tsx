/** The two ways of putting a choice to the user: a bar that can wait, and a dialog that cannot. */
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Choice {
  readonly label: string;
  readonly choose: () => void;
}

interface Wording {
  readonly title: string;
  readonly children: ReactNode;
  /** The last is the safe one, and stands out. */
  readonly choices: readonly Choice[];
}

function Choices({ choices }: Pick<Wording, 'choices'>): ReactNode {
  return (
    <div className="choices">
      {choices.map(({ label, choose }, i) => (
        <button key={label} className={i === choices.length - 1 ? 'primary' : ''} onClick={choose}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function Notice({
  icon: Icon,
  title,
  children,
  choices,
}: Wording & { icon: LucideIcon }): ReactNode {
  return (
    <section className="notice" role="alert" aria-label={title}>
      <Icon size={16} />
      <p>
        <strong>{title}.</strong> <span className="muted">{children}</span>
      </p>
      <Choices choices={choices} />
    </section>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>('.primary')?.focus();
}

/** @param onDismiss Called for Escape. */
export function Question({
  title,
  children,
  choices,
  onDismiss,
}: Wording & { onDismiss: () => void }): ReactNode {
  return (
    <dialog
      className="dialog question"
      role="alertdialog"
      aria-label={title}
      ref={showModal}
      onClose={onDismiss}
    >
      <h2>{title}</h2>
      {children}
      <Choices choices={choices} />
    </dialog>
  );
}
