import {
  Amphora,
  File,
  FolderOpen,
  Footprints,
  History,
  type LucideIcon,
  Mountain,
  Printer,
  Sparkles,
  X,
} from 'lucide-react';
import { createElement, type ReactNode, useEffect, useState } from 'react';

import icon from '../../../../resources/icon.svg';
import { asArgument } from '../../../shared/protocol/console-text';
import { type Beginnings, type Template, TEMPLATES } from '../../../shared/protocol/workspace';
import { capitalized } from '../../../shared/wording';
import { askAndRun } from '../actions/files';
import { connection } from '../connection';
import { IconButton } from '../controls/panel-parts';
import { run } from '../session';
import { keysLabel } from '../shortcuts';
import { useEditor } from '../store';
import { closeDialog, Modal } from './modal';

const CARDS: Readonly<Record<Template, readonly [LucideIcon, string]>> = {
  prop: [Amphora, 'One object, in centimetres'],
  level: [Mountain, 'Ground to build on, in metres'],
  print: [Printer, 'A small part, in millimetres'],
  playground: [Footprints, 'Stairs, crates and a lift to try'],
};

function begin(command: string): void {
  closeDialog();
  void run(command, true);
}

function WorldRow({ path, isSample = false }: { path: string; isSample?: boolean }): ReactNode {
  const isOpen = useEditor(({ status }) => status?.path === path);
  const [, folder, file] = /^(.*)[\\/](.*?)(?:\.world)?(?:\.json)?$/s.exec(path) ?? ['', '', path];
  return (
    <button
      className="row"
      title={path}
      onClick={() => (isOpen ? closeDialog() : begin(`world.open ${asArgument(path)}`))}
    >
      {isSample ? <Sparkles size={14} /> : <File size={14} />}
      <span className="name">{isSample ? capitalized(file.replaceAll('-', ' ')) : file}</span>
      <span className="figure">{isOpen ? 'open now' : !isSample && folder}</span>
    </button>
  );
}

export function StartScreen(): ReactNode {
  const [beginnings, setBeginnings] = useState<Beginnings>();
  useEffect(() => void connection.then(({ host }) => host.beginnings()).then(setBeginnings), []);
  const open = (): void => {
    closeDialog();
    void askAndRun('open');
  };
  return (
    <Modal label="Start" className="start-screen">
      <header>
        <img src={icon} alt="" width={28} height={28} />
        <h2>Kiln</h2>
        <IconButton icon={X} label="Close" onClick={closeDialog} />
      </header>
      {beginnings?.untitledWork && (
        <button className="row left-work" onClick={() => begin('world.new prop; world.recover')}>
          <History size={14} /> Recover the untitled world that was never saved
        </button>
      )}
      <h3>New</h3>
      <div className="templates">
        {TEMPLATES.map((name, i) => (
          <button
            key={name}
            data-focus={i === 0 || undefined}
            onClick={() => begin(`world.new ${name}`)}
          >
            {createElement(CARDS[name][0], { size: 26, strokeWidth: 1.5 })}
            <strong>{capitalized(name)}</strong>
            <span className="muted">{CARDS[name][1]}</span>
          </button>
        ))}
      </div>
      <div className="worlds">
        <section aria-label="Recent">
          <h3>Recent</h3>
          {beginnings?.recent.slice(0, 7).map((path) => (
            <WorldRow key={path} path={path} />
          ))}
          <button className="row" onClick={open}>
            <FolderOpen size={14} /> Open…
          </button>
        </section>
        <section aria-label="Samples">
          <h3>Samples</h3>
          {beginnings?.samples.map((path) => (
            <WorldRow key={path} path={path} isSample />
          ))}
        </section>
      </div>
      <footer className="muted">
        <kbd>{keysLabel('CmdOrCtrl+K')}</kbd> finds any command <kbd>?</kbd> lists the shortcuts
      </footer>
    </Modal>
  );
}
