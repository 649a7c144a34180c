import type { StructLayout } from '../../shared/protocol/shaders';

export type Fields = Readonly<Record<string, number | ArrayLike<number>>>;

/**
 * Reads and writes the shaders' structs by their own layouts, so that none is written down twice.
 * It serves members whose numbers lie side by side: scalars, vectors and `mat4x4f`.
 */
export class Structs {
  constructor(private readonly layouts: Readonly<Record<string, StructLayout>>) {}

  sizeOf(struct: string): number {
    return this.layouts[struct].size;
  }

  offsetOf(struct: string, member: string): number {
    return this.layouts[struct].members.find(({ name }) => name === member)!.offset;
  }

  /** @param least Zeros fill it up to so many. A binding cannot be empty. */
  pack(struct: string, values: readonly object[] = [], least = 1): ArrayBuffer {
    const { size, members } = this.layouts[struct];
    const bytes = new ArrayBuffer(size * Math.max(values.length, least));
    const floats = new Float32Array(bytes);
    const words = new Uint32Array(bytes);
    values.forEach((value, i) => {
      for (const { name, offset, isFloat } of members) {
        const given = (value as Partial<Fields>)[name];
        if (given === undefined) throw new Error(`${struct}.${name} has no value`);
        const target = isFloat ? floats : words;
        const at = (i * size + offset) / 4;
        if (typeof given === 'number') target[at] = given;
        else target.set(given, at);
      }
    });
    return bytes;
  }

  /** A member of one number is that number, and any other is a list. */
  unpack<Value>(struct: string, bytes: ArrayBuffer, index = 0): Value {
    const { size, members } = this.layouts[struct];
    const entries = members.map((member) => {
      const Numbers = member.isFloat ? Float32Array : Uint32Array;
      const numbers = new Numbers(bytes, index * size + member.offset, member.size / 4);
      return [member.name, numbers.length === 1 ? numbers[0] : [...numbers]];
    });
    return Object.fromEntries(entries) as Value;
  }
}
