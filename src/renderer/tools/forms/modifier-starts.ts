/** What a newly added modifier starts with, so that it shows at once on a node of any size. */
import type { JsonObject } from '../../../shared/document/json';
import { AXES } from '../../../shared/field/parameters';
import { centredBox, sizeOf } from '../../../shared/geometry/box';
import { perAxis, type Vector } from '../../../shared/geometry/vector';
import { rounded } from '../../../shared/wording';
import { boxAround, wiresOf } from '../scene/wires';

interface Extent {
  readonly sides: Vector;
  readonly longest: number;
  readonly shortest: number;
}

const neat = (value: number): number => rounded(value, 2);

/** Along Y unless the node is clearly longer another way. */
function along({ sides, longest }: Extent): JsonObject {
  const axis = longest > 1.2 * sides[1] ? sides.indexOf(longest) : 1;
  return { length: neat(sides[axis]), ...(axis !== 1 && { axis: AXES[axis] }) };
}

/** A pattern that would be deeper than a thin node is made smaller. */
function patternScale({ longest, shortest }: Extent): number {
  return Math.min(longest, 5 * shortest);
}

const STARTS: Readonly<Partial<Record<string, (extent: Extent) => JsonObject>>> = {
  jitter({ sides: [x, , z] }) {
    const step = neat(1.4 * Math.max(x, z));
    const shift = neat(step / 6);
    return {
      spacing: [step, 0, step],
      count: [3, 1, 3],
      shift: [shift, 0, shift],
      turn: [0, 180, 0],
      shrink: 0.4,
    };
  },
  endless({ sides }) {
    const [x, , z] = sides.map((side) => neat(1.5 * side));
    return { spacing: [x, 0, z], bounds: { min: [-x, 0, -z], max: [x, 0, z] } };
  },
  wallpaper({ sides: [x, , z] }) {
    const side = Math.max(x, z);
    const step = neat(3 * side);
    const bounds = { min: [0, 0, 0], max: [step, step, step] };
    return {
      group: 'p4',
      spacing: [step, step],
      pivot: [neat(-0.8 * side), 0, neat(-0.5 * side)],
      bounds,
    };
  },
  logspherical: ({ longest }) => ({
    ratio: 0.85,
    count: 10,
    turn: 45,
    pivot: [neat(-1.2 * longest), 0, 0],
  }),
  bend: (extent) => ({ angle: 60, ...along(extent) }),
  taper: (extent) => ({ factor: 0.5, ...along(extent) }),
  elongate: ({ longest }) => ({ length: [neat(longest / 2), 0, 0] }),
  warp: ({ longest }) => ({ amount: neat(0.15 * longest), size: neat(0.4 * longest), octaves: 2 }),
  displace(extent) {
    const scale = patternScale(extent);
    return { amount: neat(0.08 * scale), size: neat(0.3 * scale) };
  },
  cells(extent) {
    const scale = patternScale(extent);
    return { size: neat(0.3 * scale), depth: neat(0.035 * scale) };
  },
  hollow: ({ longest, shortest }) => ({ thickness: neat(Math.min(0.08 * longest, shortest / 4)) }),
};

/**
 * The keys that take the place of a modifier's plain initial values.
 * @param size In metres, for a node that has no extent of its own.
 */
export function modifierStart(op: string, node: JsonObject, size: number): JsonObject {
  const box = boxAround(wiresOf(node)) ?? centredBox(perAxis(() => size / 2));
  const longest = Math.max(...sizeOf(box));
  // A wire form may be flat.
  const sides = perAxis((i) => Math.max(sizeOf(box)[i], longest / 50));
  return STARTS[op]?.({ sides, longest, shortest: Math.min(...sides) }) ?? {};
}
