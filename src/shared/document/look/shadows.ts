import { keyed } from '../schema-parts';
import { enabled } from './values';

export const shadowsSchema = keyed({
  enabled: enabled(true),
});
