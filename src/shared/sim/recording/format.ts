/** A recording's file: JSON, with the world as it was written, all that happened to it, and a hash for each tick. */
import { z } from 'zod';

import { explain } from '../../document/explain';
import { refuseFaults } from '../../document/fault';
import { type JsonObject, plainCopy } from '../../document/json';
import { point } from '../../document/look/values';
import type { World } from '../../document/schema';
import { isObject, keyed } from '../../document/schema-parts';
import { LIMITS } from '../../limits';
import type { Op } from '../../protocol/edits';
import { messageOf, Refusal } from '../../refusal';
import { counted } from '../../wording';
import { StateHash } from '../hash';
import { FULL_STICK, FULL_TURN, type Input } from '../input';
import type { Opening, Start } from '../simulation';

export const RECORDING_VERSION = 1;

/** Of each tick's hash. */
export const HASH_DIGITS = 8;

/** `buttons` is 1 for jump, plus 2 for run. */
export type PackedInput = readonly [
  right: number,
  forward: number,
  heading: number,
  pitch: number,
  buttons: number,
];

/** It happens once `tick` ticks are complete. An input holds until the seat's next. */
export type Happening = { readonly tick: number } & (
  | { readonly type: 'input'; readonly seat: number; readonly input: PackedInput | null }
  | { readonly type: 'edit'; readonly ops: readonly Op[] }
  | { readonly type: 'join'; readonly seat: number; readonly start?: Start }
  | { readonly type: 'leave'; readonly seat: number }
);

export interface Recording {
  readonly kilnRecording: typeof RECORDING_VERSION;
  readonly world: JsonObject;
  readonly opening: Opening;
  /** By key: a mark of each other world that was played, as it first was. A replay that differs names those that have changed. */
  readonly far?: Readonly<Record<string, string>>;
  /** In the order of their ticks. */
  readonly events: readonly Happening[];
  /** The start of the state's hash after each tick, one after another. */
  readonly hashes: string;
}

export function ticksOf({ hashes }: Recording): number {
  return hashes.length / HASH_DIGITS;
}

export function markOf(world: World): string {
  const hash = new StateHash();
  hash.addText(JSON.stringify(world));
  return hash.toString();
}

export function packed({ right, forward, heading, pitch, jump, run }: Input): PackedInput {
  return [right, forward, heading, pitch, Number(jump) + 2 * Number(run)];
}

export function unpacked([right, forward, heading, pitch, buttons]: PackedInput): Input {
  return { right, forward, heading, pitch, jump: (buttons & 1) > 0, run: (buttons & 2) > 0 };
}

const upTo = (most: number): z.ZodInt => z.int().min(0).max(most);
const either = (most: number): z.ZodInt => z.int().min(-most).max(most);

function schemas(): { shell: z.ZodType; event: z.ZodType } {
  const [tick, seat] = [upTo(LIMITS.recordedTicks), upTo(LIMITS.seats - 1)];
  const start = keyed({ position: point, heading: z.number().min(-1e9).max(1e9) }).optional();
  const key = z.string().refine((name) => name !== '__proto__', 'cannot be "__proto__"');
  const path = z.array(z.union([key, z.int().min(0)])).max(LIMITS.textNesting);
  const value = z.unknown().refine((given) => given !== undefined, 'is missing');
  const at = z.int().min(0).optional();
  const op = z.discriminatedUnion('op', [
    keyed({ op: z.literal('set'), path, value }),
    keyed({ op: z.literal('insert'), path, value, at }),
    keyed({ op: z.literal('remove'), path }),
    keyed({ op: z.literal('move'), path, to: path }),
    keyed({ op: z.literal('rename'), path, key, at }),
  ]);
  const stick = either(FULL_STICK);
  const input = z.tuple([stick, stick, upTo(FULL_TURN - 1), either(FULL_TURN / 4), upTo(3)]);
  return {
    event: z.discriminatedUnion('type', [
      keyed({ tick, type: z.literal('input'), seat, input: input.nullable() }),
      keyed({ tick, type: z.literal('edit'), ops: z.array(op) }),
      keyed({ tick, type: z.literal('join'), seat, start }),
      keyed({ tick, type: z.literal('leave'), seat }),
    ]),
    shell: keyed({
      kilnRecording: z.literal(RECORDING_VERSION),
      world: z.record(z.string(), z.unknown()),
      opening: keyed({ players: upTo(LIMITS.seats).optional(), start, fallback: start }),
      far: z.record(z.string(), z.string()).optional(),
      events: z.array(z.unknown()),
      hashes: z
        .string()
        .refine(
          (all) => all.length <= HASH_DIGITS * LIMITS.recordedTicks,
          `a recording has at most ${counted(LIMITS.recordedTicks, 'tick')}`,
        )
        .refine(
          (all) => all.length % HASH_DIGITS === 0 && !/[^0-9a-f]/.test(all),
          `must be ${HASH_DIGITS} hexadecimal digits for each tick`,
        ),
    }),
  };
}

/** Made by the first reading. */
let known: ReturnType<typeof schemas> | undefined;

function checked(text: string): Recording {
  if (text.length > LIMITS.fileBytes)
    throw new Refusal(`it has more than ${counted(LIMITS.fileBytes, 'byte')}`);
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`it is not JSON: ${JSON.stringify(messageOf(error)).slice(1, -1)}`);
  }
  const version = isObject(parsed) ? parsed.kilnRecording : undefined;
  if (typeof version !== 'number')
    throw new Refusal('it is not a recording: it has no "kilnRecording"');
  if (version > RECORDING_VERSION)
    throw new Refusal(
      `it is in format ${version}, which is newer than this Kiln reads (${RECORDING_VERSION}). Update Kiln to replay it.`,
    );
  const { shell, event } = (known ??= schemas());
  const check = (schema: z.ZodType, part: unknown, at: (string | number)[]): void => {
    const issues = schema.safeParse(part).error?.issues.slice(0, 100);
    if (issues)
      refuseFaults(
        explain(
          issues.map((each) => ({ ...each, path: [...at, ...each.path] })),
          parsed,
        ),
      );
  };
  check(shell, parsed, []);
  const recording = plainCopy(parsed) as Recording;
  recording.events.forEach((each, i) => {
    check(event, each, ['events', i]);
    if (each.tick < (recording.events[i - 1]?.tick ?? 0) || each.tick > ticksOf(recording))
      refuseFaults([
        { path: ['events', i, 'tick'], cause: 'is before the last event, or after the last tick' },
      ]);
  });
  return recording;
}

/** Refuses with the file's name, the key path and the cause. A replay checks the world and its edits. */
export function readRecording(file: string, text: string): Recording {
  try {
    return checked(text);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${file}: ${error.message}`) : error;
  }
}

/** With a line for each event. */
export function textOfRecording({ events, ...rest }: Recording): string {
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  return `${JSON.stringify(rest).slice(0, -1)},"events":[\n${lines}\n]}\n`;
}
