// Checks digits and equations by their rule, where there are too many to list.

const NUMBER = "(?:0|[1-9]\\d*)";
const EQUATION = new RegExp(`^((?:${NUMBER}[-+*/^])+${NUMBER})=(${NUMBER})_?$`);

function power(operand) {
  return operand.split("^").reduce((base, exponent) => base ** exponent) * 1;
}

function product(term) {
  const factors = `*${term}`.match(/[*/][^*/]+/g);
  const times = (value, [sign, ...rest]) => value * power(rest.join("")) ** (sign === "*" ? 1 : -1);
  return factors.reduce(times, 1);
}

export function followsRule(word, alphabet) {
  if (!alphabet.includes("=")) return true;
  const [, left, right] = word.match(EQUATION) ?? [];
  const terms = left?.match(/[-+]?[^-+]+/g) ?? [];
  const signed = (term) => (term[0] === "-" ? -1 : 1) * product(term.replace(/^[-+]/, ""));
  return Math.abs(terms.reduce((sum, term) => sum + signed(term), 0) - right) < 1e-7;
}
