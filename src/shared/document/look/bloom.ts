import { keyed } from '../schema-parts';
import { enabled } from './values';

export const bloomSchema = keyed({
  enabled: enabled(true),
});
