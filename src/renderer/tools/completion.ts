import { asArgument } from '../../shared/protocol/console-text';
import type { CommandHelp } from '../../shared/protocol/messages';

export interface Completion {
  readonly text: string;
  readonly detail: string;
}

/** For an argument of this name, the names that the open world offers. */
export type WorldNames = Readonly<Partial<Record<string, readonly string[]>>>;

/** What can stand in the place of the word that `before` ends in. Monaco filters them by that word. */
export function completions(
  before: string,
  commands: readonly CommandHelp[],
  names: WorldNames,
): Completion[] {
  const typed = before.split(/[;\n]/).at(-1)!.trimStart().split(/\s+/).slice(0, -1);
  return commands.flatMap(({ name, summary, args }): Completion[] => {
    const words = name.split(' ');
    if (!words.every((word, i) => i >= typed.length || word === typed[i])) return [];
    if (typed.length < words.length) {
      const isLast = typed.length === words.length - 1;
      return isLast ? [{ text: words[typed.length], detail: summary.replaceAll('`', '') }] : [];
    }
    const argument = args.at(typed.length - words.length);
    const values = [...(argument?.choices ?? []), ...(names[argument?.name ?? ''] ?? [])];
    return values.map((value) => ({
      text: /^[\w.-]+$/.test(value) ? value : asArgument(value),
      detail: '',
    }));
  });
}
