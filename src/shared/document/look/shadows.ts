import { size } from '../../field/parameters';
import { keyed } from '../schema-parts';
import { enabled } from './values';

export const shadowsSchema = keyed({
  enabled: enabled(true),
  distance: size
    .optional()
    .describe("From the camera, where a sun's shadows have faded. Default: far beyond its target."),
});
