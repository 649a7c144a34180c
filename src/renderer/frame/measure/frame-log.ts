import type { FrameReading } from '../../../shared/protocol/measures';

const REMEMBERED = 600;

/** A frame's passes hold its whole graph alive, so only the latest keep them. */
const WITH_PASSES = 60;

export class FrameLog {
  drawn = 0;
  readonly frames: FrameReading[] = [];

  add(reading: FrameReading): void {
    const { frames } = this;
    this.drawn++;
    if (frames.push(reading) > REMEMBERED) frames.shift();
    const aged = frames.length - 1 - WITH_PASSES;
    if (aged >= 0) frames[aged] = withoutPasses(frames[aged]);
  }
}

/** It does not read them, which would put them together. */
function withoutPasses(reading: FrameReading): FrameReading {
  const { began, shaded, drewShadow, uploadedBytes, bytes, cpu, waitMs, overflowed } = reading;
  const counts = { began, shaded, drewShadow, uploadedBytes, bytes, cpu, waitMs, overflowed };
  return { ...counts, passes: [], dropped: [] };
}
