import { type ReactNode, useState } from 'react';

import { asArgument } from '../../../shared/protocol/console-text';
import { LARGEST_PICTURE, type Size } from '../../../shared/protocol/messages';
import { askForFile } from '../actions/files';
import { runAndTell } from '../session';
import { toast } from '../store';
import { useViewport } from '../viewport/view-store';
import { Amount, Row, Segments } from './dialog-fields';
import { closeDialog, Modal } from './modal';

const SIZES = {
  HD: { width: 1920, height: 1080 },
  '4K': { width: 3840, height: 2160 },
  '8K': { width: 7680, height: 4320 },
  Square: { width: 2048, height: 2048 },
};

const SIDES = { width: 'Width', height: 'Height' } as const;

function readSide(text: string): number | undefined {
  const pixels = Number(text);
  return Number.isInteger(pixels) && pixels >= 1 && pixels <= LARGEST_PICTURE ? pixels : undefined;
}

async function save({ width, height }: Size): Promise<void> {
  closeDialog();
  const path = await askForFile('picture');
  if (path === undefined) return;
  toast('notice', `Drawing ${width} × ${height} pixels…`);
  await runAndTell(`world.screenshot ${asArgument(path)} ${width}x${height}`);
}

export function PictureDialog(): ReactNode {
  const [view] = useState<Size>(() => useViewport.getState().view ?? SIZES.HD);
  const [size, setSize] = useState(view);
  /** Counts the sizes chosen by name, each of which takes the place of what was typed. */
  const [choices, setChoices] = useState(0);
  const sizes: Record<string, Size> = { View: view, ...SIZES };
  const named = Object.keys(sizes).find(
    (name) => sizes[name].width === size.width && sizes[name].height === size.height,
  );
  return (
    <Modal label="Save a picture" className="options-dialog">
      <h2>Save a picture</h2>
      <p className="muted">
        A settled PNG without the grid or gizmos. It shows the view from top to bottom, and as much
        to the sides as its shape allows.
      </p>
      <form action={() => void save(size)}>
        <Segments
          label="Size"
          options={Object.fromEntries(Object.keys(sizes).map((name) => [name, name]))}
          value={named ?? ''}
          choose={(name) => {
            setSize(sizes[name]);
            setChoices(choices + 1);
          }}
        />
        {(['width', 'height'] as const).map((side) => (
          <Row key={`${side} ${choices}`} label={SIDES[side]}>
            <Amount
              label={SIDES[side]}
              first={String(size[side])}
              read={readSide}
              advice={`A whole number of pixels, up to ${LARGEST_PICTURE}`}
              choose={(pixels) => setSize({ ...size, [side]: pixels })}
            />
          </Row>
        ))}
        <div className="choices">
          <button type="button" onClick={closeDialog}>
            Cancel
          </button>
          <button className="primary" data-focus>
            Save…
          </button>
        </div>
      </form>
    </Modal>
  );
}
