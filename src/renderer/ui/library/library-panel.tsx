import { useVirtualizer } from '@tanstack/react-virtual';
import type { IDockviewPanelProps } from 'dockview-react';
import { FolderInput, Plus } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';

import { placementsIn } from '../../../shared/document/written';
import { clamp } from '../../../shared/geometry/vector';
import { grouped } from '../../../shared/protocol/menu-items';
import { EDITS } from '../../../shared/protocol/menus';
import { add, place } from '../actions/additions';
import { askAndRun } from '../actions/files';
import { rename } from '../actions/things';
import { openMenu } from '../controls/context-menu';
import type { Entry } from '../controls/menu-list';
import { IconButton, SearchField, useIsVisible } from '../controls/panel-parts';
import { edits, useDocument } from '../document';
import { choose, useOthers } from '../subjects';
import { LibraryCard } from './library-card';

/** In CSS pixels, with the gaps. */
const CARD = { width: 72, height: 90 };

function selectCopies(name: string): Promise<boolean> {
  const copies = placementsIn(useDocument.getState().document).filter(
    ({ creation }) => creation === name,
  );
  useDocument.setState({ entered: undefined });
  return edits.select({ placements: copies.map(({ id }) => id), nodes: [] });
}

function Grid({ names }: { names: readonly string[] }): ReactNode {
  const chosen = useOthers(({ others }) => others.find(([top]) => top === 'creations')?.[1]);
  const [renaming, setRenaming] = useState<string>();
  const [columns, setColumns] = useState(3);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setColumns(Math.max(Math.floor(contentRect.width / CARD.width), 1)),
    );
    observer.observe(scroller.current!);
    return () => observer.disconnect();
  }, []);
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here relies on memoizing it.
  const list = useVirtualizer({
    count: Math.ceil(names.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => CARD.height,
    overscan: 0,
  });
  const at = names.indexOf(chosen as string);
  useEffect(
    () => void (at >= 0 && list.scrollToIndex(Math.floor(at / columns))),
    [list, at, columns],
  );

  const pick = (name: string): Promise<void> => choose([['creations', name]]);
  const showMenu = async (name: string, where: Parameters<typeof openMenu>[2]): Promise<void> => {
    await pick(name);
    const entries = grouped<Entry>(
      [
        { label: 'Place a Copy', choose: () => place(name) },
        { label: 'Select Its Copies', choose: () => selectCopies(name) },
      ],
      [
        EDITS.copy,
        EDITS.duplicate,
        { label: 'Rename', keys: 'F2', choose: () => setRenaming(name) },
        EDITS.remove,
      ],
    );
    openMenu('Library', entries, where);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    const step = {
      ArrowRight: 1,
      ArrowLeft: -1,
      ArrowDown: columns,
      ArrowUp: -columns,
      Home: -Infinity,
      End: Infinity,
    }[key];
    if (step && names.length > 0)
      void pick(names[clamp(at < 0 && key !== 'End' ? 0 : at + step, 0, names.length - 1)]);
    else if (at < 0) return;
    else if (key === 'Enter') void place(names[at]);
    else if (key === 'F2') setRenaming(names[at]);
    else if (key === 'ContextMenu' || (key === 'F10' && event.shiftKey))
      void showMenu(
        names[at],
        event.currentTarget.querySelector('[aria-selected=true]') ?? event.currentTarget,
      );
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const card = (name: string, index: number): ReactNode => (
    <LibraryCard
      key={name}
      id={`library-card-${index}`}
      name={name}
      aria-selected={name === chosen}
      finishRenaming={
        name !== renaming
          ? undefined
          : (typed) => {
              setRenaming(undefined);
              if (typed !== undefined) void rename(['creations', name], typed);
            }
      }
      onClick={() => void pick(name)}
      onDoubleClick={() => void place(name)}
      onContextMenu={(event) => {
        event.preventDefault();
        void showMenu(name, { x: event.clientX, y: event.clientY });
      }}
    />
  );

  return (
    <div
      className="library"
      role="listbox"
      aria-label="Creations"
      aria-activedescendant={at < 0 ? undefined : `library-card-${at}`}
      tabIndex={0}
      data-focus
      ref={scroller}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            className="shelf"
            style={{ top: start, gridTemplateColumns: `repeat(${columns}, 1fr)` }}
          >
            {names
              .slice(index * columns, (index + 1) * columns)
              .map((name, i) => card(name, index * columns + i))}
          </div>
        ))}
      </div>
      {names.length === 0 && <p className="empty">No creations.</p>}
    </div>
  );
}

export function LibraryPanel({ api }: IDockviewPanelProps): ReactNode {
  const creations = useDocument(({ document }) => document.creations as object);
  const [search, setSearch] = useState('');
  const names = Object.keys(creations).filter((name) =>
    name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <div className="column">
      <header className="panel-bar">
        <SearchField label="Search the library" value={search} onChange={setSearch} />
        <IconButton
          icon={FolderInput}
          label="Import creations from another world"
          onClick={() => void askAndRun('import')}
        />
        <IconButton icon={Plus} label="New creation" onClick={() => void add('creation')} />
      </header>
      {useIsVisible(api) && <Grid names={names} />}
    </div>
  );
}
