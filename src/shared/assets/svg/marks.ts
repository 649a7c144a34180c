/** Walks an SVG's tree, and lists what it paints, in order. */
import { type Affine, affineOf, compose, IDENTITY } from '../../geometry/affine';
import { hypot } from '../../geometry/portable';
import { FILE_LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { type Element, refuseLargeTree } from './elements';
import { lengthOf, pathDataOf, transformOf, viewOf, type Viewport } from './geometry';
import { FIRST_STYLE, inkOf, type Style, Styles } from './styles';

export interface Mark {
  readonly data: string;
  /** To the page, in pixels with Y down. */
  readonly affine: Affine;
  readonly style: Style;
  /** Missing for a fill. */
  readonly strokeWidth?: number;
  readonly isWhite: boolean;
  /** It shows only within each of these. */
  readonly clips: readonly (readonly Mark[])[];
}

interface Context extends Pick<Mark, 'affine' | 'style' | 'clips'> {
  readonly viewport: Viewport | undefined;
  readonly depth: number;
  /** Within a clip path every shape is filled, whatever its paint. */
  readonly isClip: boolean;
  readonly into: Mark[];
}

const UNREAD_ELEMENTS = new Map([
  ['text', 'text (convert it to paths)'],
  ['flowRoot', 'text (convert it to paths)'],
  ['image', 'images'],
]);
const UNREAD_PROPERTIES = [
  ['mask', 'masks'],
  ['filter', 'filters'],
] as const;

export class Marks {
  readonly list: Mark[] = [];
  /** What it holds that would have changed its look. */
  readonly ignored = new Set<string>();

  private readonly styles: Styles;
  private readonly byId: ReadonlyMap<string | undefined, Element>;
  private visited = 0;
  private characters = 0;

  constructor(elements: readonly Element[]) {
    this.styles = new Styles(elements);
    this.byId = new Map(elements.toReversed().map((element) => [element.attributes.id, element]));
    if (this.styles.hasUnreadRules) this.ignored.add('style rules with compound selectors');
    const start = { affine: IDENTITY, style: FIRST_STYLE, clips: [], viewport: undefined };
    this.visit(elements[0], { ...start, depth: 0, isClip: false, into: this.list });
  }

  /** @param user The `use` that shows it. */
  private visit(element: Element, outer: Context, user?: Element): void {
    refuseLargeTree(++this.visited, outer.depth);
    const { name, attributes } = element;
    const style = this.styles.of(element, outer.style);
    if (style.display === 'none' || parseFloat(style.opacity) === 0) return;
    for (const [property, what] of UNREAD_PROPERTIES)
      if (style[property] !== 'none') this.ignored.add(what);
    let affine = compose(outer.affine, transformOf(attributes.transform));
    if (outer.viewport && (name === 'use' || name === 'svg')) {
      const [x, y] = [attributes.x, attributes.y].map(
        (text, i) => lengthOf(text, outer.viewport![i]) ?? 0,
      );
      affine = compose(affine, affineOf({ position: [x, y, 0] }));
    }
    const context = this.clipped({ ...outer, affine, style, depth: outer.depth + 1 });

    if (name === 'svg' || (name === 'symbol' && user)) {
      const { width = attributes.width, height = attributes.height } = user?.attributes ?? {};
      const view = viewOf({ ...attributes, width, height }, outer.viewport);
      this.visitAll(element.children, {
        ...context,
        viewport: view.viewport,
        affine: compose(affine, view.affine),
      });
    } else if (name === 'g' || name === 'a') {
      this.visitAll(element.children, context);
    } else if (name === 'switch') {
      const plain = element.children.filter((child) => !child.attributes.requiredExtensions);
      this.visitAll(plain.slice(0, 1), context);
    } else if (name === 'use') {
      const used = this.named(attributes.href ?? attributes['xlink:href']);
      if (used) this.visit(used, context, element);
      else this.ignored.add('copies of what is not in the file');
    } else if (style.visibility === 'visible') {
      if (UNREAD_ELEMENTS.has(name)) this.ignored.add(UNREAD_ELEMENTS.get(name)!);
      const painted = name === 'line' ? { ...style, fill: 'none' } : style;
      this.paint(pathDataOf(element, context.viewport!), { ...context, style: painted });
    }
  }

  private visitAll(elements: readonly Element[], context: Context): void {
    for (const element of elements) this.visit(element, context);
  }

  /** From `#id` or `url(#id)`. */
  private named(reference = ''): Element | undefined {
    const id = /^(?:url\(["']?)?#([^"')]+)/.exec(reference.trim())?.[1];
    return id === undefined ? undefined : this.byId.get(id);
  }

  private clipped(context: Context): Context {
    const path = this.named(context.style['clip-path']);
    if (path?.name !== 'clipPath' || !context.viewport) return context;
    if (path.attributes.clipPathUnits === 'objectBoundingBox') {
      this.ignored.add('clip paths in bounding-box units');
      return context;
    }
    const into: Mark[] = [];
    const affine = compose(context.affine, transformOf(path.attributes.transform));
    const style = this.styles.of(path, FIRST_STYLE);
    this.visitAll(path.children, { ...context, affine, style, clips: [], isClip: true, into });
    return { ...context, clips: [...context.clips, into] };
  }

  private paint(
    data: string | undefined,
    { affine, style, clips, viewport, isClip, into }: Context,
  ): void {
    if (!data) return;
    if ((this.characters += data.length) > FILE_LIMITS.bytes.drawing)
      throw new Refusal(`its copies make it larger than ${FILE_LIMITS.bytes.drawing / 2 ** 20} MB`);
    const mark = { data, affine, style, clips };
    if (isClip)
      return void into.push({
        ...mark,
        style: { ...style, 'fill-rule': style['clip-rule'] },
        isWhite: false,
      });
    const [fill, stroke] = [inkOf(style, 'fill'), inkOf(style, 'stroke')];
    if (fill) into.push({ ...mark, isWhite: fill === 'white' });
    // The stroke around a dark fill is most often a hairline that nobody means to be solid.
    if (!stroke || fill === 'dark') return;
    if (style['stroke-dasharray'] !== 'none') this.ignored.add('dashes');
    const strokeWidth = lengthOf(style['stroke-width'], hypot(...viewport!) / Math.SQRT2) ?? 1;
    if (strokeWidth > 0) into.push({ ...mark, strokeWidth, isWhite: stroke === 'white' });
  }
}
