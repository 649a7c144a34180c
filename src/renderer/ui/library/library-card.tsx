import { Shapes } from 'lucide-react';
import { type HTMLAttributes, type ReactNode, useEffect, useRef } from 'react';

import { counted } from '../../../shared/wording';
import { BakeIcon } from '../controls/icons';
import { NameInput } from '../controls/name-input';
import { compact, statusOfCreation } from '../controls/panel-parts';
import { useEditor } from '../store';
import { CREATION_DRAG_TYPE } from './creation-drag';
import { THUMBNAIL_SIDE, useThumbnails, wantThumbnail } from './thumbnails';

function Picture({ name }: { name: string }): ReactNode {
  const image = useThumbnails(({ drawn }) => drawn.get(name)?.image);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => wantThumbnail(name), [name]);
  useEffect(() => {
    // In memory, which spares the GPU a texture for each card.
    if (image)
      canvas.current!.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  }, [image]);
  return (
    <div className="picture">
      {image ? (
        <canvas ref={canvas} width={THUMBNAIL_SIDE} height={THUMBNAIL_SIDE} />
      ) : (
        <Shapes size={22} />
      )}
    </div>
  );
}

interface Props extends HTMLAttributes<HTMLElement> {
  readonly name: string;
  /** Given while it is being renamed. */
  readonly finishRenaming: ((name: string | undefined) => void) | undefined;
}

export function LibraryCard({ name, finishRenaming, ...rest }: Props): ReactNode {
  const status = useEditor((state) => statusOfCreation(state.status, name));
  const facts = status
    ? `${counted(status.placements, 'placement')}, ${counted(status.triangles, 'triangle')}`
    : 'not placed';
  return (
    <div
      className="library-card"
      role="option"
      aria-label={name}
      title={`${name}: ${facts}. Drag it into the viewport to place a copy.`}
      draggable={!finishRenaming}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData(CREATION_DRAG_TYPE, name);
        dataTransfer.effectAllowed = 'copy';
      }}
      {...rest}
    >
      <Picture name={name} />
      <span className="marks">
        <BakeIcon status={status} />
        {status && status.placements > 1 && (
          <span className="badge">×{compact.format(status.placements)}</span>
        )}
      </span>
      {finishRenaming ? (
        <NameInput name={name} finish={finishRenaming} />
      ) : (
        <span className="name">{name}</span>
      )}
    </div>
  );
}
