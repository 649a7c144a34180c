import { Extension, type Node, type WriterContext } from '@gltf-transform/core';

import type { Level } from '../format';

/** A level takes over where its error is one pixel in a picture of this height. */
const PICTURE_HEIGHT = 1080;

/** A node names the coarser ones that may stand for it. A reader that knows nothing of it draws the first. */
export class MsftLod extends Extension {
  static override readonly EXTENSION_NAME = 'MSFT_lod';
  override readonly extensionName = MsftLod.EXTENSION_NAME;

  private readonly chains: (readonly Node[])[] = [];

  /** @param size Of the body in the world, in metres. */
  link(nodes: readonly Node[], levels: readonly Level[], size: number): void {
    const coverage = levels.slice(1).map(({ error }) => (size / (PICTURE_HEIGHT * error)) ** 2);
    // Each is the share of the screen down to which a level is drawn, so they must fall.
    let most = 2;
    const falling = coverage.map((share) => (most = Math.min(share, most / 2)));
    nodes[0].setExtras({ MSFT_screencoverage: [...falling, 0] });
    this.chains.push(nodes);
  }

  read(): this {
    throw new Error('levels of detail are only written');
  }

  write({ jsonDoc, nodeIndexMap }: WriterContext): this {
    for (const chain of this.chains) {
      const [first, ...ids] = chain.map((node) => nodeIndexMap.get(node)!);
      jsonDoc.json.nodes![first].extensions = { [this.extensionName]: { ids } };
    }
    return this;
  }
}
