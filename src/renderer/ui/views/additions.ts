/** What the Add menu does for screens, openings, decals, shader panes and layouts. */
import type { KeyPath } from '../../../shared/document/fault';
import { freeName } from '../../../shared/document/fresh-name';
import type { JsonObject } from '../../../shared/document/json';
import { clamp } from '../../../shared/geometry/vector';
import { asArgument } from '../../../shared/protocol/console-text';
import type { Op } from '../../../shared/protocol/edits';
import { VIEW_ADDITIONS, type ViewAddition } from '../../../shared/protocol/menu-actions';
import { rounded } from '../../../shared/wording';
import { namesFor } from '../../tools/forms/names';
import { newFace, newOutlook, newPortals } from '../../tools/views/new-faces';
import { insetAmong } from '../../tools/views/pane-rects';
import { addAndChoose, namedEntry, viewPose } from '../actions/additions';
import { askForMaterialFile } from '../actions/files';
import { showPanel } from '../dock-control';
import { useDocument } from '../document';
import { whiteNits } from '../look/live-features';
import { run } from '../session';
import { choose, useOthers } from '../subjects';
import { toolbox } from '../viewport/tool-store';
import { editPane, showLayout } from './view-actions';

interface Adding {
  readonly ops: readonly Op[];
  readonly path: KeyPath;
}

export function isViewAddition(what: string): what is ViewAddition {
  return VIEW_ADDITIONS.some((each) => each === what);
}

function namesIn(section: string): string[] {
  return Object.keys(useDocument.getState().document[section] ?? {});
}

function adding(section: string, stem: string, value: unknown, before: readonly Op[] = []): Adding {
  const { name, ops } = namedEntry(section, stem, value);
  return { ops: [...before, ...ops], path: [section, name] };
}

/** The chosen one, or else the first. */
function inHand(section: string): string | undefined {
  const chosen = useOthers.getState().others.find(([top]) => top === section);
  return chosen ? String(chosen[1]) : namesIn(section).at(0);
}

/** It writes a file, and so is the host's to do. Gives its name. */
async function newShaderPane(): Promise<string | undefined> {
  const name = freeName('pane', new Set(namesIn('shaderPanes')));
  return (await run(`pipeline.new ${asArgument(name)}`, true))?.ok ? name : undefined;
}

/** What a screen shows, with the ops that add that. Nothing if the user has thought better of it. */
async function sourceOf(type: string): Promise<{ keys: JsonObject; ops?: Op[] } | undefined> {
  if (type === 'image' || type === 'video') {
    const keys = await askForMaterialFile(type === 'image' ? 'texture' : type);
    return keys && { keys };
  }
  if (type === 'pane') {
    const pane = inHand('shaderPanes') ?? (await newShaderPane());
    return pane === undefined ? pane : { keys: { pane } };
  }
  if (type !== 'camera') return { keys: {} };
  const camera = inHand('cameras');
  if (camera !== undefined) return { keys: { camera } };
  const { name, ops } = namedEntry('cameras', 'camera', viewPose());
  return { keys: { camera: name }, ops };
}

async function newScreen(type: string): Promise<Adding | undefined> {
  const luminance = clamp(rounded(whiteNits(), 2), 0.01, 1e9);
  const source = await sourceOf(type);
  if (!source) return undefined;
  const entry = await newFace(toolbox.bench, 'screens', { type, ...source.keys, luminance });
  return adding('screens', 'screen', entry, source.ops);
}

/** It looks out from the world's first spawn point or empty, or else from a new one where the view is. */
async function newWindow(): Promise<Adding> {
  const { bench } = toolbox;
  const entry = await newFace(bench, 'openings', { type: 'window' });
  const [to] = namesFor(bench.work().document, [], 'places');
  if (to !== undefined) return adding('openings', 'window', { ...entry, to });
  const outlook = newOutlook(bench.lens(), (entry.size as number[])[1]);
  const { name, ops } = namedEntry(
    'empties',
    freeName('outlook', new Set(namesIn('openings'))),
    outlook,
  );
  return adding('openings', 'window', { ...entry, to: name }, ops);
}

async function newPair(): Promise<Adding> {
  const taken = new Set<unknown>(namesIn('openings'));
  const names = [0, 1].map(() => freeName('portal', taken));
  const [first, value] = await newPortals(toolbox.bench, names);
  const { ops, path } = adding('openings', names[0], first);
  return { ops: [...ops, { op: 'insert', path: ['openings', names[1]], value }], path };
}

/** The editor's own view, with another set into its corner. */
function newLayout(): Adding {
  const camera = inHand('cameras');
  const inset = camera === undefined ? { type: 'parallel' } : { type: 'camera', camera };
  const panes = [{ type: 'seat' }, { ...inset, rect: insetAmong([]) }];
  return adding('layouts', 'layout', { panes });
}

async function planned(what: Exclude<ViewAddition, 'shader pane'>): Promise<Adding | undefined> {
  const { bench } = toolbox;
  if (what === 'layout') return newLayout();
  if (what === 'window') return newWindow();
  if (what === 'pair of portals') return newPair();
  if (what === 'decal') return adding('decals', what, await newFace(bench, 'decals', {}));
  if (what === 'mirror')
    return adding('openings', what, await newFace(bench, 'openings', { type: what }));
  return newScreen(what.split(' ')[0]);
}

export async function addView(what: ViewAddition): Promise<void> {
  if (what === 'shader pane') {
    const name = await newShaderPane();
    if (name === undefined) return;
    await choose([['shaderPanes', name]]);
    showPanel('inspector');
    return editPane(name);
  }
  const { ops, path } = (await planned(what)) ?? {};
  const label = `Add a ${what.endsWith('screen') ? 'screen' : what}`;
  if (!ops || !path || !(await addAndChoose(label, ops, path))) return;
  useDocument.setState({ entered: undefined });
  toolbox.adjust({ tool: 'move' });
  if (what === 'layout') showLayout(String(path[1]));
}
