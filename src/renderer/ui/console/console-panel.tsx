import { ChevronRight, LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';

import { useEditor } from '../store';
import { holdInput } from './input-holder';

export function ConsolePanel(): ReactNode {
  const log = useEditor((state) => state.log);
  const running = useEditor((state) => state.running > 0);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }), [log]);
  return (
    <div className="console">
      <div className="log" role="log" aria-label="Console output" aria-busy={running} ref={list}>
        {log.length === 0 && (
          <pre className="muted">
            Everything the editor does is a command. Try world.budget, or help for them all.
          </pre>
        )}
        {log.map(({ id, kind, text }) => (
          <pre key={id} className={kind}>
            {text}
          </pre>
        ))}
      </div>
      <div className="prompt">
        {running ? <LoaderCircle size={15} className="spinning" /> : <ChevronRight size={15} />}
        <div className="input" ref={holdInput} />
      </div>
    </div>
  );
}
