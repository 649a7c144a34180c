import { useVirtualizer } from '@tanstack/react-virtual';
import { ListCollapse, Plus } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useRef } from 'react';

import { type KeyPath, pointerOf } from '../../../shared/document/fault';
import { isPlacementPath } from '../../../shared/document/paths';
import { pathOfNode } from '../../../shared/document/selection';
import { entryAt } from '../../../shared/document/written';
import { MENUS } from '../../../shared/protocol/menus';
import { openMenu } from '../controls/context-menu';
import { IconButton, SearchField } from '../controls/panel-parts';
import { useDocument } from '../document';
import { choose, useOthers } from '../subjects';
import { OutlineRow } from './outline-row';
import { rowsOf, useOutline } from './outline-store';
import { endDrag } from './row-drag';
import { onTreeKey, ROW_HEIGHT } from './tree-keys';

/** Only the rows in sight are in the page. */
function Tree(): ReactNode {
  const { document, selection } = useDocument();
  const { openings, search, cursor, renaming } = useOutline();
  const others = useOthers((state) => state.others);
  const rows = rowsOf(document, openings, search);
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here relies on memoizing it.
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });

  const ids = useMemo(() => new Set(selection.placements), [selection]);
  const pointers = useMemo(
    () => new Set([...selection.nodes.map(pathOfNode), ...others].map(pointerOf)),
    [selection, others],
  );
  const isChosen = useCallback(
    (path: KeyPath): boolean =>
      isPlacementPath(path)
        ? ids.has(entryAt(document, path)!.id as number)
        : pointers.has(pointerOf(path)),
    [document, ids, pointers],
  );

  const cursorIndex = useMemo(() => rows.findIndex(({ key }) => key === cursor), [rows, cursor]);
  const shown = useRef<unknown>(undefined);
  useEffect(() => {
    // Opening a row above the cursor moves it too, and must not scroll.
    const wanted = `${cursor} ${renaming} ${cursorIndex >= 0 && pointerOf(rows[cursorIndex].path)}`;
    if (cursorIndex >= 0 && shown.current !== wanted) list.scrollToIndex(cursorIndex);
    shown.current = wanted;
  }, [list, rows, cursor, renaming, cursorIndex]);

  return (
    <div
      className="tree"
      role="tree"
      aria-label="Outline"
      aria-multiselectable
      aria-activedescendant={cursorIndex < 0 ? undefined : `outline-row-${cursorIndex}`}
      tabIndex={0}
      data-focus
      ref={scroller}
      onKeyDown={onTreeKey}
      onDragEnd={endDrag}
      onClick={({ target, currentTarget }) => target === currentTarget && void choose([])}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <OutlineRow
            key={rows[index].key}
            row={rows[index]}
            index={index}
            top={start}
            document={document}
            isChosen={isChosen}
          />
        ))}
      </div>
      {rows.length === 0 && <p className="empty">Nothing matches.</p>}
    </div>
  );
}

export function OutlinerPanel(): ReactNode {
  const search = useOutline((state) => state.search);
  return (
    <div className="column">
      <header className="panel-bar">
        <SearchField
          label="Search the outline"
          value={search}
          onChange={(typed) => useOutline.setState({ search: typed })}
        />
        <IconButton
          icon={ListCollapse}
          label="Collapse all"
          onClick={() => useOutline.setState({ openings: new Map() })}
        />
        <IconButton
          icon={Plus}
          label="New thing"
          aria-haspopup="menu"
          onClick={({ currentTarget }) => openMenu('Add', MENUS.Add, currentTarget)}
        />
      </header>
      <Tree />
    </div>
  );
}
