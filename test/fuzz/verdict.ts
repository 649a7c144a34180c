import { Refusal } from '../../src/shared/refusal';

/** What an engine says of a fault in the code. A refusal that only passes that on is no refusal. */
const INTERNAL =
  /Cannot (read|set|convert|destructure) |is not (a function|iterable)|Maximum call stack|Invalid (typed )?array length|outside the bounds|is out of range\. It must/;

/** The text of an answer or a refusal, which a user would read. */
export function checkWording(message) {
  if (typeof message !== 'string' || message.trim() === '' || INTERNAL.test(message))
    throw new Error(`a user would be told: ${message}`);
}

/** Whether the work took its input. Any failure but a clear refusal is thrown on. */
export async function isTaken(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    checkWording(error.message);
    return false;
  }
}
