/** Videos with no window. Node has no decoder, so the machine's own FFmpeg reads each frame. */
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

import type { VideoReader } from '../renderer/frame/views/video';

/** Left to itself FFmpeg follows playlists, by which a stranger's file could read any other. */
const GUARDED = ['-v', 'error', '-protocol_whitelist', 'file', '-format_whitelist', 'matroska,mov'];

const LIMITS = { encoding: 'buffer', maxBuffer: 2 ** 26, timeout: 60_000 } as const;

interface Probed {
  readonly streams: readonly { width: number; height: number; avg_frame_rate: string }[];
  readonly format: { readonly duration?: string };
}

async function output(program: string, args: readonly string[]): Promise<Buffer> {
  try {
    return (await promisify(execFile)(program, [...GUARDED, ...args], LIMITS)).stdout;
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    const message = isMissing
      ? `the command line plays videos with FFmpeg, and "${program}" is not on the PATH`
      : 'it is not a WebM or an MP4 that can be played';
    throw new Error(message, { cause: error });
  }
}

async function readerOf(path: string, close: () => void): Promise<VideoReader> {
  const asked = ['-select_streams', 'v:0', '-show_streams', '-show_format', '-of', 'json', path];
  const { streams, format } = JSON.parse(String(await output('ffprobe', asked))) as Probed;
  const seconds = Number(format.duration);
  if (streams.length === 0 || !(seconds > 0))
    throw new Error('it has no pictures, or does not say how long it is');
  const [{ width, height, avg_frame_rate: fraction }] = streams;
  const rate =
    fraction
      .split('/')
      .map(Number)
      .reduce((above, below) => above / below) || 30;
  return {
    ...{ width, height, seconds, close },
    async read(time, { queue }, texture) {
      // A seek gives the first frame that starts at or after its time, and that which is on show started before.
      const start = Math.max((Math.floor(time * rate + 1e-6) - 0.5) / rate, 0);
      const size = [texture.width, texture.height];
      const frame = ['-ss', start.toFixed(6), '-i', path, '-frames:v', '1', '-s', size.join('x')];
      const pixels = await output('ffmpeg', [
        ...frame,
        '-sws_flags',
        'area',
        '-f',
        'rawvideo',
        '-pix_fmt',
        'rgba',
        '-',
      ]);
      // Its sound may last longer than its pictures, whose last one then stays.
      if (pixels.length > 0)
        queue.writeTexture({ texture }, pixels, { bytesPerRow: 4 * size[0] }, size);
    },
  };
}

export async function openVideo(bytes: Uint8Array): Promise<VideoReader> {
  const folder = mkdtempSync(join(tmpdir(), 'kiln-video-'));
  const close = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    writeFileSync(join(folder, 'video'), bytes);
    return await readerOf(join(folder, 'video'), close);
  } catch (error) {
    close();
    throw error;
  }
}
