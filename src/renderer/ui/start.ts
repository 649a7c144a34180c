/** The page's entry. It is small, so that the GPU and the host can answer while the editor's code loads. */
import { requestDevice } from '../gpu/device';
import { openHostPort } from './host-port';

const device = 'gpu' in navigator ? requestDevice(navigator.gpu) : Promise.resolve(undefined);
const port = openHostPort().catch(() => undefined);
// The editor reports it.
device.catch(() => undefined);

void import('./main').then(({ startEditor }) => startEditor(device, port));
