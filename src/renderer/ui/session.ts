/** Joins the viewport to the host, and runs what the menus and the console ask for. */
import type { CommandResult } from '../../shared/protocol/messages';
import { connect, type Port, type Remote } from '../../shared/protocol/port';
import { messageOf } from '../../shared/refusal';
import { painterApi } from '../frame/materials/painter-api';
import type { Viewer } from '../frame/viewer';
import { requestDevice } from '../gpu/device';
import { samplerApi } from '../gpu/sampler/sampler-api';
import { connection, type Host, onConnected } from './connection';
import { restoreLayout, showPanel } from './dock-control';
import { edits, mirrorApi } from './document';
import { openHostPort } from './host-port';
import { log, toast, useEditor } from './store';
import { useViewport } from './viewport/view-store';

const RETRY_MS = 1000;
const EYE_REST_MS = 100;

function reportEye(host: Remote<Host>): void {
  let timer: number | undefined;
  useViewport.subscribe(({ view }, before) => {
    if (!view || view.pose === before.view?.pose) return;
    clearTimeout(timer);
    // It is only a hint, so an eye that is out of range, or a host that has gone, does not matter.
    timer = window.setTimeout(
      () => void host.lookFrom(view.pose.position).catch(() => undefined),
      EYE_REST_MS,
    );
  });
}

/** Takes the quality that the user last had, and from then on remembers each change. */
async function restoreQuality(host: Remote<Host>, viewer: Viewer): Promise<void> {
  viewer.change({ quality: await host.quality() });
  useViewport.subscribe(({ view }, before) => {
    if (view && view.quality !== before.view?.quality)
      void host.rememberQuality(view.quality).catch(() => undefined);
  });
}

/** A host that comes back at the same address may have newer code, so the page starts afresh. */
function awaitHost(): void {
  const advice = useEditor.getState().status?.dirty
    ? 'Its process has ended. Start Kiln again, and it offers your unsaved edits back.'
    : 'Its process has ended. Start Kiln again; the world file is untouched.';
  useEditor.setState({ outage: { title: 'Kiln has stopped', advice } });
  const retry = (): unknown =>
    setTimeout(() => void openHostPort().then(() => location.reload(), retry), RETRY_MS);
  retry();
}

export interface Greeting {
  readonly host: Remote<Host>;
  readonly layout: unknown;
  /** Resolves when the host has answered. */
  readonly answered: Promise<unknown>;
}

/** Asks for the world. It needs no panels. */
export async function greetHost(
  viewer: Viewer,
  port: Port | undefined,
): Promise<Greeting | undefined> {
  if (!port) return void awaitHost();
  const ownDevice = (): Promise<GPUDevice | undefined> => requestDevice(navigator.gpu);
  const lent = { ...samplerApi(ownDevice), ...painterApi(ownDevice) };
  const host = connect<Host>(port, viewer, awaitHost, { ...mirrorApi, ...lent });
  onConnected({ host });
  reportEye(host);
  const [layout] = await Promise.all([
    host.layout(),
    restoreQuality(host, viewer),
    host.followDocument(),
  ]);
  return { host, layout, answered: Promise.all([host.offerSampler(), host.hello()]) };
}

/** Once the panels are there. */
export async function startSession({ host, layout, answered }: Greeting): Promise<void> {
  restoreLayout(host, layout);
  await answered;
  useEditor.setState({ commands: await host.commands() });
  const { isFresh, untitledWork } = await host.beginnings();
  if (isFresh) useEditor.setState({ dialog: { name: 'start' } });
  else if (untitledWork && !useEditor.getState().status?.recovery)
    toast('notice', 'An untitled world was left unsaved. File ▸ Start Screen recovers it.');
}

async function runNow(text: string): Promise<CommandResult[]> {
  const { host } = await connection;
  await edits.settled();
  return host.run(text).catch((error: unknown) => [{ ok: false, text: messageOf(error) }]);
}

async function whileBusy<T>(work: Promise<T>): Promise<T> {
  useEditor.setState(({ running }) => ({ running: running + 1 }));
  return work.finally(() => useEditor.setState(({ running }) => ({ running: running - 1 })));
}

/** The console's entries run one after another. Quiet ones go past, so Cancel can end a wait. */
let lastEntry: Promise<unknown> = Promise.resolve();

function enter(text: string): Promise<CommandResult | undefined> {
  const result = lastEntry.then(async () => {
    log('command', text);
    const results = await runNow(text);
    for (const { ok, text: answer } of results) log(ok ? 'answer' : 'error', answer);
    return results.at(-1);
  });
  lastEntry = result;
  return result;
}

async function runQuietly(text: string): Promise<CommandResult | undefined> {
  const result = (await runNow(text)).at(-1);
  if (result?.ok === false) {
    log('error', result.text);
    toast('error', result.text);
  }
  return result;
}

/**
 * Gives the last command's result.
 * @param quiet Shows only a failure. Otherwise the console comes forward, and shows all.
 */
export function run(text: string, quiet = false): Promise<CommandResult | undefined> {
  if (!quiet) showPanel('console');
  return whileBusy(quiet ? runQuietly(text) : enter(text));
}

/** Logs it, and shows its answer for a moment. Gives whether it succeeded. */
export async function runAndTell(text: string): Promise<boolean> {
  const result = await whileBusy(enter(text));
  if (result) toast(result.ok ? 'answer' : 'error', result.text);
  return result?.ok === true;
}
