/* A pair's text and hypothesis, with the evidence marked in them and a legend for the marks. */

const NEGLIGIBLE_WEIGHT = 0.0005;
const SIDES = ["text", "hypothesis"];

function toneOf(weight) {
  if (weight === null) return "unweighed";
  if (Math.abs(weight) < NEGLIGIBLE_WEIGHT) return "negligible";
  return weight > 0 ? "for" : "against";
}

/** Gives each item of evidence a tone, a strength from 0 to 1, and empty lists for the elements that will show it. */
function drawable(evidence) {
  const heaviest = evidence.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0.01);
  return evidence.map((item) => ({
    ...item,
    tone: toneOf(item.weight),
    strength: item.weight === null ? 0.7 : Math.abs(item.weight) / heaviest,
    marks: { text: [], hypothesis: [] },
    elements: [],
  }));
}

/** Gives the element the item's colour. Hovering over it, or focusing it, highlights all of the item's elements. */
function showAs(element, item) {
  element.classList.add(item.tone);
  element.style.setProperty("--strength", item.strength);
  const light = (lit) => () => item.elements.forEach((each) => each.classList.toggle("lit", lit));
  for (const event of ["pointerenter", "focus"]) element.addEventListener(event, light(true));
  for (const event of ["pointerleave", "blur"]) element.addEventListener(event, light(false));
  return element;
}

/** Scrolls each long side to the item's first mark. */
function scrollToMarks(item) {
  for (const [mark] of Object.values(item.marks)) if (mark) scrollWithin(mark.parentElement, mark);
}

function markedSide(text, side, items) {
  const spans = items.flatMap((item) => item[side].map(([start, end]) => ({ start, end, item })));
  const length = (span) => (span.item.tone === "negligible" ? Number.MAX_VALUE : span.end - span.start);
  const paragraph = Object.assign(html("p"), { dir: "auto" });
  for (const piece of cutAtSpans(text, spans)) {
    if (!piece.spans.length) {
      paragraph.append(piece.text);
      continue;
    }
    // The narrowest evidence gives the colour, so that a word stands out from its marked sentence.
    const [narrowest, ...wider] = piece.spans.sort(
      (a, b) => length(a) - length(b) || b.item.strength - a.item.strength,
    );
    const isWithin = wider.some((span) => span.item.tone !== "negligible" && length(span) > length(narrowest));
    const mark = showAs(html("mark", isWithin ? "within" : "", piece.text), narrowest.item);
    mark.title = piece.spans.slice(0, 6).map((span) => span.item.description).join("\n");
    for (const { item } of piece.spans) {
      item.marks[side].push(mark);
      item.elements.push(mark);
    }
    paragraph.append(mark);
  }
  whenLaidOut(paragraph, () => {
    if (paragraph.scrollHeight <= paragraph.clientHeight) return;
    paragraph.tabIndex = 0;
    const first = items.find((item) => item.marks[side].length);
    if (first) scrollWithin(paragraph, first.marks[side][0]);
  });
  return paragraph;
}

/** Draws lines between aligned words, whenever each side fits on one line. */
function drawLinks(box, items) {
  const canvas = box.appendChild(svg("svg", { "aria-hidden": true }));
  const paths = items.map((item) => canvas.appendChild(showAs(svg("path"), item)));
  items.forEach((item, index) => item.elements.push(paths[index]));
  const redraw = () => {
    const oneLine = (p) => p.offsetHeight < 1.5 * parseFloat(getComputedStyle(p).lineHeight);
    const fits = [...box.querySelectorAll("p")].every(oneLine);
    box.classList.toggle("linked", fits);
    canvas.toggleAttribute("hidden", !fits);
    if (!fits) return;
    const origin = box.getBoundingClientRect();
    const point = ([mark], edge) => {
      const place = mark.getBoundingClientRect();
      return [(place.left + place.right) / 2 - origin.left, place[edge] - origin.top];
    };
    items.forEach(({ marks }, index) => {
      const [[x1, y1], [x2, y2]] = [point(marks.text, "bottom"), point(marks.hypothesis, "top")];
      paths[index].setAttribute("d", `M${x1} ${y1}C${x1} ${y1 + 14} ${x2} ${y2 - 14} ${x2} ${y2}`);
    });
  };
  new ResizeObserver(redraw).observe(box.querySelector("p"));
}

function legend(box, label) {
  const meanings = {
    for: `Raised the probability of ${label}`,
    against: `Lowered the probability of ${label}`,
    unweighed: "Named in the evidence below",
    negligible: "Made no difference",
    within: "Key words within a marked part",
  };
  const keys = Object.entries(meanings)
    .filter(([tone]) => box.querySelector(`mark.${tone}`))
    .map(([tone, meaning]) => html("li", "", html("span", `swatch ${tone}`), meaning));
  return keys.length > 0 && Object.assign(html("ul", "legend", ...keys), { ariaLabel: "Legend" });
}

/** `items` come from `drawable`, and `label` is what their weights count towards. */
function renderSides(pair, items, label) {
  const box = html("div", "sides");
  for (const side of SIDES) {
    const initial = Object.assign(html("abbr", "", side[0].toUpperCase()), { title: side });
    box.append(initial, markedSide(pair[side], side, items));
  }
  const isAligned = (item) => SIDES.every((side) => item.marks[side].length === 1);
  if (items.some(isAligned)) drawLinks(box, items.filter(isAligned));
  return html("div", "", box, legend(box, label));
}
