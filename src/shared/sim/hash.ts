import { scramble } from '../geometry/scramble';

const bits = new DataView(new ArrayBuffer(8));

/** 64 bits that follow from every bit of a list of numbers. It finds accidents, and is no defence against forgery. */
export class StateHash {
  private low = 0x6b696c6e;
  private high = 0x73696d31;

  add(...values: readonly (number | boolean | readonly number[])[]): void {
    for (const value of values) {
      if (typeof value === 'object') for (const part of value) this.addNumber(part);
      else this.addNumber(Number(value));
    }
  }

  addText(text: string): void {
    for (let i = 0; i < text.length; i++) this.addNumber(text.charCodeAt(i));
  }

  /** Sixteen hexadecimal digits. */
  toString(): string {
    return [this.high, this.low].map((half) => half.toString(16).padStart(8, '0')).join('');
  }

  private addNumber(value: number): void {
    // Adding zero turns -0 into 0.
    bits.setFloat64(0, value + 0);
    this.low = scramble((this.low ^ bits.getInt32(0)) + this.high);
    this.high = scramble((this.high ^ bits.getInt32(4)) + this.low + 1);
  }
}
