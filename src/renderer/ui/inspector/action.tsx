import type { ReactNode } from 'react';

export function Action({
  act,
  children,
  title,
}: {
  act: () => unknown;
  children: ReactNode;
  title?: string;
}): ReactNode {
  return (
    <button className="button" title={title} onClick={act}>
      {children}
    </button>
  );
}
