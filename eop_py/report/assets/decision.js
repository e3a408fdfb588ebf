/* A decision's JSON as an element: its probabilities and, if it has one, its explanation. */

const EVIDENCE_SHOWN = 6;

/**
 * Each label's probability, rounded by largest remainders so that the figures sum to 100%.
 * Of equal probabilities, the last is rounded up, because a tie is decided for the last label.
 * The terminal does the same in `cli/decisions.py`.
 */
function percentages(probabilities) {
  const parts = Object.entries(probabilities).map(([label, probability]) => {
    const tenths = Math.floor(1000 * probability);
    return { label, tenths, remainder: 1000 * probability - tenths };
  });
  const missing = parts.reduce((left, { tenths }) => left - tenths, 1000);
  const byRemainder = parts.toReversed().sort((a, b) => b.remainder - a.remainder);
  for (const part of byRemainder.slice(0, missing)) part.tenths++;
  return Object.fromEntries(parts.map(({ label, tenths }) => [label, `${(tenths / 10).toFixed(1)}%`]));
}

function renderProbabilities(decision) {
  const chosen = html("span", "chip", decision.label);
  chosen.dataset.label = decision.label;
  const bars = Object.entries(percentages(decision.probabilities)).map(([label, figure]) => {
    const bar = html("div", "probability", label, html("b", "", figure), html("span", "meter"));
    bar.dataset.label = label;
    bar.style.setProperty("--share", decision.probabilities[label]);
    return bar;
  });
  const abstained = decision.abstained && html("span", "chip", "abstained");
  return html("div", "verdict", chosen, abstained, html("div", "probabilities", ...bars));
}

function evidenceRow(item) {
  const source = item.source && html("span", "chip", item.source);
  const row = showAs(html("li", "", html("span", "description", item.description, source)), item);
  item.elements.push(row);
  if (item.weight !== null) {
    const sign = { for: "+", against: "−", negligible: "" }[item.tone];
    const weight = html("span", "weight", sign + Math.abs(item.weight).toFixed(3));
    weight.title = "How much this raised, or lowered, the probability of the chosen label";
    row.prepend(weight, html("span", "meter"));
  }
  if (item.marks.text.length || item.marks.hypothesis.length) {
    row.tabIndex = 0;
    row.addEventListener("focus", () => scrollToMarks(item));
  }
  return row;
}

/** A list for each kind of evidence. */
function evidenceLists(items) {
  return [...Map.groupBy(items, (item) => item.kind)].map(([kind, own]) => {
    const drawFrom = (start) => own.slice(start, start ? start + 100 : EVIDENCE_SHOWN).map(evidenceRow);
    const heading = html("h3", "", capitalised(kind));
    return html("section", "evidence", heading, growingList(html("ol"), own.length, drawFrom));
  });
}

/** An ensemble member's explanation. It is collapsed, unless it has only a summary. */
function renderMember(member, pair) {
  if (![member.evidence, member.diagrams, member.parts].some((list) => list.length)) {
    return html("p", "part", member.summary);
  }
  return fold("part", html("summary", "", member.summary), () => renderExplanation(member, "its label", pair));
}

/** For an ensemble's member, `whole` is the ensemble's explanation, which has the texts that its offsets refer to. */
function renderExplanation(explanation, label, whole) {
  const { parts, diagrams } = explanation;
  const pair = explanation.text ? explanation : (whole ?? explanation);
  const items = drawable(explanation.evidence);
  const main = items.filter((item) => !item.background);
  // Evidence of the kind "member" is left out, since the members' own summaries repeat it.
  const background = items.filter((item) => item.background && item.kind !== "member");
  const hasMarks = main.some((item) => item.text.length || item.hypothesis.length);
  const folded = (title, draw) =>
    fold("extra", html("summary", "muted small", title), () => html("div", "explanation", ...draw()));
  return html(
    "div",
    "explanation",
    !whole && html("p", "summary", explanation.summary),
    pair.text && (hasMarks || !whole) && renderSides(pair, main, label),
    ...evidenceLists(main),
    diagrams.length > 0 && html("div", "diagrams", ...diagrams.map(renderTree)),
    background.length > 0 && folded("All else that was read", () => evidenceLists(background)),
    parts.length > 0 && folded("What each member said", () => parts.map((part) => renderMember(part, pair))),
  );
}

function renderDecision(decision) {
  const { explanation, label } = decision;
  return html("div", "decision", renderProbabilities(decision), explanation && renderExplanation(explanation, label));
}
