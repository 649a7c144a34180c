import { Check, CircleAlert, Info } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { useEditor } from '../store';

const SHOWN_MS = { answer: 3000, notice: 6000, error: 8000 };

const ICONS = {
  answer: <Check size={15} className="good" />,
  notice: <Info size={15} className="warning" />,
  error: <CircleAlert size={15} className="error" />,
};

function dismiss(): void {
  useEditor.setState({ toast: undefined });
}

export function Toast(): ReactNode {
  const toast = useEditor((state) => state.toast);
  const title = useEditor((state) => state.status?.title);
  const isAsking = useEditor(({ status }) => status?.prompt !== undefined);
  // A question that the refusal raised says the same, and says what to do.
  useEffect(() => void (isAsking && toast && dismiss()), [isAsking, toast]);
  useEffect(() => {
    const timer = toast && setTimeout(dismiss, SHOWN_MS[toast.kind]);
    return () => clearTimeout(timer);
  }, [toast]);
  if (!toast) return null;
  const isError = toast.kind === 'error';
  // A refusal starts with the world's path, which the window already shows.
  const text = isError ? toast.text.split('\n')[0].split(`${title}: `).at(-1) : toast.text;
  return (
    <div className="toast" role={isError ? 'alert' : 'note'} aria-live="polite" onClick={dismiss}>
      {ICONS[toast.kind]}
      <p>{text}</p>
    </div>
  );
}
