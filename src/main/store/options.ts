import type { SamplerName } from '../../shared/protocol/sampler';
import type { Miss } from './miss';

export interface StoreOptions {
  /** False for no store. */
  readonly cache?: boolean;
  readonly cacheDir?: string;
  /** In megabytes. */
  readonly cacheSize?: number;
  /** In megabytes: for bakes that are no longer shown. Without a store, none by default. */
  readonly cacheMemory?: number;
  /** What samples the field. Each has its own meshes. */
  readonly sampler?: SamplerName;
  /** Whether an unchanged creation's levels are read only when asked for. A view needs them at once. */
  readonly defersLevels?: boolean;
  readonly onMiss?: (miss: Miss) => void;
}

export const DEFAULT_CACHE_MEGABYTES = 4000;
export const DEFAULT_MEMORY_MEGABYTES = 500;
