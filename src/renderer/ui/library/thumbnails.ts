/** Pictures of creations. They are drawn one at a time, and only while nothing is being baked. */
import { create } from 'zustand';

import type { JsonObject } from '../../../shared/document/json';
import { entryAt } from '../../../shared/document/written';
import { statusOfCreation } from '../controls/panel-parts';
import { useDocument } from '../document';
import { useEditor } from '../store';
import { renderThumbnail } from '../viewport/canvas-view';
import { useViewport } from '../viewport/view-store';

/** In pixels: twice what a card shows, so that it is smooth. */
export const THUMBNAIL_SIDE = 128;

/** How long the world must be left alone first, so that sculpting never waits for a picture. */
const QUIET_MS = 400;

interface Thumbnail {
  /** Missing if the view could not draw it. */
  readonly image: ImageData | undefined;
  /** The versions that it shows. */
  readonly creation: JsonObject | undefined;
  readonly materials: unknown;
}

/** By creation. An old picture stays until there is a newer one. */
export const useThumbnails = create<{ drawn: ReadonlyMap<string, Thumbnail> }>(() => ({
  drawn: new Map(),
}));

/** The creations whose cards are in sight. */
const wanted = new Set<string>();
let timer: number | undefined;
let isDrawing = false;

function versionOf(name: string): Omit<Thumbnail, 'image'> {
  const { document } = useDocument.getState();
  return { creation: entryAt(document, ['creations', name]), materials: document.materials };
}

function isDue(name: string): boolean {
  const [drawn, now] = [useThumbnails.getState().drawn.get(name), versionOf(name)];
  const isStale = drawn?.creation !== now.creation || drawn?.materials !== now.materials;
  return isStale && statusOfCreation(useEditor.getState().status, name)?.state === 'baked';
}

async function drawDue(): Promise<void> {
  timer = undefined;
  if (isDrawing) return;
  isDrawing = true;
  for (let name; timer === undefined && (name = [...wanted].find(isDue)) !== undefined;) {
    if (useViewport.getState().awaited === 'chunks') break;
    const version = versionOf(name);
    const picture = await renderThumbnail(name, THUMBNAIL_SIDE);
    const image =
      picture && new ImageData(new Uint8ClampedArray(picture.rgba), picture.width, picture.height);
    const { drawn } = useThumbnails.getState();
    useThumbnails.setState({
      drawn: new Map(drawn).set(name, { ...version, image: image ?? drawn.get(name)?.image }),
    });
  }
  isDrawing = false;
}

function drawSoon(): void {
  clearTimeout(timer);
  timer = window.setTimeout(() => void drawDue(), QUIET_MS);
}

/** Gives the function that ends the wish. */
export function wantThumbnail(name: string): () => void {
  wanted.add(name);
  drawSoon();
  return () => void wanted.delete(name);
}

useDocument.subscribe(({ document, arrivals }, before) => {
  if (arrivals !== before.arrivals) useThumbnails.setState({ drawn: new Map() });
  if (document !== before.document) drawSoon();
});
useViewport.subscribe(({ meshes, view }, before) => {
  if (meshes !== before.meshes || (isDrawing && view?.pose !== before.view?.pose)) drawSoon();
});
useEditor.subscribe(({ status }, before) => status !== before.status && drawSoon());
