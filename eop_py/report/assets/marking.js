/**
 * Cuts the text at the ends of the spans, and gives each piece with the spans that cover it.
 * A span's `start` and `end` count code points, as Python does, and not JavaScript's UTF-16 units.
 */
function cutAtSpans(text, spans) {
  const characters = Array.from(text);
  const inside = (offset) => Math.min(Math.max(offset, 0), characters.length);
  const ends = spans.flatMap(({ start, end }) => [inside(start), inside(end)]);
  const cuts = [...new Set([0, characters.length, ...ends])].sort((a, b) => a - b);
  const indexOf = new Map(cuts.map((cut, index) => [cut, index]));
  const pieces = cuts.slice(1).map((end, index) => ({
    text: characters.slice(cuts[index], end).join(""),
    spans: [],
  }));
  for (const span of spans) {
    const [first, last] = [span.start, span.end].map((offset) => indexOf.get(inside(offset)));
    for (let index = first; index < last; index++) pieces[index].spans.push(span);
  }
  return pieces;
}
