export interface KeyPress {
  readonly key: string;
  readonly code: string;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
}

/** As menus write keys, such as "CmdOrCtrl+Shift+Z". */
export function keysOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress): string {
  // With Alt on a Mac, or in another alphabet, a letter's key types something else.
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const isForeign = /^[^ -~]$|^Dead$/.test(key) || (altKey && code.startsWith('Digit'));
  const name = isForeign && position ? position : key.length === 1 ? key.toUpperCase() : key;
  // For a sign, Shift is only how some keyboards reach it.
  const shifts = shiftKey && !/^[^A-Z0-9]$/.test(name);
  return [(ctrlKey || metaKey) && 'CmdOrCtrl', altKey && 'Alt', shifts && 'Shift', name]
    .filter(Boolean)
    .join('+');
}
