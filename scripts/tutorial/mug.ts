/** The steps of docs/tutorial.md. The script that takes its pictures runs them, and so does a test. */
import type { Hands, Place } from './hands';

/** Called where the tutorial has a picture. */
export type Pause = (picture: string) => Promise<void>;

/** Where the mug from the library is dropped. */
const LEFT: Place = [-0.37, 0.08];

/** From the Prop template, which has a ball of clay in the middle of the view. */
export async function sculptMug(hands: Hands, pause: Pause): Promise<void> {
  await hands.click([0, 0]);
  await hands.press('Delete');
  await hands.page.locator('.status-bar').getByText('0 placements').waitFor();

  await hands.choose('Cylinder');
  await hands.drag([[0, 0.17]], () => hands.enter('10'));
  await hands.press('f', '-');
  await hands.click('rounding');
  await hands.enter('6 mm');
  await pause('body');

  await hands.press('8');
  await hands.choose('Torus');
  await hands.drag([[0, 0]], () => hands.enter('7'));
  await hands.enter('ry90');
  await hands.click('blend');
  await hands.enter('5 mm');

  await hands.press('9');
  await hands.choose('Cylinder');
  await hands.choose('Carve');
  await hands.drag([[0, 0]], () => hands.enter('8.6'));
  await hands.press('7');
  await hands.click('height');
  await hands.enter('13.5');
  await hands.press('c', 'w');
  await pause('hollow');
  await hands.choose('End the section');

  await hands.press('b', '4');
  await hands.drag(
    Array.from({ length: 19 }, (_, i) => [(i - 9) / 50, 0.035 * Math.sin(0.8 * i) - 0.07]),
  );
  await hands.press('Escape', 'Tab');
}

export async function placeThree(hands: Hands): Promise<void> {
  const { page } = hands;
  await hands.press('Numpad8', 'Numpad8', '-', '-', '-', '-');
  await page.keyboard.down('Alt');
  await hands.drag(['move X', [0.3, 0.1]], async () => {
    await page.keyboard.up('Alt');
    await hands.enter('20');
  });
  await hands.drop(page.locator('.library-card').filter({ hasText: 'cylinder' }), LEFT);
}

/** Paints a red dab on the left one. */
export async function changeOne(hands: Hands): Promise<void> {
  await hands.doubleClick([LEFT[0] - 0.07, -0.02]);
  await hands.press('b');
  await hands.choose('Material or colour');
  await hands.choose('New red');
  await hands.press('Escape');
  await hands.click([LEFT[0] - 0.02, 0.08]);
}
