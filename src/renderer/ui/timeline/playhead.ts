import { useViewport } from '../viewport/view-store';
import { playheadIn, useTimeline } from './timeline-store';

/** In seconds, or nothing at rest. With `read`, its component is drawn again only when that changes. */
export function usePlayhead(read = (playhead?: number) => playhead): number | undefined {
  const timeline = useTimeline();
  return useViewport(({ view }) => read(playheadIn(timeline, view?.preview ?? null)));
}
