import { keyed } from '../schema-parts';
import { enabled } from './values';

export const aoSchema = keyed({
  enabled: enabled(true),
});
