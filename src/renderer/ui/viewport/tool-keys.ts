import { type ActionName, KEY_TABLE } from '../../tools/key-table';

export interface ToolKey {
  readonly label: string;
  readonly keys: string;
}

function keysIn(wanted: string): ToolKey[] {
  return Object.values(KEY_TABLE)
    .filter(({ group }) => group === wanted)
    .map(({ label, keys }) => ({ label, keys: keys[0] }));
}

/** Every key of the viewport by heading, for the sheet of shortcuts. */
export const TOOL_KEYS: Readonly<Record<string, readonly ToolKey[]>> = {
  Tools: keysIn('Tools'),
  Transform: keysIn('Editing'),
  Camera: [...keysIn('View'), { label: 'Fly, with the right button held', keys: 'WASD QE' }],
};

/** For a tooltip, such as "Brush (B)". */
export function titleOf(action: ActionName, label = KEY_TABLE[action].label): string {
  return `${label} (${KEY_TABLE[action].keys[0]})`;
}
