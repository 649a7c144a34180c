/** Videos in a window, by the browser's own decoders. */
import type { VideoReader } from '../../frame/views/video';

/** In seconds: a playing video that is farther off than this seeks. */
const DRIFT = 0.3;

/** A video that has not been asked for a frame for this long is out of sight, and stops. */
const IDLE_MS = 250;

function next(video: HTMLVideoElement, event: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const refuse = (): void => reject(new Error('it is not a WebM or an MP4 that can be played'));
    Object.assign(video, {
      [`on${event}`]: () => resolve(),
      onerror: refuse,
      onemptied: () => resolve(),
    });
  });
}

export async function openVideo(bytes: Uint8Array): Promise<VideoReader> {
  const src = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const video = Object.assign(document.createElement('video'), { muted: true, loop: true, src });
  const close = (): void => {
    video.removeAttribute('src');
    video.load();
    URL.revokeObjectURL(src);
  };
  try {
    await next(video, 'loadeddata');
    if (video.videoWidth === 0 || !Number.isFinite(video.duration))
      throw new Error('it has no pictures, or does not say how long it is');
  } catch (error) {
    close();
    throw error;
  }
  const { videoWidth: width, videoHeight: height, duration: seconds } = video;
  const context = new OffscreenCanvas(1, 1).getContext('2d', { alpha: false })!;
  let idle: number | undefined;
  return {
    ...{ width, height, seconds, close },
    async read(time, { queue }, texture, isExact) {
      clearTimeout(idle);
      const off = Math.abs(video.currentTime - time);
      if (isExact) video.pause();
      if (isExact || Math.min(off, seconds - off) > DRIFT) {
        video.currentTime = time;
        await next(video, 'seeked');
      }
      // A pause that comes before it has started rejects that, and does no harm.
      if (!isExact) video.play().catch(() => undefined);
      idle = window.setTimeout(() => video.pause(), IDLE_MS);
      const [{ canvas }, size] = [context, { width: texture.width, height: texture.height }];
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
      context.imageSmoothingQuality = 'high';
      context.drawImage(video, 0, 0, size.width, size.height);
      queue.copyExternalImageToTexture({ source: canvas }, { texture }, size);
    },
  };
}
