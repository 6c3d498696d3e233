// Numbers as they are shown in a field, and as people type them.
import { InputError } from '../../../errors.js';
import { rounded } from '../../../format.js';
import { show } from '../../../recipe/validate.js';

/** Six digits, or more where that would lose the thousandths of a large number. */
export function formatNumber(value: number): string {
  return String(Math.abs(value) >= 1000 ? Number(value.toFixed(3)) : rounded(value, 6));
}

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** A comma that may as well set off thousands, as in 1,500. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** Reads typed text. A decimal comma is taken where it can mean nothing else. */
export function readNumber(label: string, typed: string): number {
  const text = typed.trim().replace(/^−/, '-');
  const withPoint = text.replace(',', '.');
  if (AMBIGUOUS.test(text)) {
    throw new InputError(`${show(text)} could be ${text.replace(',', '')} or ${Number(withPoint)}. Type one of those.`);
  }
  if (!DECIMAL.test(withPoint) || !Number.isFinite(Number(withPoint))) {
    throw new InputError(`${label} is ${text ? show(text) : 'empty'}. Give a number, such as 12.5.`);
  }
  return Number(withPoint);
}
