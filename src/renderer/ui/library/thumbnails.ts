/** Pictures of creations. They are drawn one at a time, and only while nothing is being baked. */
import { create } from 'zustand';

import type { JsonObject } from '../../../shared/document/json';
import type { Picture } from '../../../shared/protocol/messages';
import { connection } from '../connection';
import { statusOfCreation } from '../controls/panel-parts';
import { useDocument } from '../document';
import { useEditor } from '../store';
import { useViewport } from '../viewport/view-store';

/** In pixels: twice what a card shows, so that it is smooth. */
export const THUMBNAIL_SIDE = 128;

/** How long the world must be left alone first, so that sculpting never waits for a picture. */
const QUIET_MS = 400;

/** What a picture depends on. */
type Look = readonly unknown[];

interface Thumbnail {
  /** Missing if the view could not draw it. */
  readonly image: ImageData | undefined;
  /** The creation's, when it was drawn. */
  readonly look: Look;
}

/** By creation. An old picture stays until there is a newer one. */
export const useThumbnails = create<{ drawn: ReadonlyMap<string, Thumbnail> }>(() => ({
  drawn: new Map(),
}));

/** The creations whose cards are in sight. */
const wanted = new Set<string>();
let timer: number | undefined;
let isDrawing = false;

/** The status follows the view's meshes, whereas the document runs ahead of them. Nothing while there is no mesh to draw. */
function lookOf(name: string): Look | undefined {
  const shown = statusOfCreation(useEditor.getState().status, name);
  if (shown) return shown.state === 'baked' ? [shown.look] : undefined;
  const { creations, materials } = useDocument.getState().document;
  return Object.hasOwn(creations as JsonObject, name)
    ? [(creations as JsonObject)[name], materials]
    : undefined;
}

function nextDue(): string | undefined {
  const [{ status }, { drawn }] = [useEditor.getState(), useThumbnails.getState()];
  if (!status || status.progress) return undefined;
  return [...wanted].find((name) =>
    lookOf(name)?.some((part, i) => part !== drawn.get(name)?.look[i]),
  );
}

async function pictureOf(name: string): Promise<Picture | undefined> {
  const isShown = statusOfCreation(useEditor.getState().status, name) !== undefined;
  const subject = isShown
    ? name
    : await (await connection).host.sketch(name).catch(() => undefined);
  return subject === undefined
    ? undefined
    : useViewport.getState().viewer?.thumbnail(subject, THUMBNAIL_SIDE);
}

async function draw(name: string): Promise<void> {
  const look = lookOf(name)!;
  const picture = await pictureOf(name);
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
  for (let due = nextDue(); due !== undefined && timer === undefined; due = nextDue())
    await draw(due);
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
