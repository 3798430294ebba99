// Numbers as people read them, by the rules of metrics/formatting.py.

/** @import {Ratio} from "./types.js" */

/** @param {number} amount */
export function formatCount(amount) {
  let decimals = amount >= 10 ? 1 : Math.min(2 - Math.floor(Math.log10(amount)), 100);
  if (Number.isInteger(amount)) decimals = 0;
  return grouped(amount.toFixed(decimals));
}

/** @param {string} digits */
function grouped(digits) {
  return digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** @param {number} amount @param {string} currency */
export function formatMoney(amount, currency) {
  const size = Math.abs(amount);
  const digits = grouped(size.toFixed(size >= 1000 || Number.isInteger(size) ? 0 : 2));
  const sign = amount < 0 && digits !== "0.00" ? "−" : "";
  return /\p{L}$/u.test(currency) ? `${sign}${digits} ${currency}` : sign + currency + digits;
}

/** @param {number} share */
export function formatPercent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  const text = (100 * share).toFixed(1);
  if (text === "0.0") return "<0.1%";
  return text === "100.0" ? ">99.9%" : `${text}%`;
}

/** @param {number} value */
export function formatDecimal(value) {
  const text = value
    .toFixed(3)
    .replace(/^-(?=0\.000)/, "")
    .replace("-", "−");
  return text === "1.000" && value < 1 ? ">0.999" : text;
}

/** With three significant digits, or more before the point. @param {number} value */
export function formatDigits(value) {
  const power = Number(value.toExponential(2).split("e")[1]);
  return value ? grouped(value.toFixed(Math.min(Math.max(2 - power, 0), 100))) : "0";
}

/** @param {number} threshold */
export function formatThreshold(threshold) {
  const size = Math.abs(threshold);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) {
    return threshold.toExponential().replace(/e-(\d)$/, "e-0$1");
  }
  return String(threshold).replace(/^-?0\.\d$/, "$&0");
}

/** @param {Ratio} ratio @param {number} value NaN if undefined. */
export function formatRatio(ratio, value) {
  if (Number.isNaN(value)) return "undefined";
  return ratio.asPercent ? formatPercent(value) : formatDecimal(value);
}

/** @param {string} decimal @param {string} thousands */
function writtenWith(decimal, thousands) {
  const whole = `(\\d+|[1-9]\\d{0,2}([${thousands}]\\d{2,3})*[${thousands}]\\d{3})`;
  return new RegExp(`^[+-]?(${whole}([${decimal}]\\d*)?|[${decimal}]\\d+)(e[+-]?\\d+)?$`, "i");
}

const [WITH_POINT, WITH_COMMA] = [writtenWith(".", ","), writtenWith(",", ".")];

/**
 * A typed number by the rules of readers/options.py; NaN if it is none, or could be two.
 * In a count, a lone mark before three digits groups thousands.
 * @param {string} text
 */
export function parseNumber(text, isCount = false) {
  const typed = text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\s'’$€£¥]|(?<=\d)_(?=\d{3})/g, "")
    .replaceAll("−", "-")
    .replace(/([\d%])[.,;!]+$/, "$1");
  const bare = typed.replace(/%$/, "");
  const [point, comma] = [WITH_POINT.test(bare), WITH_COMMA.test(bare)];
  let plain = point ? bare.replaceAll(",", "") : bare.replaceAll(".", "").replace(",", ".");
  if (point && comma && isCount) plain = bare.replace(/[.,]/, "");
  const isUnsure = point && comma && !isCount && bare.includes(",");
  if (isUnsure || !(point || comma)) return Number.NaN;
  if (isCount) return bare === typed && Number(plain) >= 0 ? Number(plain) : Number.NaN;
  return bare === typed ? Number(plain) : Number((Number(plain) / 100).toPrecision(15));
}
