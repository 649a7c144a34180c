import { keyed } from '../schema-parts';
import { enabled } from './values';

export const toonSchema = keyed({
  enabled: enabled(false),
});
