/** The page's entry. It is small, so that the GPU and the host can answer while the editor's code loads. */
import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import 'dockview-react/dist/styles/dockview.css';
import './styles/base.css';
import './styles/chrome.css';
import './styles/panels.css';
import './styles/controls.css';
import './styles/dialogs.css';
import './styles/outliner.css';
import './styles/inspector.css';
import './styles/look.css';
import './styles/library.css';
import './styles/timeline.css';
import './styles/tools.css';
import './styles/slice.css';
import './styles/play.css';
import './styles/views.css';

import { requestDevice } from '../gpu/device';
import { openHostPort } from './host-port';

const device = 'gpu' in navigator ? requestDevice(navigator.gpu) : Promise.resolve(undefined);
const port = openHostPort().catch(() => undefined);
// The editor reports it.
device.catch(() => undefined);

void import('./main').then(({ startEditor }) => startEditor(device, port));
