import type { FrameReading } from '../../../shared/protocol/measures';

const REMEMBERED = 600;

export class FrameLog {
  drawn = 0;
  readonly frames: FrameReading[] = [];

  add(reading: FrameReading): void {
    this.drawn++;
    if (this.frames.push(reading) > REMEMBERED) this.frames.shift();
  }
}
