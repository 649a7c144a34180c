/**
 * The WebAssembly functions behind the operations of `fixed-point.ts` that need more than 64 bits.
 * In this text, `@name` reads the local `$name` and `#n` is a 64-bit constant.
 */
import { GREATEST, GREATEST_ROOT } from '../fixed-numbers';

export function expanded(text: string): string {
  return text.replace(/@(\w+)/g, '(local.get $$$1)').replace(/#(-?\w+)/g, '(i64.const $1)');
}

const saturatedLike = (sign: string): string =>
  `(select #${-GREATEST} #${GREATEST} (i64.lt_s ${sign} #0))`;

export const sizeOf = (x: string): string => `(select (i64.sub #0 ${x}) ${x} (i64.lt_s ${x} #0))`;

/** In size: what 64 bits hold, with room for rounding. */
export const WIDEST_SUM = 0.99 * 2 ** 63;

/** Whether a factor is small enough for a sum of so many products to stay within 64 bits. */
export function isModest(factor: string, products: number): string {
  const most = Math.floor(Math.sqrt(WIDEST_SUM / products));
  return `(i64.le_u (i64.add ${factor} #${most}) #${2 * most})`;
}

/** A sum of products is gathered in these, and `$rounded` takes it out. */
const WIDE_SUM = `
(global $high (mut i64) #0) (global $low (mut i64) #0)

;; By halves of 32 bits, of which the upper are signed.
(func $addProduct (param $a i64) (param $b i64)
(local $aLow i64) (local $bLow i64) (local $aHigh i64) (local $bHigh i64) (local $middle i64) (local $sum i64)
(local.set $aLow (i64.and @a #0xffffffff)) (local.set $aHigh (i64.shr_s @a #32))
(local.set $bLow (i64.and @b #0xffffffff)) (local.set $bHigh (i64.shr_s @b #32))
(local.set $middle (i64.add (i64.mul @aHigh @bLow) (i64.shr_u (i64.mul @aLow @bLow) #32)))
(local.set $sum (i64.add (global.get $low) (i64.mul @a @b)))
(global.set $high (i64.add
  (i64.add (global.get $high) (i64.extend_i32_u (i64.lt_u @sum (global.get $low))))
  (i64.add
    (i64.add (i64.mul @aHigh @bHigh) (i64.shr_s @middle #32))
    (i64.shr_s (i64.add (i64.mul @aLow @bHigh) (i64.and @middle #0xffffffff)) #32))))
(global.set $low @sum))

(func $rounded (param $shift i64) (result i64)
(local $upper i64) (local $lower i64) (local $half i64)
(local.set $upper (global.get $high)) (local.set $lower (global.get $low))
(global.set $high #0) (global.set $low #0)
(if (i64.ne @shift #0) (then
  (local.set $half (i64.and (i64.shr_u @lower (i64.sub @shift #1)) #1))
  (local.set $lower (i64.add @half
    (i64.or (i64.shr_u @lower @shift) (i64.shl @upper (i64.sub #64 @shift)))))
  (local.set $upper (i64.add (i64.shr_s @upper @shift) (i64.extend_i32_u (i64.lt_u @lower @half))))))
(select @lower ${saturatedLike('@upper')}
  (i32.and (i64.eq @upper (i64.shr_s @lower #63)) (i64.ge_s @lower #${-GREATEST}))))

(func $multiply (param $a i64) (param $b i64) (param $shift i64) (result i64)
(if (i32.and ${isModest('@a', 1)} ${isModest('@b', 1)}) (then
  (return (i64.shr_s (i64.add (i64.mul @a @b) (i64.shr_u (i64.shl #1 @shift) #1)) @shift))))
(call $addProduct @a @b)
(call $rounded @shift))`;

/** Of `a · 2^shift` by `b`. Past 64 bits it is a long division, as many bits at a time as fit. */
const QUOTIENT = `
(func $divide (param $a i64) (param $b i64) (param $shift i64) (result i64)
(local $sign i64) (local $step i64) (local $quotient i64)
(if (i64.eqz @b) (then (return #0)))
(local.set $sign (i64.xor @a @b))
(local.set $a ${sizeOf('@a')}) (local.set $b ${sizeOf('@b')})
(if (i64.gt_u (i64.clz @a) @shift)
  (then (local.set $quotient (i64.div_u (i64.add (i64.shl @a @shift) (i64.shr_u @b #1)) @b)))
  (else
    (local.set $quotient (i64.div_u @a @b))
    (local.set $a (i64.rem_u @a @b))
    (block $done (loop $digits
      (br_if $done (i64.eqz @shift))
      (local.set $step (select (i64.clz @a) @shift (i64.lt_u (i64.clz @a) @shift)))
      (if (i64.le_u (i64.clz @quotient) @step) (then (return ${saturatedLike('@sign')})))
      (local.set $a (i64.shl @a @step))
      (local.set $quotient (i64.add (i64.shl @quotient @step) (i64.div_u @a @b)))
      (local.set $a (i64.rem_u @a @b))
      (local.set $shift (i64.sub @shift @step))
      (br $digits)))
    (local.set $quotient (i64.add @quotient (i64.extend_i32_u (i64.ge_u @a (i64.sub @b @a)))))
    (if (i64.lt_s @quotient #0) (then (return ${saturatedLike('@sign')})))))
(select (i64.sub #0 @quotient) @quotient (i64.lt_s @sign #0)))`;

/**
 * The nearest whole root of a square, given as its lowest 64 bits and roughly as a double. The
 * double only guesses. The guess's remainder is small, so those bits hold it, and it alone decides.
 */
const ROOT = `
(func $root (param $bits i64) (param $rough f64) (result i64)
(local $root i64)
(local.set $root (i64.trunc_sat_f64_s (f64.sqrt @rough)))
(if (i64.gt_s @root #${GREATEST_ROOT}) (then (return #${GREATEST_ROOT})))
(local.set $root (i64.add @root
  (i64.extend_i32_u (i64.gt_s (i64.sub @bits (i64.mul @root @root)) @root))))
(select @root #${GREATEST_ROOT} (i64.lt_s @root #${GREATEST_ROOT})))`;

export const ARITHMETIC = [WIDE_SUM, QUOTIENT, ROOT].join('\n');
