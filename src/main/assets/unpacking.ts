import { asDamage, Refusal } from '../../shared/refusal';

/**
 * The libraries unpack without a limit, so a stream is first tried with one.
 * @returns Its size, unpacked.
 */
export function unpackedSize(
  unpack: (packed: Uint8Array, options: { maxOutputLength: number }) => Uint8Array,
  packed: Uint8Array,
  mostBytes: number,
): number {
  try {
    return unpack(packed, { maxOutputLength: Math.max(mostBytes, 1) }).length;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw asDamage(error);
    throw new Refusal('it unpacks to more than its size allows');
  }
}
