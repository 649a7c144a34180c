import { X } from 'lucide-react';
import type { ReactNode } from 'react';

import { MENU_ITEMS, MENUS } from '../../../shared/protocol/menus';
import { IconButton } from '../controls/panel-parts';
import { NUMBER_KEYS } from '../inspector/number-field';
import { TREE_KEYS } from '../outliner/tree-keys';
import { PLAY_KEYS } from '../play/play-keys';
import { keysLabel } from '../shortcuts';
import { TOOL_KEYS } from '../viewport/tool-keys';
import { closeDialog, Modal } from './modal';

type Shortcuts = readonly { readonly keys?: string; readonly label: string }[];

const GROUPS: Readonly<Record<string, Shortcuts>> = {
  ...Object.fromEntries(
    Object.keys(MENUS).map((name) => [
      name,
      MENU_ITEMS.filter(({ menu, keys }) => menu === name && keys),
    ]),
  ),
  ...TOOL_KEYS,
  'While playing': PLAY_KEYS,
  Outliner: TREE_KEYS,
  Inspector: NUMBER_KEYS,
};

export function ShortcutSheet(): ReactNode {
  return (
    <Modal label="Keyboard shortcuts" className="shortcut-sheet">
      <header>
        <h2>Keyboard shortcuts</h2>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </header>
      <div className="sheet" tabIndex={0} data-focus>
        <div>
          {Object.entries(GROUPS)
            .filter(([, shortcuts]) => shortcuts.length > 0)
            .map(([title, shortcuts]) => (
              <section key={title} aria-label={title}>
                <h3>{title}</h3>
                {shortcuts.map(({ keys, label }) => (
                  <p key={label}>
                    {label} <kbd>{keysLabel(keys!)}</kbd>
                  </p>
                ))}
              </section>
            ))}
        </div>
      </div>
    </Modal>
  );
}
