// Letters as the page's language writes them, and as its tiles hold them.

const FINAL_FORMS = Object.fromEntries([..."ςךםןףץ"].map((final, at) => [final, "σכמנפצ"[at]]));

export const capitals = (text) => text.toLocaleUpperCase(document.documentElement.lang);

/** A typed letter in lower case, without an accent or a final form that the alphabet lacks. */
export function onTile(typed, alphabet) {
  const letter = typed.toLocaleLowerCase(document.documentElement.lang);
  const forms = [letter, FINAL_FORMS[letter], letter.normalize("NFD").replace(/\p{M}/gu, "")];
  return forms.find((form) => alphabet.includes(form)) ?? letter;
}
