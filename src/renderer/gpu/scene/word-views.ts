/** Checks on views of u32. A shader clamps a bad index, so these mistakes would be silent. */
import { isUint32 } from './record';
import type { WordView, WordViews } from './word-kernel';

const endOf = ({ byteOffset, byteStride, length }: WordView): number =>
  length === 0 ? 0 : byteOffset + (length - 1) * byteStride + 4;

/** The first `length` values of a view, which must have that many and lie within its buffer. */
export function firstWords(name: string, view: WordView, length: number): WordView {
  const { buffer, format, byteOffset, byteStride } = view;
  if (format !== 'uint32' || !isUint32(byteOffset / 4) || !isUint32(byteStride / 4 - 1))
    throw new Error(`${name} must be uint32, with an offset and a stride in whole words`);
  if (!(view.length >= length))
    throw new Error(`${name} has ${view.length} values, and needs ${length}`);
  if (endOf(view) > buffer.size) throw new Error(`${name} runs past the end of "${buffer.label}"`);
  if (!(buffer.usage & GPUBufferUsage.STORAGE))
    throw new Error(`${name} is in "${buffer.label}", which needs the usage STORAGE`);
  return { ...view, length };
}

/** Views that interleave do not overlap. It costs the length of the shorter. */
function overlap(a: WordView, b: WordView): boolean {
  if (a.length > b.length) return overlap(b, a);
  if (a.buffer !== b.buffer) return false;
  // Two fields of one table, which may be long, differ in every row if they differ in the first.
  if (a.byteStride === b.byteStride && (a.byteOffset - b.byteOffset) % a.byteStride) return false;
  const end = Math.min(endOf(a), endOf(b));
  for (let at = a.byteOffset; at < end; at += a.byteStride)
    if (at >= b.byteOffset && (at - b.byteOffset) % b.byteStride === 0) return true;
  return false;
}

/** Refuses an output that shares a word with any other view. */
export function checkApart(label: string, inputs: WordViews, outputs: WordViews): void {
  const others = Object.entries({ ...inputs, ...outputs });
  for (const [name, output] of Object.entries(outputs))
    for (const [otherName, other] of others)
      if (name !== otherName && overlap(output, other))
        throw new Error(`${label}: ${name} overlaps ${otherName}`);
}
