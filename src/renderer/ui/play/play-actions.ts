/** What the Play menu, the bar and the keys of play do. */
import type { PlayDeed } from '../../../shared/protocol/menu-actions';
import type { Person } from '../../../shared/protocol/play';
import { showPanel } from '../dock-control';
import { run } from '../session';
import { canvas } from '../viewport/canvas';
import { isFollowed, playStatus, usePlay } from './play-store';

/** The next start has it too. */
let person: Person = 'third';

/** A browser grants it only just after a key or a click, and some never do. */
async function lockPointer(): Promise<void> {
  canvas.focus();
  try {
    await canvas.requestPointerLock();
  } catch {
    usePlay.setState({ mouse: 'refused' });
  }
}

async function start(place: 'here' | '' = ''): Promise<void> {
  showPanel('viewport');
  const locked = lockPointer();
  const result = await run(`world.play start ${person} ${place}`, true);
  await locked;
  if (!result?.ok) document.exitPointerLock();
}

/** @param seat From 0. */
function lookThrough(camera: Person, seat = 0): Promise<unknown> {
  if (seat === 0) person = camera;
  return playStatus()?.hasPlayer ? run(`world.play camera ${camera} ${seat + 1}`, true) : start();
}

export function switchPerson(seat: number): Promise<unknown> {
  return lookThrough(playStatus()?.seats[seat] === 'third' ? 'first' : 'third', seat);
}

export const PLAY_DEEDS: Readonly<Record<PlayDeed, () => unknown>> = {
  play: () => (playStatus() ? run('world.play stop', true) : start()),
  here: () => start('here'),
  first: () => lookThrough('first'),
  third: () => lookThrough('third'),
  'switch-person': () => switchPerson(0),
  pause: () => run(`world.rate ${playStatus()?.paused ? 'resume' : 'pause'}`, true),
  mouse() {
    if (document.pointerLockElement) document.exitPointerLock();
    else if (isFollowed(playStatus())) void lockPointer();
  },
};
