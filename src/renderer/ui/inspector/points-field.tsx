import { useVirtualizer } from '@tanstack/react-virtual';
import { Plus, Radius, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';

import { neat } from '../../../shared/document/frames';
import type { PointsControl } from '../../tools/forms/fields';
import { IconButton } from '../controls/panel-parts';
import { change, type ControlProps } from './changes';
import { VectorField } from './vector-fields';

type Points = readonly (readonly number[])[];

type PointProps = ControlProps<Points[number]> & Pick<PointsControl, 'parts'>;

const CORNER_AXES = ['X', 'Y', 'radius'];
const ROW_HEIGHT = 26;
const MOST_ROWS_SHOWN = 8;

/** Halfway to the next point. After the last, a profile closes, and a path goes on as it went. */
function withPointAfter(points: Points, index: number, isClosed: boolean): Points {
  const here = isClosed ? points[index].slice(0, 2) : points[index];
  const next = points.at(index + 1) ?? (isClosed ? points[0] : undefined);
  const previous = points[index - 1] ?? here.map((x, i) => (i === 1 ? x - (here.at(3) ?? 1) : x));
  const added = here.map((x, i) =>
    neat(next ? (x + next[i]) / 2 : i < 3 ? 2 * x - previous[i] : x),
  );
  return points.toSpliced(index + 1, 0, added);
}

/** A profile's corner shows its radius only if it has one. */
function Corner({ parts, ...props }: PointProps): ReactNode {
  const hasRadius = props.binding.values.every((corner) => corner.length > 2);
  return (
    <>
      <VectorField {...props} parts={hasRadius ? parts : parts.slice(0, 2)} axes={CORNER_AXES} />
      <IconButton
        icon={Radius}
        label={`${props.label} is a corner with a radius`}
        aria-pressed={hasRadius}
        onClick={() => void change(props, ([x, y]) => (hasRadius ? [x, y] : [x, y, 0]))}
      />
    </>
  );
}

/** A stroke may have thousands of points, so only those in sight are in the page. */
export function PointsField({
  control: { parts, least, isClosed },
  ...props
}: ControlProps<Points> & { control: PointsControl }): ReactNode {
  const { label, binding } = props;
  const [{ length }] = binding.values;
  const Point = isClosed ? Corner : VectorField;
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
            <Point label={`${label} ${index + 1}`} binding={binding.part(index)} parts={parts} />
            <IconButton
              icon={Plus}
              label={`Add a point after ${index + 1}`}
              onClick={() =>
                void change(props, (points) => withPointAfter(points, index, isClosed))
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
