import { useVirtualizer } from '@tanstack/react-virtual';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

import { neat } from '../../../shared/document/frames';
import type { NumberControl } from '../../tools/forms/fields';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps } from './changes';
import { VectorField } from './vector-fields';

type Points = readonly (readonly number[])[];

const ROW_HEIGHT = 26;
const MOST_ROWS_SHOWN = 8;

/** Halfway to the next point. After the last, a profile closes, and a path goes on as it went. */
function withPointAfter(points: Points, index: number, isClosed: boolean): Points {
  const here = points[index];
  const next = points.at(index + 1) ?? (isClosed ? points[0] : undefined);
  const previous = points[index - 1] ?? here.map((x, i) => (i === 1 ? x - here[3] : x));
  const added = here.map((x, i) =>
    neat(next ? (x + next[i]) / 2 : i < 3 ? 2 * x - previous[i] : x),
  );
  return points.toSpliced(index + 1, 0, added);
}

/** A stroke may have thousands of points, so only those in sight are in the page. */
export function PointsField({
  parts,
  least,
  ...props
}: ControlProps<Points> & { parts: readonly NumberControl[]; least: number }): ReactNode {
  const { label, binding } = props;
  const [{ length }] = binding.values;
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- Nothing here relies on memoizing it.
  const list = useVirtualizer({
    count: length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 2,
  });
  if (binding.values.some((points) => points.length !== length))
    return <p className="muted">These differ in how many points they have.</p>;
  return (
    <div
      className="points"
      ref={scroller}
      style={{ height: ROW_HEIGHT * Math.min(length, MOST_ROWS_SHOWN) }}
    >
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <div key={index} className="point" style={{ top: start }}>
            <span className="muted">{index + 1}</span>
            <VectorField
              label={`${label} ${index + 1}`}
              binding={binding.part(index)}
              parts={parts}
            />
            <IconButton
              icon={Plus}
              label={`Add a point after ${index + 1}`}
              onClick={() =>
                void change(props, (points) => withPointAfter(points, index, parts.length === 2))
              }
            />
            <IconButton
              icon={X}
              label={`Remove point ${index + 1}`}
              disabled={length <= least}
              onClick={() => void change(props, (points) => points.toSpliced(index, 1))}
            />
          </div>
        ))}
      </div>
    </div>
  );
}
