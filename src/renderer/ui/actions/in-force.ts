/** Which of the menus' choices and switches hold at this moment. */
import type { MenuAction } from '../../../shared/protocol/menu-actions';
import { layoutCommand } from '../../../shared/protocol/picture-menus';
import { useDocument } from '../document';
import { liveFeature } from '../look/live-features';
import { useEditor } from '../store';
import { useViewport } from '../viewport/view-store';

/** By command: the argument that would change nothing. */
function settings(): Partial<Record<string, string | number>> {
  const { view } = useViewport.getState();
  return {
    'world.debug-view': view?.overlay ?? view?.debugView,
    'world.quality': view?.quality,
    'world.render-scale': view?.renderScale,
    'world.slice': view?.section ? view.slice : 'off',
    'world.units': useDocument.getState().units,
    'world.sampler': useEditor.getState().status?.sampler,
  };
}

/** Nothing for an action that is neither a choice nor a switch. */
export function isInForce(action: MenuAction | undefined): boolean | undefined {
  if (action && 'toggle' in action) return liveFeature(action.toggle)?.enabled ?? false;
  const { view } = useViewport.getState();
  if (action && 'do' in action)
    return action.do === 'clock'
      ? view?.clock.runs
      : action.do === 'rates'
        ? view?.rates
        : undefined;
  if (!action || !('run' in action)) return undefined;
  if (action.run.startsWith('view.layout '))
    return action.run === layoutCommand(view?.layout ?? '');
  if (action.run === 'view.grid') return useEditor.getState().grid;
  if (action.run === 'world.findings focus') return view?.focus ?? false;
  const [command, argument] = action.run.split(' ');
  const setting = settings()[command];
  return setting === undefined ? undefined : String(setting) === argument;
}
