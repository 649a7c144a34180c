/** Small pieces of the sentences that users read. */
import { closest, distance } from 'fastest-levenshtein';

/** The right name nearest to a wrong one, ignoring letter case. */
function nearestName(wrong: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;
  const lowered = names.map((name) => name.toLowerCase());
  return names[lowered.indexOf(closest(wrong.slice(0, 64).toLowerCase(), lowered))];
}

/** Two other letters in a short name make another word: who writes "cube" does not mean "cone". */
function isSlipFor(wrong: string, name: string): boolean {
  const haveSameLetters = [...wrong].sort().join() === [...name].sort().join();
  const most = name.length <= 4 && !haveSameLetters ? 1 : Math.ceil(name.length / 3);
  return distance(wrong, name) <= most;
}

/** "Did you mean …?" for a likely slip; otherwise the nearest name and the choices. */
export function suggestion(wrong: string, names: readonly string[]): string {
  const nearest = nearestName(wrong, names);
  if (nearest === undefined) return 'There are none to choose from.';
  if (isSlipFor(wrong.slice(0, 64).toLowerCase(), nearest.toLowerCase()))
    return `Did you mean ${quoted(nearest)}?`;
  const choices = names.slice(0, 24).join(', ') + (names.length > 24 ? ', …' : '');
  return `The nearest is ${quoted(nearest)}; the choices are ${choices}.`;
}

/** A user's text in quotes, with control characters escaped and its length limited. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function counted(count: number, noun: string): string {
  // Many modules word a limit as they load, and the first use of a locale takes 20 ms.
  const digits = Number.isSafeInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ',')
    : count.toLocaleString('en-US');
  return `${digits} ${noun}${count === 1 ? '' : 's'}`;
}

/** A measure, to a few significant digits. */
export function rounded(value: number, digits = 3): number {
  return Number(value.toPrecision(digits));
}

/** Columns for a fixed-width font: the first to the left, and the rest to the right. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string {
  const shown = (cell: string | number): string =>
    cell.toLocaleString('en-US', { maximumFractionDigits: 6 });
  const cells = [headings, ...rows].map((row) => row.map(shown));
  const widths = headings.map((_, i) =>
    cells.reduce((widest, row) => Math.max(widest, row[i].length), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i])))
        .join('  '),
    )
    .join('\n');
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The first few of some names, and how many more there are. */
export function listed(names: readonly string[], most = 4): string {
  const rest = names.length - most;
  return (
    names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en-US')} more` : '')
  );
}

/** A time of day, such as "18:30". */
export function clockOf(hours: number): string {
  const minutes = Math.round(60 * hours);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}
