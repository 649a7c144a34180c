import '../styles/inspect.css';

import { PassesPanel } from './passes-panel';
import { RecordPanel } from './record-panel';
import { ShadersPanel } from './shaders-panel';

/** The panels that look into the renderer. */
export const INSPECT_PANELS = { record: RecordPanel, passes: PassesPanel, shaders: ShadersPanel };
