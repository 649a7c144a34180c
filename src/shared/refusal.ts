/**
 * Input that Kiln will not or cannot take. The message is written for the user, with the cause and
 * the remedy, and is shown without a stack trace. Any other error is a fault of Kiln's own.
 */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** For a library that meets a broken file, and throws whatever it happens to. */
export function asDamage(error: unknown, cause = 'it is damaged'): Refusal {
  if (error instanceof Refusal) return error;
  // The engine's own errors speak of the library's code, and say nothing of the file.
  const isTelling = error instanceof Error && error.name === 'Error';
  return new Refusal(isTelling ? `${cause} (${error.message.slice(0, 200)})` : cause);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
