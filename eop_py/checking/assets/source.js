/* A source's own text, with its lines kept and some citations marked. */

// Marking redraws only the blocks that change, since a source can have millions of characters.
const SOURCE_BLOCK = /[^]{1,4000}[^\n]*\n?/gu;
const STARTS_AS_HTML = /^\s*<(!doctype|!--|\?xml|[a-z][a-z0-9]*[\s>])/i;
const HTML_TAG = /(<[!/?a-z][^<>]*>)/i;
const ENDS_A_PARAGRAPH = /^<(\/(p|div|li|tr|h[1-6]|head|title|ul|ol|table|section|blockquote)|br\s*\/?)>$/i;

/** HTML is shown as text, but its tags are faint and its paragraphs start on new lines. */
function withFaintTags(text) {
  return text.split(HTML_TAG).map((piece, index, pieces) => {
    if (index % 2 === 0) return piece;
    const needsBreak = ENDS_A_PARAGRAPH.test(piece) && !/^\s*\n/.test(pieces[index + 1]);
    return html("span", needsBreak ? "tag breaks" : "tag", piece);
  });
}

/** Returns the source's `element`, and `mark`, which marks citations and scrolls to the first. */
function sourceView(text) {
  const nodesOf = STARTS_AS_HTML.test(text) ? withFaintTags : (plain) => [plain];
  const element = Object.assign(html("div", "source"), { tabIndex: 0, role: "region", ariaLabel: "Source" });
  let offset = 0;
  const blocks = Array.from(text.matchAll(SOURCE_BLOCK), ([own]) => {
    const start = offset;
    offset += Array.from(own).length;
    const blockElement = element.appendChild(Object.assign(html("div"), { dir: "auto" }));
    return { text: own, start, end: offset, element: blockElement, isPlain: false };
  });

  function mark(citations) {
    for (const block of blocks) {
      const spans = citations
        .map(({ start, end }, rank) => ({ start: start - block.start, end: end - block.start, rank }))
        .filter(({ start, end }) => end > 0 && start < block.end - block.start);
      if (block.isPlain && !spans.length) continue;
      block.isPlain = !spans.length;
      block.element.replaceChildren();
      for (const piece of cutAtSpans(block.text, spans)) {
        const className = piece.spans[0]?.rank === 0 ? "current" : "";
        const parent = piece.spans.length ? block.element.appendChild(html("mark", className)) : block.element;
        for (const node of nodesOf(piece.text)) parent.append(node);
      }
    }
    const current = element.querySelector("mark.current");
    if (current) scrollWithin(element, current);
  }

  return { element, mark };
}
