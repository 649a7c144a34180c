/**
 * Input that Kiln will not or cannot take. The message is written for the user, with the cause and
 * the remedy, and is shown without a stack trace. Any other error is a fault of Kiln's own.
 */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
