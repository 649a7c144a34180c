import fuzzysort from 'fuzzysort';
import { type KeyboardEvent, type ReactNode, useState } from 'react';

import type { CommandHelp } from '../../../shared/protocol/messages';
import { MENU_ITEMS } from '../../../shared/protocol/menus';
import { type ActionName, KEY_TABLE } from '../../tools/key-table';
import { isAvailable, perform } from '../actions/perform';
import { focusPanel } from '../dock-control';
import { run } from '../session';
import { keysLabel } from '../shortcuts';
import { useEditor } from '../store';
import { toolbox } from '../viewport/tool-store';
import { closeDialog, Modal } from './modal';

const MOST_LISTED = 60;

interface Offer {
  readonly label: string;
  readonly detail: string;
  readonly keys?: string;
  /** Its menu's name and its label, so that "add sun" finds it too. */
  readonly inMenu?: string;
  readonly isAvailable: boolean;
  /** Gives text to go on typing from, if it needs arguments. */
  readonly choose: () => string | void;
}

function commandOffer({ name, summary, usage, args }: CommandHelp, typed = name): Offer {
  const lacksArguments = typed.trim() === name && args.some(({ optional }) => !optional);
  return {
    label: typed,
    detail: typed === name ? summary.replaceAll('`', '') : usage,
    isAvailable: true,
    choose() {
      if (lacksArguments) return `${name} `;
      closeDialog();
      return void run(typed);
    },
  };
}

/** Of the viewport's editing keys, these mean something with the pointer elsewhere. */
const SWITCHES: readonly ActionName[] = ['axes', 'snap', 'surfaceSnap', 'enterOrLeave'];

const TOOL_OFFERS = (Object.keys(KEY_TABLE) as ActionName[])
  .filter((action) => KEY_TABLE[action].group !== 'Editing' || SWITCHES.includes(action))
  .map((action): Offer => {
    const { label, group, keys } = KEY_TABLE[action];
    return {
      label,
      detail: group,
      inMenu: `${group} ${label}`,
      keys: keys[0],
      isAvailable: true,
      choose() {
        closeDialog();
        focusPanel('viewport');
        toolbox.perform(action);
      },
    };
  });

/** Text that starts with a command and a space is that command, to be run as it is typed. */
function offersFor(
  typed: string,
  commands: readonly CommandHelp[],
): { offer: Offer; label: ReactNode }[] {
  const begun = commands
    .filter(({ name }) => typed.startsWith(`${name} `))
    .sort((a, b) => b.name.length - a.name.length);
  const asTyped = begun
    .slice(0, 1)
    .map((command) => ({ offer: commandOffer(command, typed), label: typed }));
  const offers = [
    ...MENU_ITEMS.map((item): Offer => ({
      label: item.label,
      detail: item.menu,
      inMenu: `${item.menu} ${item.label}`,
      keys: item.keys,
      isAvailable: isAvailable(item),
      choose() {
        closeDialog();
        perform(item.action);
      },
    })),
    ...TOOL_OFFERS,
    ...commands.map((command) => commandOffer(command)),
  ];
  if (typed.trim() === '')
    return offers
      .filter((offer) => offer.isAvailable)
      .map((offer) => ({ offer, label: offer.label }));
  const found = fuzzysort.go(typed, offers, {
    keys: ['label', 'inMenu'],
    limit: MOST_LISTED,
    threshold: 0.2,
    scoreFn: ({ score, obj }) => (obj.isAvailable ? score : 0.6 * score),
  });
  const marked = found.map(({ obj: offer, 0: match }) => ({
    offer,
    label:
      match.score > 0 ? match.highlight((part, i) => <mark key={i}>{part}</mark>) : offer.label,
  }));
  return [
    ...asTyped,
    ...marked.filter(({ offer }) => asTyped.length === 0 || offer.label !== typed.trim()),
  ];
}

function scrollIntoView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

export function CommandPalette(): ReactNode {
  const commands = useEditor((state) => state.commands);
  const [{ typed, at }, setState] = useState({ typed: '', at: 0 });
  const offers = offersFor(typed, commands);
  const take = (offer: Offer | undefined): void => {
    const more = offer?.isAvailable ? offer.choose() : undefined;
    if (more) setState({ typed: more, at: 0 });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: offers.length - 1 }[event.key];
    if (step !== undefined) setState({ typed, at: (at + step) % offers.length || 0 });
    else if (event.key === 'Enter') take(offers.at(at)?.offer);
    else return;
    event.preventDefault();
  };
  return (
    <Modal label="Command palette" className="command-palette">
      <input
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="palette-offers"
        aria-activedescendant={`palette-offer-${at}`}
        placeholder="Search menus, tools and commands"
        spellCheck={false}
        data-focus
        value={typed}
        onChange={({ target }) => setState({ typed: target.value, at: 0 })}
        onKeyDown={onKeyDown}
      />
      <div
        id="palette-offers"
        role="listbox"
        aria-label="Matches"
        tabIndex={-1}
        onPointerDown={(event) => event.preventDefault()}
      >
        {offers.map(({ offer, label }, i) => (
          <div
            key={`${offer.detail} ${offer.label}`}
            id={`palette-offer-${i}`}
            role="option"
            aria-selected={i === at}
            aria-disabled={!offer.isAvailable}
            ref={i === at ? scrollIntoView : undefined}
            onClick={() => take(offer)}
          >
            <span>{label}</span>
            <span className="muted">{offer.detail}</span>
            {offer.keys && <kbd>{keysLabel(offer.keys)}</kbd>}
          </div>
        ))}
        {offers.length === 0 && <p className="empty">Nothing matches.</p>}
      </div>
    </Modal>
  );
}
