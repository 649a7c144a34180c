import { type PointerEvent, type ReactNode, useRef } from 'react';

import { axesOf } from '../../../../shared/geometry/pose';
import { cross, dot, type Vector } from '../../../../shared/geometry/vector';
import { gap, type Point } from '../../../tools/bench';
import { toolbox } from '../tool-store';
import { useViewport } from '../view-store';
import { BarButton } from './parts';

/** Each with its normal, and the direction in which its text is upright. */
const FACES: readonly (readonly [name: string, normal: Vector, up: Vector, tone: string])[] = [
  ['Front', [0, 0, 1], [0, 1, 0], 'z'],
  ['Back', [0, 0, -1], [0, 1, 0], 'z'],
  ['Right', [1, 0, 0], [0, 1, 0], 'x'],
  ['Left', [-1, 0, 0], [0, 1, 0], 'x'],
  ['Top', [0, 1, 0], [0, 0, -1], 'y'],
  ['Bottom', [0, -1, 0], [0, 0, 1], 'y'],
];

/** In pixels, as in the style sheet. */
const HALF_SIDE = 21;
const CLICK_SLACK = 4;

/** The cube is small, so a drag on it turns faster than one in the picture. */
const GAIN = 3;

/** Click a face to look from that side, or drag the cube to orbit. */
export function ViewCube(): ReactNode {
  const pose = useViewport((state) => state.view?.pose);
  const drag = useRef<{ last: Point; hasMoved: boolean }>(undefined);
  if (!pose) return null;
  const { right, up, forward } = axesOf(pose);
  const flat = (v: Vector, length = 1): number[] => [length * dot(v, right), -length * dot(v, up)];
  const follow = ({ clientX: x, clientY: y, buttons }: PointerEvent): void => {
    const held = drag.current;
    if (!held || buttons === 0 || (!held.hasMoved && gap(held.last, { x, y }) < CLICK_SLACK))
      return;
    toolbox.navigator.turn(GAIN * (x - held.last.x), GAIN * (y - held.last.y));
    drag.current = { last: { x, y }, hasMoved: true };
  };
  return (
    <div
      className="view-cube"
      role="group"
      aria-label="View cube"
      onPointerDown={({ clientX: x, clientY: y, target, pointerId }) => {
        (target as Element).setPointerCapture(pointerId);
        drag.current = { last: { x, y }, hasMoved: false };
      }}
      onPointerMove={follow}
      onKeyDown={() => (drag.current = undefined)}
    >
      {FACES.map(([name, normal, top, tone]) => {
        const facing = -dot(normal, forward);
        const matrix = [...flat(cross(top, normal)), ...flat(top, -1), ...flat(normal, HALF_SIDE)];
        return (
          <BarButton
            key={name}
            label={`${name} view`}
            className={`tone-${tone} ${facing > 0.02 ? '' : 'turned-away'}`}
            style={{ transform: `matrix(${matrix.join()})`, '--light': facing } as object}
            act={() => drag.current?.hasMoved || toolbox.lookFrom(normal)}
          >
            {name}
          </BarButton>
        );
      })}
    </div>
  );
}
