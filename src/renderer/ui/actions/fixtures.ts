/** Adds lights, fog volumes and paints. */
import { DAYLIGHT_KEYS } from '../../../shared/sky/suns';
import {
  appending,
  FIXTURE_NOUNS,
  type FixtureKind,
  fixturesIn,
  isVolume,
  VOLUME_LISTS,
} from '../../tools/fixtures/fixtures';
import { newFogVolume, newLamp, newPaint } from '../../tools/fixtures/new-fixtures';
import { showPanel } from '../dock-control';
import { edits, useDocument } from '../document';
import { whiteNits } from '../look/live-features';
import { toast } from '../store';
import { choose } from '../subjects';
import { toolbox } from '../viewport/tool-store';

/** For a world that has a sun already: weaker, and from the other side. */
const FILL = { type: 'sun', direction: [-0.6, -0.5, 0.6], illuminance: 20_000 };

async function entryFor(kind: FixtureKind): Promise<unknown> {
  if (kind === 'fog') return newFogVolume(toolbox.bench);
  if (kind === 'paint') return newPaint(toolbox.bench);
  if (kind !== 'sun') return newLamp(toolbox.bench, kind, whiteNits());
  const hasSun = fixturesIn(useDocument.getState().document).some((each) => each.kind === 'sun');
  return hasSun ? FILL : DAYLIGHT_KEYS;
}

export async function addFixture(kind: FixtureKind): Promise<void> {
  const entry = await entryFor(kind);
  const { document } = useDocument.getState();
  const list = isVolume(kind) ? VOLUME_LISTS[kind] : 'lights';
  const length = (document[list] as unknown[] | undefined)?.length ?? 0;
  // The first light puts out the daylight that a world has without any, so a lamp brings it along.
  const bringsSun = (kind === 'point' || kind === 'spot') && length === 0 && !document.sky;
  const entries = bringsSun ? [DAYLIGHT_KEYS, entry] : [entry];
  if (!(await edits.edit(`Add a ${FIXTURE_NOUNS[kind]}`, appending(document, list, entries))))
    return;
  useDocument.setState({ entered: undefined });
  toolbox.adjust({ tool: 'move' });
  await choose([[list, length + entries.length - 1]]);
  showPanel('inspector');
  if (bringsSun) toast('notice', 'The daylight is now a sun under Lights. Delete it for darkness.');
}
