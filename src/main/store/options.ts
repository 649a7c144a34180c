export interface StoreOptions {
  /** False for no store. */
  readonly cache?: boolean;
  readonly cacheDir?: string;
  /** In megabytes. */
  readonly cacheSize?: number;
}

export const DEFAULT_CACHE_MEGABYTES = 4000;
