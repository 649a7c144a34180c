/** The properties that decide what an element paints: from attributes, style sheets and `style`. */
import type { Element } from './elements';

const INHERITED = {
  fill: 'black',
  'fill-rule': 'nonzero',
  'fill-opacity': '1',
  'clip-rule': 'nonzero',
  stroke: 'none',
  'stroke-width': '1',
  'stroke-opacity': '1',
  'stroke-linecap': 'butt',
  'stroke-linejoin': 'miter',
  'stroke-miterlimit': '4',
  'stroke-dasharray': 'none',
  color: 'black',
  visibility: 'visible',
};
const OWN = { display: 'inline', opacity: '1', 'clip-path': 'none', mask: 'none', filter: 'none' };

export type Style = Readonly<typeof INHERITED & typeof OWN>;
export const FIRST_STYLE: Style = { ...INHERITED, ...OWN };

type Declared = Partial<Style>;

function known(entries: readonly (readonly [string, string | undefined])[]): Declared {
  const isKnown = ([name, value]: (typeof entries)[number]): boolean =>
    Object.hasOwn(FIRST_STYLE, name) && !!value && value !== 'inherit';
  return Object.fromEntries(entries.filter(isKnown));
}

function declared(text: string): Declared {
  return known(
    text.split(';').map((declaration) => {
      const [name, value] = declaration.replace('!important', '').split(':', 2);
      return [name.trim().toLowerCase(), value?.trim()];
    }),
  );
}

export class Styles {
  /** Whether a rule that matters has a selector of more than one name, class and id. */
  hasUnreadRules = false;

  /** By selector, with the place of its last rule. */
  private readonly rules = new Map<string, { order: number; style: Declared }>();
  private readonly own = new Map<Element, Declared>();

  constructor(elements: readonly Element[]) {
    const sheet = elements.map(({ text }) => text).join('');
    sheet
      .replace(/\/\*[^]*?(\*\/|$)/g, '')
      .split('}')
      .forEach((rule, order) => {
        const [selectors, body = ''] = rule.split('{');
        const style = declared(body);
        if (Object.keys(style).length === 0) return;
        for (const selector of selectors.split(',').map((each) => each.trim())) {
          this.hasUnreadRules ||= !/^(\*|[.#]?[\p{L}\d_-]+|[a-z]+\.[\p{L}\d_-]+)$/u.test(selector);
          this.rules.set(selector, {
            order,
            style: { ...this.rules.get(selector)?.style, ...style },
          });
        }
      });
  }

  of(element: Element, parent: Style): Style {
    if (!this.own.has(element)) this.own.set(element, this.declaredFor(element));
    return { ...parent, ...OWN, ...this.own.get(element) };
  }

  private declaredFor({ name, attributes }: Element): Declared {
    const classes = attributes.class?.split(/\s+/).map((each) => `.${each}`) ?? [];
    const bySpecificity = [
      ['*'],
      [name],
      classes,
      classes.map((each) => name + each),
      [`#${attributes.id}`],
    ];
    const rules = bySpecificity.flatMap((selectors) =>
      selectors
        .flatMap((selector) => this.rules.get(selector) ?? [])
        .sort((a, b) => a.order - b.order),
    );
    const presented = known(Object.entries(attributes));
    const styles = [...rules.map(({ style }) => style), declared(attributes.style ?? '')];
    return styles.reduce((all, style) => ({ ...all, ...style }), presented);
  }
}

/** Paper is white, so white paint takes away what lies under it. */
export function inkOf(style: Style, part: 'fill' | 'stroke'): 'dark' | 'white' | undefined {
  const named = style[part].toLowerCase().replaceAll(' ', '');
  const paint = named === 'currentcolor' ? style.color.toLowerCase() : named;
  const isClear = /^(none|transparent|rgba\(.*,0\)|#[\da-f]{6}00)$/.test(paint);
  if (isClear || parseFloat(style[`${part}-opacity`]) === 0) return undefined;
  return /^(white|#fff|#ffffff|rgb\(255,255,255\)|rgb\(100%,100%,100%\))$/.test(paint)
    ? 'white'
    : 'dark';
}
