import { refuseErrors } from '../bake/problems';
import type { Host } from '../host';
import type { ViewLink } from '../view/view-link';
import type { Argument } from './arguments';

export interface Context {
  readonly host: Host;
  /** Whether a creation that cannot be baked fails whatever waits for it. An editor carries on. */
  readonly strict: boolean;
  /** The view that commands act on. With no window it is made on first use, as it needs a GPU. */
  link(): Promise<ViewLink>;
  /** Set while there is no view yet. */
  readonly viewless?: boolean;
  /** What arguments named `path` and `dir` are relative to, if not this process's working folder. */
  readonly folder?: string;
}

export interface Answer {
  readonly text: string;
  /** What `--json` prints. */
  readonly data: unknown;
}

type Arguments = Record<string, Argument<unknown>>;

type Values<Args extends Arguments> = {
  [Name in keyof Args]: Args[Name] extends Argument<infer T>
    ? Args[Name] extends { optional: true }
      ? T | undefined
      : T
    : never;
};

export interface Command<Args extends Arguments = Arguments> {
  /** One word, or a word and a verb. */
  readonly name: string;
  readonly summary: string;
  /** In the order in which they are typed. */
  readonly args: Args;
  run(args: Values<Args>, context: Context): Answer | Promise<Answer>;
}

export function defineCommand<Args extends Arguments>(command: Command<Args>): Command {
  return command;
}

/** Waits until every bake has ended. */
export async function bakesSettled({ host, strict }: Context): Promise<void> {
  await host.loaded();
  await host.bakery.settled();
  if (strict) refuseErrors(host.problems);
}

/** Gives the view once it has the open world, whether or not its meshes are there. */
export async function readyView(context: Context): Promise<ViewLink> {
  const link = await context.link();
  await link.ready();
  return link;
}

/** Gives the view once every bake has ended and it holds all of their levels. */
export async function settledView(context: Context): Promise<ViewLink> {
  const link = await context.link();
  await bakesSettled(context);
  await link.settled();
  if (context.strict) refuseErrors(link.problems);
  return link;
}
