/** What the menus are written with. */
import type { MenuAction, MenuItem } from './menu-actions';

export type Extras = Partial<Omit<MenuItem, 'label' | 'action'>>;

export function item(label: string, action: MenuAction, keys?: string, extras?: Extras): MenuItem {
  return { label, action, keys: keys?.replace('Ctrl', 'CmdOrCtrl'), ...extras };
}

export function quietly(run: string): MenuAction {
  return { run, quiet: true };
}

/** With a line between each group and the next. */
export function grouped<Item extends MenuItem>(...groups: readonly (readonly Item[])[]): Item[] {
  return groups
    .filter((group) => group.length > 0)
    .flatMap((group, i) => group.map((each, j) => ({ ...each, startsGroup: i > 0 && j === 0 })));
}
