import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';

/** By name: those that the user has opened or closed. It outlasts the choice of another thing. */
const useFolds = create<Readonly<Record<string, boolean | undefined>>>(() => ({}));

export function setFold(name: string, isOpen: boolean): void {
  useFolds.setState({ [name]: isOpen });
}

interface Props {
  /** For assistive technology, and by which it is remembered. */
  readonly name: string;
  readonly title: ReactNode;
  readonly tooltip?: string;
  readonly opensAtFirst: boolean;
  /** At the end of its header. */
  readonly controls?: ReactNode;
  readonly children: ReactNode;
}

/** A section that can be collapsed. */
export function Fold({ name, title, tooltip, opensAtFirst, controls, children }: Props): ReactNode {
  const isOpen = useFolds((folds) => folds[name]) ?? opensAtFirst;
  return (
    <section className="fold" aria-label={name}>
      <header>
        <button
          className="fold-title"
          title={tooltip}
          aria-expanded={isOpen}
          onClick={() => setFold(name, !isOpen)}
        >
          {isOpen ? <ChevronDown size={13} /> : <ChevronRight size={13} />}
          {title}
        </button>
        {controls}
      </header>
      {isOpen && <div className="inside">{children}</div>}
    </section>
  );
}
