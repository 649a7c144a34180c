import type { Quality } from '../../shared/protocol/features';

export function qualityFor({ isFallbackAdapter }: GPUAdapterInfo): Quality {
  return isFallbackAdapter ? 'low' : 'high';
}
