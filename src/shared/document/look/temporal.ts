import { keyed } from '../schema-parts';
import { enabled } from './values';

export const temporalSchema = keyed({
  enabled: enabled(true),
});
