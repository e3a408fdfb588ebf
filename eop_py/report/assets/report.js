/*
 * The report's list. Only one page of it is in the document at a time, so its length does not matter.
 * The address holds the filters, the page and the open pairs, so Back, Forward and reload keep them.
 */

const PAGE_SIZE = 25;
const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const { entries, texts } = pageData;
const filters = byId("filters");
let searchableTexts = null; // made at the first search
let matching = [];
let pageNumber = 0;

function applyFilters() {
  const { search, gold, guess, group, order } = Object.fromEntries(new FormData(filters));
  const terms = searchTerms(search);
  if (terms.length) searchableTexts ??= texts.map(searchable);
  const [column, value] = (group ?? "").split(":").map(Number);
  const mentions = (entry, term) =>
    entry.sides.some((side) => searchableTexts[side].includes(term)) || searchable(entry.decision.id) === term;
  matching = entries.filter(
    (entry) =>
      (!gold || entry.gold === gold) &&
      (!guess || entry.guess === guess) &&
      (!group || entry.groups[column] === value) &&
      terms.every((term) => mentions(entry, term)),
  );
  if (order === "doubtful") matching.reverse();
  if (order === "row") matching.sort((a, b) => a.row - b.row);
  byId("count").textContent = [...new Set([matching.length, entries.length])].map(thousands).join(" of ");
}

function showPage(wanted) {
  const pages = Math.ceil(matching.length / PAGE_SIZE);
  pageNumber = Math.max(Math.min(wanted, pages - 1), 0);
  const shown = matching.slice(pageNumber * PAGE_SIZE, (pageNumber + 1) * PAGE_SIZE);
  byId("entries").replaceChildren(...(shown.length ? shown.map(entryElement) : ["No pair matches."]));
  byId("position").textContent = `Page ${thousands(pageNumber + 1)} of ${thousands(pages)}`;
  byId("previous").disabled = pageNumber === 0;
  byId("next").disabled = pageNumber + 1 >= pages;
  byId("pages").hidden = pages < 2;
}

/** The text, with the words that the other side lacks underlined. */
function contrasted(text, other) {
  const known = new Set(other.toLowerCase().split(WORD));
  const isNewWord = (piece, index) => index % 2 === 1 && !known.has(piece.toLowerCase());
  return text.split(WORD).map((piece, index) => (isNewWord(piece, index) ? html("u", "", piece) : piece));
}

function entryElement(entry) {
  const element = byId("entry").content.firstElementChild.cloneNode(true);
  const { decision } = entry;
  const sides = entry.sides.map((side) => texts[side]);
  element.dataset.row = entry.row;
  Object.assign(element.querySelector(".id"), { textContent: decision.id, title: decision.id });
  element.querySelectorAll(".pair > span").forEach((line, side) => {
    line.append(...contrasted(sides[side], sides[1 - side]));
  });
  for (const role of ["gold", "guess"]) {
    const chip = element.querySelector(`.${role}`);
    if (chip) chip.textContent = chip.dataset.label = entry[role];
  }
  const confidence = percentages(decision.probabilities)[decision.label];
  element.querySelector(".confidence").textContent = decision.abstained ? "abstained" : confidence;
  const draw = () => {
    const drawn = element.appendChild(renderDecision(decision));
    if (decision.explanation) return;
    drawn.append(html("p", "muted small", `Not explained. ${byId("unexplained").textContent}`));
  };
  element.addEventListener("toggle", draw, { once: true });
  element.addEventListener("toggle", () => saveInAddress({ replace: !element.open }));
  return element;
}

/** Adds a step to the tab's history, or with `replace` changes the present one. */
function saveInAddress({ replace = false, typing = false } = {}) {
  const state = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  if (pageNumber) state.set("page", pageNumber + 1);
  for (const entry of document.querySelectorAll(".entry[open]")) state.append("open", entry.dataset.row);
  if (state.toString() === location.hash.slice(1)) return;
  history[replace ? "replaceState" : "pushState"]({ typing }, "", `#${state}`);
}

function restoreFromAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const focused = document.activeElement.closest(".entry")?.dataset.row;
  for (const field of filters.elements) {
    field.value = state.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = "";
  }
  applyFilters();
  showPage((parseInt(state.get("page")) || 1) - 1);
  for (const entry of document.querySelectorAll(".entry")) {
    entry.open = state.getAll("open").includes(entry.dataset.row);
    if (entry.dataset.row === focused) focusOn(entry);
  }
  saveInAddress({ replace: true });
}

/** Shows a page of the list, and brings the view and the keyboard's focus to its first pair. */
function goToPage(number) {
  showPage(number);
  saveInAddress();
  focusOn(document.querySelector(".entry") ?? byId("entries"));
  byId("listing").scrollIntoView();
}

for (const element of document.querySelectorAll("[data-share]")) {
  element.style.setProperty("--share", element.dataset.share);
}

if (entries.length) {
  filters.addEventListener("input", ({ target }) => {
    const typing = target.name === "search";
    applyFilters();
    showPage(0);
    saveInAddress({ typing, replace: typing && history.state?.typing }); // one step for a whole query
  });
  filters.addEventListener("submit", (event) => event.preventDefault());
  byId("previous").addEventListener("click", () => goToPage(pageNumber - 1));
  byId("next").addEventListener("click", () => goToPage(pageNumber + 1));
  for (const shortcut of document.querySelectorAll("[data-gold], [data-group]")) {
    shortcut.addEventListener("click", () => {
      filters.reset();
      for (const [name, value] of Object.entries(shortcut.dataset)) filters.elements[name].value = value;
      applyFilters();
      goToPage(0);
    });
  }
  addEventListener("popstate", restoreFromAddress);
  restoreFromAddress();
}
