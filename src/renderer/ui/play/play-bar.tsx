/** What the viewport shows of play: a button that starts it, and then a bar and the keys. */
import { Eye, Mouse, Pause, PersonStanding, Play, Square, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';

import { LIMITS } from '../../../shared/limits';
import type { PlayStatus } from '../../../shared/protocol/play';
import { MAIN_PANE } from '../../../shared/views/layouts';
import { counted } from '../../../shared/wording';
import { isSelecting } from '../../tools/actions';
import { run } from '../session';
import { useEditor } from '../store';
import { BarButton } from '../viewport/bars/parts';
import { canvas } from '../viewport/canvas';
import { useTools } from '../viewport/tool-store';
import { PLAY_DEEDS } from './play-actions';
import { isFollowed, usePlay } from './play-store';

const LOOKING = {
  locked: [['Esc', 'free the mouse']],
  free: [
    ['Right drag', 'look'],
    ['F', 'mouse look'],
  ],
  refused: [['Right drag or arrows', 'look']],
};

function Tick(): ReactNode {
  return <output aria-label="Tick">tick {usePlay((state) => state.tick)}</output>;
}

function PlayerButtons({ camera }: Pick<PlayStatus, 'camera'>): ReactNode {
  const mouse = usePlay((state) => state.mouse);
  return (
    <>
      <BarButton label="First or third person (V)" act={PLAY_DEEDS['switch-person']}>
        {camera === 'first' ? <Eye size={15} /> : <PersonStanding size={15} />}
      </BarButton>
      {camera !== 'free' && (
        <BarButton label="Mouse look (F)" pressed={mouse === 'locked'} act={PLAY_DEEDS.mouse}>
          <Mouse size={15} />
        </BarButton>
      )}
    </>
  );
}

function Players({ seats, tape }: PlayStatus): ReactNode {
  const counts = Array.from({ length: LIMITS.seats }, (_, i) => i + 1);
  return (
    <select
      aria-label="Players"
      title="Split the screen. A further gamepad also joins by its bottom face button."
      value={seats.filter(Boolean).length}
      disabled={tape === 'replaying'}
      onChange={({ target }) => {
        canvas.focus();
        void run(`world.play players ${target.value}`, true);
      }}
    >
      {counts.map((count) => (
        <option key={count} value={count}>
          {counted(count, 'player')}
        </option>
      ))}
    </select>
  );
}

export function PlayButton(): ReactNode {
  if (useEditor((state) => state.status?.play !== undefined)) return null;
  return (
    <div className="segments play-button">
      <BarButton label="Play (F5)" act={PLAY_DEEDS.play}>
        <Play size={15} />
      </BarButton>
    </div>
  );
}

export function PlayBar(): ReactNode {
  const play = useEditor((state) => state.status?.play);
  if (!play) return null;
  const { paused, pace, rate, lockstep, tape } = play;
  const signs = [tape, pace !== rate && `${pace} ticks/s`, lockstep && 'lockstep'].filter(Boolean);
  return (
    <div className="segments play-bar" role="group" aria-label="Play">
      <BarButton label="Stop (F5)" act={PLAY_DEEDS.play}>
        <Square size={13} /> Stop
      </BarButton>
      <BarButton label={paused ? 'Resume (F6)' : 'Pause (F6)'} act={PLAY_DEEDS.pause}>
        {paused ? <Play size={15} /> : <Pause size={15} />}
      </BarButton>
      {paused && (
        <BarButton label="One tick (F7)" act={() => run('world.rate step', true)}>
          <StepForward size={15} />
        </BarButton>
      )}
      {play.hasPlayer && <PlayerButtons camera={play.camera} />}
      {play.hasPlayer && <Players {...play} />}
      {signs.length > 0 && <strong>{signs.join(' · ')}</strong>}
      {(paused || signs.length > 0) && <Tick />}
    </div>
  );
}

/** Where the tool works while the pointer is locked: the middle of the first player's pane. */
export function Crosshair(): ReactNode {
  const isLocked = usePlay((state) => state.mouse === 'locked');
  const pane = useTools(({ settings, overlay }) =>
    isLocked && !isSelecting(settings.tool)
      ? overlay.panes.find(({ pane }) => pane.name === MAIN_PANE)?.pane
      : undefined,
  );
  if (!pane) return null;
  const { x, y, width, height } = pane;
  return <i className="crosshair" style={{ left: x + width / 2, top: y + height / 2 }} />;
}

export function PlayHints(): ReactNode {
  const follows = useEditor((state) => isFollowed(state.status?.play));
  const mouse = usePlay((state) => state.mouse);
  const hasTool = useTools((state) => !isSelecting(state.settings.tool));
  if (!follows) return null;
  const hints = [
    ['WASD', 'walk'],
    ['Shift', 'run'],
    ['Space', 'jump'],
    ...LOOKING[mouse],
    ...(hasTool
      ? [
          ['Click or drag', 'use the tool'],
          ['Q', 'put it down'],
        ]
      : [
          ['1', 'add'],
          ['2', 'carve'],
        ]),
  ];
  return (
    <p className="play-hints" aria-label="Keys of play" data-mouse={mouse} data-tool={hasTool}>
      {hints.map(([keys, deed]) => (
        <span key={keys}>
          <kbd>{keys}</kbd> {deed}
        </span>
      ))}
    </p>
  );
}
