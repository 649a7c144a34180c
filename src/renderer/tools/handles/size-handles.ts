/** Handles for a shape's own sizes, its rounding and the width of its blend. */
import type { JsonObject } from '../../../shared/document/json';
import { isGroup, type NodeEntry, type ShapeEntry } from '../../../shared/document/node-schema';
import { keyOps } from '../../../shared/document/written';
import { affineOf, mapDirection, mapPoint } from '../../../shared/geometry/affine';
import { add, along, dot, normalized, ORIGIN, scaled } from '../../../shared/geometry/vector';
import type { Bench } from '../bench';
import type { Handle } from '../gesture';
import type { Lens } from '../lens';
import { type Dot, dots, lines, type Mark } from '../marks';
import type { Thing } from '../scene/entered';
import { hasUseFor } from '../forms/joint-form';
import { frameOfThing, pivotOf } from '../scene/outlines';
import { parsedNode } from '../scene/wires';
import { meanScale, unlessZero, WORLD_AXES } from '../space';
import { type Length, LengthGesture } from './length-gesture';
import { type Size, sizesOf } from './shape-sizes';

/** A handle that runs more towards the eye than this cannot be dragged. */
const END_ON = 0.96;

/** In pixels from the pivot: where the sliders for the blend and the rounding start. */
const SLIDER = { right: 58, up: 62, spacing: 18 };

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
  const blends = thing.path.at(-1) !== 0 && hasUseFor(thing.entry, 'smooth');
  const sliders = [
    ...(blends ? [slider(bench, thing, lens, 'smooth')] : []),
    ...('round' in node ? [slider(bench, thing, lens, 'round')] : []),
  ];
  return [...sliders, ...ownSizeHandles(bench, thing, node, lens)];
}

/** @param node The thing's entry, with its defaults. */
export function ownSizeHandles(bench: Bench, thing: Thing, node: NodeEntry, lens: Lens): Handle[] {
  if (isGroup(node)) return [];
  const frame = frameOfThing(thing);
  const [x, z] = [frame.x, frame.z].map((axis) => dot(normalized(axis), lens.right));
  const aside = Math.hypot(x, z) > 0.2 ? normalized([-x, 0, -z]) : WORLD_AXES[0];
  const sizes = sizesOf(node, aside)
    .map((size) => lengthOf(thing, node, size))
    .filter(({ at, rate }) => Math.abs(dot(normalized(rate), lens.sightOf(at))) < END_ON);
  return sizes.map((length) => lengthHandle(bench, length, lens, 'square'));
}
