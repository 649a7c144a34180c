/** What the timeline does to keys. Each is one undo step. */
import { sameJson } from '../../../shared/document/json';
import {
  keyTime,
  withKey,
  withKeysMoved,
  withoutKeys,
} from '../../../shared/document/motion/key-edits';
import type { Ease, Key } from '../../../shared/document/motion/keys';
import { counted } from '../../../shared/wording';
import { changingKeys, type KeyAddress } from '../../tools/motion/sheet';
import { edits, useDocument } from '../document';
import { useOthers } from '../subjects';
import { playheadIn, scrubTo, useTimeline } from './timeline-store';

function editKeys(
  verb: string,
  keys: readonly KeyAddress[],
  change: (keys: readonly Key[], times: number[]) => Key[],
): Promise<boolean> {
  const { sheet } = useTimeline.getState();
  return edits.edit(`${verb} ${counted(keys.length, 'key')}`, () =>
    sheet ? changingKeys(useDocument.getState().document, sheet, keys, change) : [],
  );
}

/** Those that are still there: an undo may have taken some. */
export function chosenKeys({ sheet, chosen } = useTimeline.getState()): (KeyAddress & Key)[] {
  return chosen.flatMap(({ lane, time }) => {
    const key = sheet?.lanes.at(lane)?.keys.find((each) => each.time === time);
    return key ? { ...key, lane } : [];
  });
}

/** Holds the pose there is. Without a lane: in those of the chosen slots, or else in all. */
export async function addKeys(
  time = playheadIn(useTimeline.getState()) ?? 0,
  only?: number,
): Promise<void> {
  const { lanes = [] } = useTimeline.getState().sheet ?? {};
  const { others } = useOthers.getState();
  const all = [...lanes.keys()];
  const own =
    only === undefined
      ? all.filter((i) => others.some((path) => sameJson(path, lanes[i].owner)))
      : [only];
  const chosen = (own.length > 0 ? own : all).map((lane) => ({ lane, time }));
  if (!(await editKeys('Add', chosen, (keys) => withKey(keys, time)))) return;
  useTimeline.setState({ chosen });
  scrubTo(time);
}

export function removeKeys(): Promise<boolean> {
  return editKeys('Remove', chosenKeys(), withoutKeys);
}

export function easeKeys(wanted: Ease): Promise<boolean> {
  const ease = wanted === 'linear' ? undefined : wanted;
  return editKeys('Ease', chosenKeys(), (keys, times) =>
    times.reduce((eased, time) => withKey(eased, time, { ease }), [...keys]),
  );
}

/** To the next key of any lane, in one direction. */
export function stepToKey(direction: 1 | -1): void {
  const state = useTimeline.getState();
  const playhead = playheadIn(state) ?? -direction * 1e-9;
  const times = (state.sheet?.lanes ?? []).flatMap(({ keys }) =>
    keys.map(({ time }) => keyTime(time)),
  );
  const [next = playhead] = times
    .filter((time) => direction * (time - playhead) > 0)
    .sort((a, b) => direction * (a - b));
  scrubTo(keyTime(next));
}

/** The chosen keys in the hands of the pointer. None goes before 0. */
export class KeyDrag {
  private readonly document = useDocument.getState().document;
  private readonly sheet = useTimeline.getState().sheet!;
  private readonly held = chosenKeys();
  private hasBegun = false;

  constructor(private readonly copies: boolean) {}

  moveBy(wanted: number): void {
    const { document, sheet, held, copies } = this;
    if (!this.hasBegun)
      void edits.begin(`${copies ? 'Copy' : 'Move'} ${counted(held.length, 'key')}`);
    this.hasBegun = true;
    const by = Math.max(wanted, ...held.map(({ time }) => -time));
    void edits.preview(
      changingKeys(document, sheet, held, (keys, times) => withKeysMoved(keys, times, by, copies)),
    );
    useTimeline.setState({
      chosen: held.map(({ lane, time }) => ({ lane, time: Number((time + by).toFixed(9)) })),
    });
  }

  /** Gives whether they had moved. */
  end(way: 'commit' | 'cancel'): boolean {
    if (this.hasBegun) void edits[way]();
    if (way === 'cancel') useTimeline.setState({ chosen: this.held });
    return this.hasBegun;
  }
}
