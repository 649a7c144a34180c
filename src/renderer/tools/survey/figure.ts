/** A person, for scale. It is drawn over the picture and is no part of the world. */
import { formatLength } from '../../../shared/document/units';
import { centreOf, sizeOf } from '../../../shared/geometry/box';
import { along, normalized, UP, type Vector } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import { subjectBounds } from '../camera/framing';
import type { Handle } from '../gesture';
import type { Lens } from '../lens';
import { dots, label, lines } from '../marks';
import { surfaceAt } from '../scene/surface';
import { circle } from '../space';

const FIGURE_HEIGHT = 1.75;
const HEAD_RADIUS = 0.11;

/** Its right half, from the neck down, in metres. */
// prettier-ignore
const HALF_BODY = [
  [0.045, 1.53], [0.055, 1.48], [0.19, 1.44], [0.23, 1.37], [0.27, 1.1], [0.29, 0.82], [0.26, 0.76],
  [0.225, 0.82], [0.195, 1.08], [0.165, 1.28], [0.145, 1.06], [0.175, 0.88], [0.155, 0.5],
  [0.135, 0.08], [0.18, 0], [0.06, 0], [0.05, 0.48], [0, 0.8],
];

function levelRight({ right }: Lens): Vector {
  return normalized([right[0], 0, right[2]]);
}

/** It first stands beside what is being worked on. */
export function toggleFigure(bench: Bench): void {
  if (bench.settings().figure) return bench.adjust({ figure: undefined });
  const lens = bench.lens();
  const box = subjectBounds(bench);
  const [x, , z] = box ? centreOf(box) : lens.pose.target;
  const [width, , depth] = box ? sizeOf(box) : [0, 0, 0];
  const aside = Math.min(
    Math.hypot(width, depth) / 2 + 0.35,
    0.3 * lens.size.width * lens.pixelAt(),
  );
  bench.adjust({ figure: along([x, Math.max(box?.min[1] ?? 0, 0), z], levelRight(lens), aside) });
}

export function figureHandles(bench: Bench, lens: Lens): Handle[] {
  const feet = bench.settings().figure;
  if (!feet) return [];
  const right = levelRight(lens);
  const outline = [...HALF_BODY, ...HALF_BODY.map(([x, y]) => [-x, y]).reverse(), HALF_BODY[0]];
  const body = outline.map(([x, y]) => along(along(feet, right, x), UP, y));
  const head = circle(along(feet, UP, FIGURE_HEIGHT - HEAD_RADIUS), right, UP, HEAD_RADIUS, 24);
  const above = along(feet, UP, FIGURE_HEIGHT + 14 * lens.pixelAt(feet));
  const handle: Handle = {
    name: 'figure',
    marks: dots(lens, [feet], 'plain', 'diamond', 3),
    guides: [
      lines(lens, [body, head], 'plain', { style: 'tinted' }),
      ...label(lens, above, formatLength(FIGURE_HEIGHT, bench.work().units, 3)),
    ],
    grab: () => ({
      hint: 'Drag the figure over any surface · Esc: cancel',
      async move(pointer) {
        const surface = await surfaceAt(bench, pointer);
        if (surface) bench.adjust({ figure: surface.position });
      },
      finish: () => undefined,
      cancel: () => bench.adjust({ figure: feet }),
    }),
  };
  return [handle];
}
