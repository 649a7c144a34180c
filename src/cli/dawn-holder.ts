import type { Holder } from '../main/sampler/device-link';
import { Sampling } from '../main/sampler/sampling';
import { samplerApi } from '../renderer/gpu/sampler/sampler-api';
import { connect, directChannel } from '../shared/protocol/port';
import type { SamplerApi } from '../shared/protocol/sampler';
import { dawnDevice } from './dawn';

/** Lends a host a GPU, as a page would. Dawn is loaded only if the host asks. */
export function dawnHolder(requestDevice = dawnDevice): Holder {
  const [hostEnd, dawnEnd] = directChannel();
  connect(dawnEnd, samplerApi(requestDevice));
  return connect<SamplerApi>(hostEnd, {});
}

/** Refuses if there is no adapter. */
export async function samplingOnDawn(onSwitch: () => void): Promise<Sampling> {
  const sampling = new Sampling('gpu', onSwitch);
  sampling.holders.add(dawnHolder());
  await sampling.choose('gpu');
  return sampling;
}
