export interface DeviceEvents {
  /** Gives nothing if there is no adapter any longer. */
  requestDevice(): Promise<GPUDevice | undefined>;
  /** A new device has taken the lost one's place, and the host must send everything again. */
  onRebuilt(device: GPUDevice, cause: string): void | Promise<void>;
  /** There is no device to be had, or each new one is lost too. */
  onGone?(cause: string): void;
  /** A GPU call was invalid, or ran out of memory. */
  onError?(message: string): void;
}

/** More losses than this within the time mean that another device would fare no better. */
const PATIENCE = { losses: 5, ms: 60_000 };

/** Holds a view's device, and replaces it when it is lost. */
export class DeviceKeeper {
  hasGivenUp = false;

  private losses: number[] = [];
  private recovered: Promise<void>;
  private destroyed = false;

  constructor(
    public device: GPUDevice,
    private readonly events: DeviceEvents,
    private readonly onLost: () => void,
  ) {
    this.recovered = this.watch();
  }

  /** As a driver's reset would. */
  lose(): Promise<void> {
    const { recovered } = this;
    this.device.destroy();
    return recovered;
  }

  destroy(): void {
    this.destroyed = true;
    this.device.destroy();
  }

  private async watch(): Promise<void> {
    const { events } = this;
    this.device.onuncapturederror = ({ error }) => events.onError?.(error.message);
    const { message } = await this.device.lost;
    if (this.destroyed) return;
    this.onLost();
    this.losses = [...this.losses.filter((time) => Date.now() - time < PATIENCE.ms), Date.now()];
    const device =
      this.losses.length <= PATIENCE.losses &&
      (await events.requestDevice().catch(() => undefined));
    this.hasGivenUp = !device;
    if (!device) return events.onGone?.(message);
    this.device = device;
    this.recovered = this.watch();
    await events.onRebuilt(device, message);
  }
}
