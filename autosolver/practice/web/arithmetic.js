// Checks digits and equations by their rule, where there are too many to list.

const NUMBER = "(?:0|[1-9]\\d*)";
const VALUE = `(?:${NUMBER}(?:\\^\\d)?|#)`;
const SIDE = new RegExp(`^${VALUE}(?:[-+*/]${VALUE})*$`);

/** The value of an expression, or NaN. Each # stands for one of `inner`, brackets worked out. */
function valueOf(text, inner = []) {
  const pair = text.match(/\(([^()]*)\)/);
  if (pair) {
    const count = (part) => part.split("#").length - 1;
    const at = count(text.slice(0, pair.index));
    inner.splice(at, 0, valueOf(pair[1], inner.splice(at, count(pair[1]))));
    return valueOf(text.replace(pair[0], "#"), inner);
  }
  if (!SIDE.test(text)) return NaN;
  let [sum, term] = [0, 0];
  for (const [, sign, base, exponent] of `+${text}`.matchAll(/([-+*/])(\d+|#)\^?(\d?)/g)) {
    const value = base === "#" ? inner.shift() : base ** (exponent || 1);
    if (sign === "*" || sign === "/") term = sign === "*" ? term * value : term / (value || NaN);
    else [sum, term] = [sum + term, sign === "+" ? value : -value];
  }
  return sum + term;
}

export function followsRule(word, alphabet, target) {
  if (alphabet.length === 10)
    return target === null || [...word].reduce((sum, digit) => sum + +digit, 0) === target;
  const result = target === null ? `=(${NUMBER})` : "";
  const [, left, right] = word.match(`^(.*?[^\\d_].*?)${result}_?$`) ?? [];
  return Math.abs(valueOf(left ?? "") - (target ?? right)) < 1e-7;
}
