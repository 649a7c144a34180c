/**
 * Stands a numbered badge beside each finding's worst witness, on a short leader. One that finds no
 * room there gets none, and is left to the report: long leaders would hide what they point at.
 */
import { shortLength } from '../../../shared/document/units';
import { axesOf, distanceOf, type Pose, spreadOf } from '../../../shared/geometry/pose';
import { clamp, dot, subtract, type Vector } from '../../../shared/geometry/vector';
import {
  type Badge,
  type BadgeLayout,
  INKS,
  type SceneFinding,
  strokeColorOf,
} from '../../../shared/protocol/diagnostics';
import type { Size, ViewState } from '../../../shared/protocol/messages';
import { LETTER_HEIGHT, linesOf, type Point, widthOf } from './lettering';

export const MOST_BADGES = 16;

/** In pixels, at a zoom of 1. */
const [HEIGHT, PADDING, LEADER, CLEARANCE, LETTER] = [20, 6, 12, 3, 1.15];

/** Where a badge may stand from its witness, the best first. */
const SIDES = [
  [1, -1],
  [-1, -1],
  [1, 1],
  [-1, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
] as const;

const [LINE, HEAD, PLATE, WRITING] = [INKS.red, '#d61f2c', '#17181c', '#ffffff'].map(strokeColorOf);

type Rectangle = Badge['box'];
type Sight = Pick<ViewState, 'pose' | 'section'> & Size;

function anchorOf(point: Vector, pose: Pose, { width, height }: Size): Point | undefined {
  const { right, up, forward } = axesOf(pose);
  const offset = subtract(point, pose.position);
  const depth = pose.ortho ? distanceOf(pose) : dot(offset, forward);
  const pixels = height / (2 * spreadOf(pose) * depth);
  const [x, y] = [width / 2 + pixels * dot(offset, right), height / 2 - pixels * dot(offset, up)];
  return depth > 0 && x >= 0 && x < width && y >= 0 && y < height ? [x, y] : undefined;
}

function collide(
  [x, y, w, h]: Rectangle,
  [left, top, width, height]: Rectangle,
  room: number,
): boolean {
  return (
    x < left + width + room && left < x + w + room && y < top + height + room && top < y + h + room
  );
}

function captionOf({ kind, worst: { gap } }: SceneFinding): string {
  return gap === null || kind === 'coincident' ? '' : shortLength(gap);
}

/** Of the red head that holds a number, and of the caption after it. */
function widthsOf(head: string, caption: string, zoom: number): [number, number] {
  const rest = caption === '' ? 0 : LETTER * widthOf(caption) + 2 * PADDING;
  return [zoom * Math.max(HEIGHT, LETTER * widthOf(head) + 2 * PADDING), zoom * rest];
}

export function layBadges(
  findings: readonly SceneFinding[],
  sight: Sight,
  zoom: number,
): BadgeLayout {
  const { pose, section } = sight;
  const layout = { badges: [] as Badge[], overflow: [] as number[], outOfView: [] as number[] };
  const seen = findings.flatMap((finding) => {
    const { position } = finding.worst;
    const isCut = section !== null && dot(subtract(position, section.point), section.normal) > 0;
    const anchor = isCut ? undefined : anchorOf(position, pose, sight);
    if (!anchor) layout.outOfView.push(finding.number);
    return anchor ? { finding, anchor } : [];
  });
  // No badge covers the witness of one of the gravest.
  const taken = seen
    .slice(0, MOST_BADGES)
    .map(({ anchor: [x, y] }): Rectangle => [x - zoom, y - zoom, 2 * zoom, 2 * zoom]);
  const isFree = (box: Rectangle): boolean =>
    Math.min(box[0], box[1], sight.width - box[0] - box[2], sight.height - box[1] - box[3]) >= 0 &&
    !taken.some((other) => collide(box, other, CLEARANCE * zoom));
  for (const { finding, anchor } of seen) {
    const caption = captionOf(finding);
    const [head, rest] = widthsOf(`${finding.number}`, caption, zoom);
    const size = [head + rest, HEIGHT * zoom];
    const isHidden = layout.badges.some(({ box }) => collide([...anchor, 0, 0], box, 0));
    const sides = layout.badges.length < MOST_BADGES && !isHidden ? SIDES : [];
    const box = sides
      .map((side): Rectangle => {
        const [left, top] = side.map((way, i) =>
          Math.round(anchor[i] + way * LEADER * zoom + ((way - 1) * size[i]) / 2),
        );
        return [left, top, size[0], size[1]];
      })
      .find(isFree);
    if (box) {
      layout.badges.push({ finding: finding.number, caption, anchor, box });
      taken.push(box, [...anchor, 0, 0]);
    } else layout.overflow.push(finding.number);
  }
  return layout;
}

/** In pixels, as the floats of strokes. A last plate at the picture's foot counts the findings that have none. */
export function strokesOfBadges(
  { badges, overflow }: BadgeLayout,
  { width, height }: Size,
  zoom: number,
): number[] {
  const floats: number[] = [];
  const stroke = (from: Point, to: Point, thickness: number, color: number): void =>
    void floats.push(...from, 0, thickness * zoom, ...to, 0, color);
  const [size, radius] = [LETTER * zoom, (HEIGHT * zoom) / 2];
  const write = (text: string, [x, y]: Point): void => {
    const corner: Point = [x - (size * widthOf(text)) / 2, y - (size * LETTER_HEIGHT) / 2];
    for (const points of linesOf(text, corner, size))
      for (let i = 1; i < points.length; i++) stroke(points[i - 1], points[i], 1.3, WRITING);
  };
  const plate = ([left, top]: Point, label: string, caption: string, anchor?: Point): void => {
    const [[head, rest], y] = [widthsOf(label, caption, zoom), top + radius];
    const [first, last] = [left + radius, left + head + rest - radius];
    if (anchor) stroke(anchor, [clamp(anchor[0], first, last), y], 1.5, LINE);
    stroke([first, y], [last, y], HEIGHT, PLATE);
    stroke([first, y], [left + head - radius, y], HEIGHT - 2, HEAD);
    write(label, [left + head / 2, y]);
    write(caption, [left + head + rest / 2 - 1.5 * zoom, y]);
  };
  for (const { box, finding, caption, anchor } of badges)
    plate([box[0], box[1]], `${finding}`, caption, anchor);
  if (overflow.length > 0) {
    const label = `+${overflow.length}`;
    plate(
      [Math.round((width - widthsOf(label, '', zoom)[0]) / 2), height - (HEIGHT + PADDING) * zoom],
      label,
      '',
    );
  }
  return floats;
}
