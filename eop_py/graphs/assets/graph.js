/* The graph as nested <details> elements. Few rows are drawn at a time, however large the graph is. */

const ROWS_A_STEP = 200;
const LEVELS_OPENED = 30;
const { groups, totals, below, roots } = pageData;
const above = groups.map(() => []);
below.forEach((specifics, group) => specifics.forEach((specific) => above[specific].push(group)));
let searchableGroups = null; // made at the first search

/** Finds the statements that have every term (`matches`, by group), and their groups' ancestors (`onTheWay`). */
function search(query) {
  const terms = searchTerms(query);
  const matches = new Map();
  if (terms.length) {
    searchableGroups ??= groups.map((statements) => statements.map(([text]) => searchable(text)));
    searchableGroups.forEach((texts, group) => {
      const found = groups[group].filter((_, index) => terms.every((term) => texts[index].includes(term)));
      if (found.length) matches.set(group, new Set(found));
    });
  }
  const onTheWay = new Set(matches.keys());
  for (const group of onTheWay) for (const general of above[group]) onTheWay.add(general);
  return { terms, matches, onTheWay };
}

function statementElement(statement, group, found) {
  const [text, count] = statement;
  const words = found.matches.get(group)?.has(statement) ? withTermsMarked(text, found.terms) : [text];
  const repeats = count > 1 && html("span", "muted", ` (${thousands(count)} times)`);
  return html("span", "statement", html("bdi", "", ...words), repeats);
}

/**
 * Draws rows from `start` until the step's `budget` of rows is spent, and always at least one.
 * A row is either the number of a more specific group, or a [text, count] statement of the group `parent`.
 */
function drawRows(rows, start, parent, found, budget = { rows: ROWS_A_STEP }, depth = 0) {
  const drawn = [];
  for (let index = start; index < rows.length && (budget.rows > 0 || !drawn.length); index++) {
    const row = rows[index];
    budget.rows--;
    drawn.push(
      Array.isArray(row)
        ? html("p", "same", html("span", "total", "="), statementElement(row, parent, found))
        : groupElement(row, found, budget, depth),
    );
  }
  return drawn;
}

/** A group is open if a match lies inside it. It then shows its other rows only on request. */
function groupElement(group, found, budget, depth) {
  const [first, ...others] = groups[group];
  const title = [html("span", "total", thousands(totals[group])), statementElement(first, group, found)];
  const rows = [...others, ...below[group]];
  if (!rows.length) return html("p", "leaf", ...title);

  const leadsToMatch = (row) => found.onTheWay.has(row) || found.matches.get(group)?.has(row);
  const wanted = rows.filter(leadsToMatch);
  const ordered = [...wanted, ...rows.filter((row) => !leadsToMatch(row))];
  const drawFrom = (start) => drawRows(ordered, start, group, found);
  const inside = (shown) => html("div", "inside", growingList(html("div"), rows.length, drawFrom, shown));
  const summary = html("summary", "", ...title);
  if (!wanted.length || depth === LEVELS_OPENED) return fold("", summary, inside);
  const shown = drawRows(wanted, 0, group, found, budget, depth + 1);
  return Object.assign(html("details", "", summary, inside(shown)), { open: true });
}

function showGraph() {
  const found = search(byId("filter").value);
  const shown = found.terms.length ? roots.filter((root) => found.onTheWay.has(root)) : roots;
  const matches = [...found.matches.values()].reduce((sum, statements) => sum + statements.size, 0);
  byId("found").textContent = found.terms.length ? `${counted(matches, "statement")} found` : "";
  byId("groups").replaceChildren(
    shown.length
      ? growingList(html("div"), shown.length, (start) => drawRows(shown, start, null, found))
      : "No statement has all of those words.",
  );
}

const statementCount = groups.flat().reduce((sum, [, count]) => sum + count, 0);
byId("summary").textContent = `${counted(statementCount, "statement")} in ${counted(groups.length, "group")}.`;
byId("filter").addEventListener("input", showGraph);
addEventListener("pageshow", ({ persisted }) => persisted || showGraph()); // after the browser has refilled the box
