import { Check, CircleAlert } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';

import { useEditor } from '../store';

const SHOWN_MS = { command: 0, answer: 3000, error: 8000 };

function dismiss(): void {
  useEditor.setState({ toast: undefined });
}

export function Toast(): ReactNode {
  const toast = useEditor((state) => state.toast);
  const path = useEditor((state) => state.status?.title);
  useEffect(() => {
    const timer = toast && setTimeout(dismiss, SHOWN_MS[toast.kind]);
    return () => clearTimeout(timer);
  }, [toast]);
  if (!toast) return null;
  const isError = toast.kind === 'error';
  // A refusal starts with the world's path, which the window already shows.
  const text = toast.text.split(`${path}: `).at(-1);
  return (
    <div className="toast" role={isError ? 'alert' : 'note'} aria-live="polite" onClick={dismiss}>
      {isError ? <CircleAlert size={15} className="error" /> : <Check size={15} className="good" />}
      <p>{text}</p>
    </div>
  );
}
