"use strict";

/**
 * A decision's JSON as an element: its probabilities and, if it has one, its explanation.
 * Users' text only ever becomes text nodes, so markup in it stays text.
 */
function renderDecision(decision) {
  const EVIDENCE_SHOWN = 6;
  const NEGLIGIBLE = 0.0005;

  function html(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children.filter(Boolean));
    return element;
  }

  function svg(tag, attributes = {}, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  }

  function verdict() {
    const chosen = html("span", "chip", decision.label);
    chosen.dataset.label = decision.label;
    const bars = Object.entries(decision.probabilities).map(([label, share]) => {
      const figure = html("b", "", `${(100 * share).toFixed(1)}%`);
      const bar = html("div", "probability", label, figure, html("span", "meter"));
      bar.dataset.label = label;
      bar.style.setProperty("--share", share);
      return bar;
    });
    const abstained = decision.abstained && html("span", "chip", "abstained");
    return html("div", "verdict", chosen, abstained, ...bars);
  }

  /** Each piece of evidence, with the elements that light up together when one is pointed at. */
  function weighed(evidence) {
    const heaviest = evidence.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0.01);
    return evidence.map((item) => ({
      ...item,
      tone: item.weight >= NEGLIGIBLE ? "for" : item.weight <= -NEGLIGIBLE ? "against" : "",
      strength: item.weight === null ? 0.4 : Math.abs(item.weight) / heaviest,
      marks: { text: [], hypothesis: [] },
      elements: [],
    }));
  }

  /** Colours the element as its strongest item, and joins it to all of them. */
  function tie(element, items) {
    const lead = items.reduce((best, item) => (item.strength > best.strength ? item : best));
    if (lead.tone) element.classList.add(lead.tone);
    element.style.setProperty("--strength", lead.strength);
    for (const item of items) item.elements.push(element);
    for (const [event, lit] of [["pointerenter", true], ["pointerleave", false]]) {
      element.addEventListener(event, () => {
        for (const item of items) for (const tied of item.elements) tied.classList.toggle("lit", lit);
      });
    }
    return element;
  }

  function highlighted(text, side, items) {
    const characters = Array.from(text); // offsets count code points, not UTF-16 units
    const ends = new Set([0, characters.length, ...items.flatMap((item) => item[side].flat())]);
    const cuts = [...ends].sort((a, b) => a - b);
    const place = new Map(cuts.map((cut, index) => [cut, index]));
    const covering = cuts.map(() => []);
    for (const item of items) {
      for (const [start, end] of item[side]) {
        for (let index = place.get(start); index < place.get(end); index++) covering[index].push(item);
      }
    }
    const paragraph = html("p");
    paragraph.dir = "auto";
    covering.slice(0, -1).forEach((own, index) => {
      const words = characters.slice(cuts[index], cuts[index + 1]).join("");
      if (!own.length) return paragraph.append(words);
      const mark = tie(html("mark", "", words), own);
      mark.title = own.slice(0, EVIDENCE_SHOWN).map((item) => item.description).join("\n");
      for (const item of own) item.marks[side].push(mark);
      paragraph.append(mark);
    });
    return paragraph;
  }

  function sides(pair, items) {
    const box = html("div", "sides");
    for (const side of ["text", "hypothesis"]) {
      const initial = html("abbr", "", side[0].toUpperCase());
      initial.title = side;
      box.append(initial, highlighted(pair[side], side, items));
    }
    const aligned = items.filter((item) => item.text.length === 1 && item.hypothesis.length === 1);
    drawLinks(box, aligned.filter(({ marks }) => marks.text.length && marks.hypothesis.length));
    return box;
  }

  /** Lines between aligned words, for as long as each side fits on one line. */
  function drawLinks(box, items) {
    if (!items.length) return;
    const canvas = box.appendChild(svg("svg", { "aria-hidden": true }));
    const paths = items.map((item) => canvas.appendChild(tie(svg("path"), [item])));
    const redraw = () => {
      const oneLine = (p) => p.offsetHeight < 1.5 * parseFloat(getComputedStyle(p).lineHeight);
      const fits = [...box.querySelectorAll("p")].every(oneLine);
      box.classList.toggle("linked", fits);
      canvas.toggleAttribute("hidden", !fits);
      if (!fits) return;
      const origin = box.getBoundingClientRect();
      const point = (marks, edge) => {
        const [first, last] = [marks[0], marks.at(-1)].map((mark) => mark.getBoundingClientRect());
        return [(first.left + last.right) / 2 - origin.left, first[edge] - origin.top];
      };
      items.forEach(({ marks }, index) => {
        const [[x1, y1], [x2, y2]] = [point(marks.text, "bottom"), point(marks.hypothesis, "top")];
        paths[index].setAttribute("d", `M${x1} ${y1}C${x1} ${y1 + 14} ${x2} ${y2 - 14} ${x2} ${y2}`);
      });
    };
    new ResizeObserver(redraw).observe(box.querySelector("p"));
  }

  function evidenceRow(item) {
    const source = item.source && html("span", "chip", item.source);
    const row = html("li", "", html("span", "description", item.description, source));
    if (item.weight !== null) {
      const sign = { for: "+", against: "−", "": "" }[item.tone];
      const weight = html("span", "weight", sign + Math.abs(item.weight).toFixed(3));
      weight.title = "How much this raised, or lowered, the probability of the chosen label";
      row.prepend(weight, html("span", "meter"));
    }
    return tie(row, [item]);
  }

  function evidenceGroup([kind, items]) {
    const list = html("ol", "", ...items.slice(0, EVIDENCE_SHOWN).map(evidenceRow));
    const rest = items.slice(EVIDENCE_SHOWN);
    const more = rest.length > 0 && html("button", "link", `Show ${rest.length} more`);
    if (more) {
      more.type = "button";
      more.addEventListener("click", () => {
        for (const item of rest) list.append(evidenceRow(item));
        more.remove();
      });
    }
    const heading = html("h3", "", kind.charAt(0).toUpperCase() + kind.slice(1));
    return html("section", "evidence", heading, list, more);
  }

  /** Each subtree gets a strip as wide as its labels need. No recursion: trees can be very deep. */
  function layOut({ labels, parents, edges }) {
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
    const nodes = labels.map((label, index) => {
      const edge = edges[index] ?? "";
      const own = Math.max(ruler.measureText(label).width, 0.85 * ruler.measureText(edge).width);
      return { label, edge, own: own + 14, children: [] };
    });
    const top = { own: 0, left: 0, depth: -1, children: [] };
    nodes.forEach((node, index) => (nodes[parents[index]] ?? top).children.push(node));
    const order = [top];
    for (const node of order) for (const child of node.children) order.push(child);
    for (const node of order.toReversed()) {
      node.below = node.children.reduce((sum, child) => sum + child.width, 0);
      node.width = Math.max(node.own, node.below);
    }
    for (const node of order) {
      let left = node.left + (node.width - node.below) / 2;
      for (const child of node.children) {
        Object.assign(child, { left, depth: node.depth + 1 });
        left += child.width;
      }
    }
    for (const node of order.toReversed()) {
      const { children, left, width, own } = node;
      const middle = children.length ? (children[0].x + children.at(-1).x) / 2 : left;
      node.x = Math.min(Math.max(middle, left + own / 2), left + width - own / 2);
    }
    return { nodes: order.slice(1), width: top.width, levels: order.at(-1).depth + 1 };
  }

  function tree(diagram) {
    const { nodes, width, levels } = layOut(diagram);
    const box = diagram.edges.length ? 30 : 17;
    const step = box + 20;
    const height = Math.max(levels * step - 16, 0);
    const drawing = svg("svg", { width, height, role: "img", "aria-label": diagram.title });
    const branches = [];
    for (const { label, edge, x, depth, children } of nodes) {
      const y = depth * step;
      if (edge) drawing.append(svg("text", { x, y: y + 11, class: "edge" }, edge));
      drawing.append(svg("text", { x, y: y + box - 4 }, label));
      for (const child of children) branches.push(`M${x} ${y + box + 1}L${child.x} ${y + step}`);
    }
    drawing.prepend(svg("path", { d: branches.join("") }));
    return html("figure", "", html("figcaption", "", diagram.title), html("div", "scrolls", drawing));
  }

  /** An ensemble's members point into the texts of the whole. */
  function explained(explanation, whole) {
    const items = weighed(explanation.evidence);
    const pair = explanation.text ? explanation : (whole ?? explanation);
    const pointed = items.some((item) => item.text.length || item.hypothesis.length);
    const parts = explanation.parts.map((part) => {
      const summary = html("summary", "", part.summary);
      return html("details", "part", summary, explained(part, pair));
    });
    return html(
      "div",
      "explanation",
      pair.text && (pointed || !whole) && sides(pair, items),
      !whole && html("p", "summary", explanation.summary),
      ...[...Map.groupBy(items, (item) => item.kind)].map(evidenceGroup),
      explanation.diagrams.length > 0 && html("div", "diagrams", ...explanation.diagrams.map(tree)),
      ...parts,
    );
  }

  return html("div", "decision", verdict(), decision.explanation && explained(decision.explanation));
}
