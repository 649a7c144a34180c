/** At what size a view's samples are rendered. */
import type { Size } from '../../shared/protocol/messages';
import { LIT_VIEWS, type Moment, type Situation } from './feature';

/** As a share of the shown size. A diagnostic shows every pixel's own surface. */
export function scaleOf({ state, content, isDraft }: Situation): number {
  const { debugView, shownTexture, renderScale, switches } = state;
  if (
    isDraft ||
    switches.reference ||
    shownTexture ||
    (debugView !== 'off' && !LIT_VIEWS.includes(debugView))
  )
    return 1;
  return renderScale === 'auto' ? content.look.scene.render.temporal.scale : renderScale;
}

export function scaledSize({ width, height }: Size, scale: number): Size {
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

export function isReduced({ rendered, state }: Moment): boolean {
  return rendered.width < state.width || rendered.height < state.height;
}
