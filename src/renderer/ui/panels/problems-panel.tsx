import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

import { useEditor } from '../store';

export function ProblemsPanel(): ReactNode {
  const problems = useEditor((state) => state.status?.problems) ?? [];
  if (problems.length === 0) return <p className="empty">No problems.</p>;
  return (
    <ul className="list problems" aria-label="Problems">
      {problems.map(({ severity, message }) => (
        <li key={message}>
          {severity === 'error' ? (
            <CircleAlert size={14} className="error" aria-label="error" />
          ) : (
            <TriangleAlert size={14} className="warning" aria-label="warning" />
          )}
          {message}
        </li>
      ))}
    </ul>
  );
}
