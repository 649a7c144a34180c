import { type ActionName, KEY_TABLE } from '../../tools/key-table';

export interface ToolKey {
  readonly group: string;
  readonly label: string;
  readonly keys: string;
}

/** Every key of the viewport, for the sheet of shortcuts. */
export const TOOL_KEYS: readonly ToolKey[] = [
  ...Object.values(KEY_TABLE).map(({ group, label, keys }) => ({ group, label, keys: keys[0] })),
  { group: 'View', label: 'Fly, while the right button is held', keys: 'W A S D Q E' },
];

/** For a tooltip, such as "Brush (B)". */
export function titleOf(action: ActionName, label = KEY_TABLE[action].label): string {
  return `${label} (${KEY_TABLE[action].keys[0]})`;
}
