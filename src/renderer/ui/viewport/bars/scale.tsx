import type { ReactNode } from 'react';

/** A legend's strip of colours, with its figures spread evenly below. */
export function Scale({ stops, marks }: { stops: string; marks: readonly string[] }): ReactNode {
  return (
    <div className="scale">
      <div style={{ background: `linear-gradient(to right, ${stops})` }} />
      {marks.map((mark) => (
        <span key={mark}>{mark}</span>
      ))}
    </div>
  );
}
