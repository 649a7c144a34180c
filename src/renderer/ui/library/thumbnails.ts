/** Pictures of creations. They are drawn one at a time, and only while nothing is being baked. */
import { create } from 'zustand';

import type { CreationStatus } from '../../../shared/protocol/status';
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
  /** The creation's, when it was drawn. */
  readonly look: string;
}

/** By creation. An old picture stays until there is a newer one. */
export const useThumbnails = create<{ drawn: ReadonlyMap<string, Thumbnail> }>(() => ({
  drawn: new Map(),
}));

/** The creations whose cards are in sight. */
const wanted = new Set<string>();
let timer: number | undefined;
let isDrawing = false;

/** The status follows the view's meshes, whereas the document runs ahead of them. */
function nextDue(): CreationStatus | undefined {
  const [{ status }, { drawn }] = [useEditor.getState(), useThumbnails.getState()];
  if (status?.progress) return undefined;
  return [...wanted]
    .map((name) => statusOfCreation(status, name))
    .find((each) => each?.state === 'baked' && each.look !== drawn.get(each.name)?.look);
}

async function draw({ name, look }: CreationStatus): Promise<void> {
  const picture = await renderThumbnail(name, THUMBNAIL_SIDE);
  const { drawn } = useThumbnails.getState();
  const image = picture
    ? new ImageData(new Uint8ClampedArray(picture.rgba), picture.width, picture.height)
    : drawn.get(name)?.image;
  useThumbnails.setState({ drawn: new Map(drawn).set(name, { look, image }) });
}

async function drawDue(): Promise<void> {
  timer = undefined;
  if (isDrawing) return;
  isDrawing = true;
  for (let due = nextDue(); due && timer === undefined; due = nextDue()) await draw(due);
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
useViewport.subscribe(({ view }, before) => view?.pose !== before.view?.pose && drawSoon());
useEditor.subscribe(({ status }, before) => status !== before.status && drawSoon());
