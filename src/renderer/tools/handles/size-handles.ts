/** Handles for a shape's own sizes, its rounding and the width of its blend. */
import type { JsonObject } from '../../../shared/document/json';
import { isGroup, type ShapeEntry } from '../../../shared/document/node-schema';
import { keyOps } from '../../../shared/document/written';
import { affineOf, mapDirection, mapPoint } from '../../../shared/geometry/affine';
import { add, dot, normalized, ORIGIN, scaled, type Vector } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import type { Handle } from '../gesture';
import type { Lens } from '../lens';
import { type Dot, dots, lines, type Mark } from '../marks';
import type { Thing } from '../scene/entered';
import { blendOf, frameOfThing, pivotOf } from '../scene/outlines';
import { lengthsOf, parsedNode } from '../scene/wires';
import { along, meanScale, unlessZero, WORLD_AXES } from '../space';
import { type Length, LengthGesture } from './length-gesture';

/** A size, in the shape's own frame. */
interface Size {
  readonly name: string;
  readonly key: string;
  /** For one of three. */
  readonly index?: number;
  readonly at: Vector;
  readonly outward: Vector;
  /** A full length: the opposite face stays where it is. */
  readonly isSpan?: boolean;
  readonly mayBeZero?: boolean;
}

const [X, Y, Z] = WORLD_AXES;
const SIDES = ['width', 'height', 'depth'];

/** A handle that runs more towards the eye than this cannot be dragged. */
const END_ON = 0.96;

/** In pixels from the pivot: where the sliders for the blend and the rounding start. */
const SLIDER = { right: 58, up: 62, spacing: 18 };

function spans(name: string, key: string, axis: Vector, half: number, index?: number): Size[] {
  return [1, -1].map((side) => ({
    ...{ name, key, index, isSpan: true },
    at: scaled(axis, side * half),
    outward: scaled(axis, side),
  }));
}

/** @param aside A level direction in which the outline is seen, clear of the gizmo's arrows. */
function sizesOf(node: ShapeEntry, aside: Vector): Size[] {
  const { radius, topRadius, height, length, tube, depth } = lengthsOf(node);
  const radial = (name: string, key: string, reach: number, y = 0): Size => ({
    ...{ name, key, outward: aside },
    at: along(scaled(Y, y), aside, reach),
  });
  switch (node.shape) {
    case 'sphere':
      return [radial('radius', 'radius', radius)];
    case 'box':
      return WORLD_AXES.flatMap((axis, i) =>
        spans(SIDES[i], 'size', axis, (node.size as Vector)[i] / 2, i),
      );
    case 'ellipsoid':
      return WORLD_AXES.map((axis, index) => ({
        ...{ name: `${'XYZ'[index]} radius`, key: 'radii', index, outward: scaled(axis, -1) },
        at: scaled(axis, -(node.radii as Vector)[index]),
      }));
    case 'cylinder':
      return [radial('radius', 'radius', radius), ...spans('height', 'height', Y, height / 2)];
    case 'cone':
      return [
        radial('radius', 'radius', radius, -height / 2),
        {
          ...radial('top radius', 'topRadius', topRadius + radius / 4, height / 2),
          mayBeZero: true,
        },
        ...spans('height', 'height', Y, height / 2),
      ];
    case 'capsule':
      return [
        radial('radius', 'radius', radius),
        ...spans('length', 'length', Y, length / 2 + radius).map((size) => ({
          ...size,
          mayBeZero: true,
        })),
      ];
    case 'torus':
      return [radial('radius', 'radius', radius), radial('tube', 'tube', radius + tube)];
    case 'extrude':
      return spans('depth', 'depth', Z, depth / 2);
    default:
      return [];
  }
}

function lengthOf(thing: Thing, node: ShapeEntry, size: Size): Length {
  const { key, index, outward } = size;
  const frame = frameOfThing(thing);
  const list = node[key] as number[];
  const before = index === undefined ? (node[key] as number) : list[index];
  const keysFor = (value: number): JsonObject => {
    const shift = mapDirection(affineOf(node), scaled(outward, (value - before) / 2));
    return {
      [key]: index === undefined ? value : list.with(index, value),
      ...(size.isSpan && { position: unlessZero(add(node.position ?? ORIGIN, shift)) }),
    };
  };
  return {
    ...size,
    value: before,
    at: mapPoint(frame, size.at),
    rate: mapDirection(frame, outward),
    ops: (value) => keyOps(thing.path, thing.entry, keysFor(value)),
  };
}

export function lengthHandle(bench: Bench, length: Length, lens: Lens, form: Dot['form']): Handle {
  return {
    name: length.name,
    marks: dots(lens, [length.at], 'selected', form, 4.5),
    grab: (pointer) => new LengthGesture(bench, length, pointer),
  };
}

/** A number with no place on the shape. It stands beside the gizmo, as long as what it measures. */
function slider(bench: Bench, thing: Thing, lens: Lens, key: 'smooth' | 'round'): Handle {
  const [pivot, isBlend] = [pivotOf(thing), key === 'smooth'];
  const pixel = lens.pixelAt(pivot);
  const row = SLIDER.up + (isBlend ? SLIDER.spacing : 0);
  const from = along(along(pivot, lens.right, SLIDER.right * pixel), lens.up, row * pixel);
  const rate = scaled(lens.right, meanScale(isBlend ? thing.outer : frameOfThing(thing)));
  const value = (thing.entry[key] as number | undefined) ?? 0;
  const length: Length = {
    ...{ name: isBlend ? 'blend' : 'rounding', value, rate, mayBeZero: true },
    at: along(from, rate, value),
    ops: (wanted) => keyOps(thing.path, thing.entry, { [key]: wanted || undefined }),
  };
  const handle = lengthHandle(bench, length, lens, isBlend ? 'diamond' : 'round');
  const caption = dots(lens, [length.at], 'selected').map(({ at }): Mark => ({
    kind: 'label',
    at,
    text: length.name,
    tone: 'selected',
    isBeside: true,
  }));
  return { ...handle, guides: [lines(lens, [[from, length.at]], 'selected'), ...caption] };
}

export function sizeHandles(bench: Bench, thing: Thing, lens: Lens): Handle[] {
  const node = parsedNode(thing.entry);
  const blends = thing.path.at(-1) !== 0 && blendOf(thing.entry) !== 'paint';
  const sliders = [
    ...(blends ? [slider(bench, thing, lens, 'smooth')] : []),
    ...('round' in node ? [slider(bench, thing, lens, 'round')] : []),
  ];
  if (isGroup(node)) return sliders;
  const frame = frameOfThing(thing);
  const [x, z] = [frame.x, frame.z].map((axis) => dot(normalized(axis), lens.right));
  const aside = Math.hypot(x, z) > 0.2 ? normalized([-x, 0, -z]) : X;
  const sizes = sizesOf(node, aside)
    .map((size) => lengthOf(thing, node, size))
    .filter(({ at, rate }) => Math.abs(dot(normalized(rate), lens.sightOf(at))) < END_ON);
  return [...sliders, ...sizes.map((length) => lengthHandle(bench, length, lens, 'square'))];
}
