/** Works the editor's viewport with the pointer and the keys, as a person would. */
import type { Locator, Page } from '@playwright/test';

/** In heights of the viewport, from its centre, with y down. */
export type Place = readonly [x: number, y: number];

export class Hands {
  readonly canvas: Locator;

  constructor(readonly page: Page) {
    this.canvas = page.locator('canvas[aria-label=Viewport]');
  }

  /** Waits until the tools have dealt with all input, and show the result. */
  async rest(): Promise<void> {
    await this.page.evaluate(
      'new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))',
    );
    await this.canvas.and(this.page.locator('[aria-busy=false]')).waitFor();
  }

  async baked(): Promise<void> {
    await this.rest();
    await this.page.locator('.status-bar').getByText('Baked').waitFor();
  }

  /** A place, or the tip of the handle with this name. Of two with one name, the second. */
  async pixelOf(where: Place | string): Promise<[x: number, y: number]> {
    if (typeof where === 'string') {
      const tip = this.page.locator(`[data-handle="${where}"] > g:last-child`).last();
      const { x, y, width, height } = (await tip.boundingBox())!;
      return [x + width / 2, y + height / 2];
    }
    const { x, y, width, height } = (await this.canvas.boundingBox())!;
    return [x + width / 2 + where[0] * height, y + height / 2 + where[1] * height];
  }

  async point(where: Place | string): Promise<void> {
    await this.page.mouse.move(...(await this.pixelOf(where)));
    await this.rest();
  }

  async click(where: Place | string, button: 'left' | 'right' = 'left'): Promise<void> {
    await this.page.mouse.click(...(await this.pixelOf(where)), { button });
    await this.rest();
  }

  async doubleClick(where: Place): Promise<void> {
    await this.page.mouse.dblclick(...(await this.pixelOf(where)));
    await this.rest();
  }

  /** @param meanwhile Runs before the button is let go. */
  async drag(way: readonly (Place | string)[], meanwhile?: () => Promise<void>): Promise<void> {
    const { mouse } = this.page;
    const [first, ...rest] = await Promise.all(way.map((where) => this.pixelOf(where)));
    await mouse.move(...first);
    await mouse.down();
    for (const pixel of rest) await mouse.move(...pixel);
    await meanwhile?.();
    await mouse.up();
    await this.rest();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.rest();
  }

  /** Types it, and presses Enter. */
  async enter(text: string): Promise<void> {
    await this.page.keyboard.type(text);
    await this.press('Enter');
  }

  async choose(button: string): Promise<void> {
    await this.page.locator('.viewport').getByRole('button', { name: button, exact: true }).click();
    await this.rest();
  }

  /** Drags a button of the palette, or a card of the library, into the viewport. */
  async drop(source: Locator, place: Place): Promise<void> {
    const { mouse } = this.page;
    await source.hover();
    await mouse.down();
    await mouse.move(...(await this.pixelOf(place)), { steps: 3 });
    await mouse.up();
    await this.rest();
  }
}
