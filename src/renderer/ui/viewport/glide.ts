import { type Pose, poseBetween } from '../../../shared/geometry/pose';
import { useViewport } from './view-store';

/** In milliseconds: long enough to see which way the view went. */
const DURATION = 180;

export async function glideTo(pose: Pose): Promise<void> {
  const { viewer } = useViewport.getState();
  if (!viewer) return;
  const [from, start] = [viewer.state().pose, performance.now()];
  const moves = !document.hidden && !matchMedia('(prefers-reduced-motion: reduce)').matches;
  while (moves) {
    await new Promise(requestAnimationFrame);
    const share = (performance.now() - start) / DURATION;
    if (share >= 1) break;
    viewer.change({ pose: poseBetween(from, pose, 1 - (1 - share) ** 2) });
  }
  viewer.change({ pose });
}
