/** The quality that suits an adapter. WebGPU does not say what kind one is, so that is read from its names. */
import type { AdapterKind, Quality } from '../../shared/protocol/features';

type Names = Pick<
  GPUAdapterInfo,
  'isFallbackAdapter' | 'vendor' | 'architecture' | 'device' | 'description'
>;

/** A browser gives only the vendor and the architecture. The first that fits decides. */
const KINDS: readonly (readonly [RegExp, AdapterKind, Quality])[] = [
  [/swiftshader|llvmpipe|lavapipe|\bwarp\b|\bsoftware\b|basic.render/, 'software', 'low'],
  [/^nvidia .*(tegra|fermi|kepler)/, 'discrete', 'medium'],
  [/^nvidia /, 'discrete', 'high'],
  [/^intel (gen-\d+hp|xe-\d*hpg)/, 'discrete', 'high'],
  [/^intel gen-(7|8|9|11)\b/, 'integrated', 'low'],
  [/^amd .*(radeon.*\b(rx|pro)\b|instinct)/, 'discrete', 'high'],
  [/^apple .*\bm\d+.(pro|max|ultra)\b/, 'integrated', 'high'],
  [/^(arm|qualcomm|broadcom|img-tec|samsung) /, 'integrated', 'low'],
];

/** One that could be either is taken for an integrated one. */
export function adapterOf(names: Names): { kind: AdapterKind; quality: Quality } {
  const { isFallbackAdapter, vendor, architecture, device, description } = names;
  if (isFallbackAdapter) return { kind: 'software', quality: 'low' };
  const text = [vendor, architecture, device, description].join(' ').toLowerCase();
  const [, kind = 'integrated', quality = 'medium'] =
    KINDS.find(([pattern]) => pattern.test(text)) ?? [];
  return { kind, quality };
}
