import { MESSAGE_LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { counted } from '../wording';

/**
 * Gives a function that counts one connection's calls, and refuses those past the limit. Answers are not
 * counted, since the host asks for them.
 */
export function callLimiter(): () => void {
  let [second, calls] = [0, 0];
  return () => {
    const now = Math.floor(Date.now() / 1000);
    if (now !== second) [second, calls] = [now, 0];
    if (++calls <= MESSAGE_LIMITS.callsPerSecond) return;
    throw new Refusal(
      `more than ${counted(MESSAGE_LIMITS.callsPerSecond, 'call')} in a second. Send fewer, with more in each`,
    );
  };
}
