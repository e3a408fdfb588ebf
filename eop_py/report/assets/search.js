/* Search that ignores case, accents, the shape of quotation marks and the order of the words. */

function searchable(text) {
  return text
    .replace(/[‘’ʼ´`]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―]/g, "-")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("ς", "σ");
}

/** The words that a match must have. Quotation marks around them are dropped. */
const searchTerms = (query) => searchable(query).split(/[\s"]+/).filter(Boolean);

/** The text as nodes, with each occurrence of a term marked. */
function withTermsMarked(text, terms) {
  const folded = Array.from(text, searchable);
  const haystack = folded.join("");
  // Folding can change a character's length, so `origins` maps the haystack's indices back to the text's.
  const origins = folded.flatMap((character, index) => Array(character.length).fill(index));
  const spans = [];
  for (const term of terms) {
    for (let at = haystack.indexOf(term); at >= 0; at = haystack.indexOf(term, at + term.length)) {
      let end = origins[at + term.length - 1] + 1;
      while (folded[end] === "") end++; // an accent stays with its letter
      spans.push({ start: origins[at], end });
    }
  }
  return cutAtSpans(text, spans).map((piece) =>
    piece.spans.length ? html("mark", "", piece.text) : piece.text,
  );
}
