"use strict";

/* The report's list. Only one page of it is ever in the document, so its length does not matter. */

const PAGE_SIZE = 25;
const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const byId = (id) => document.getElementById(id);
const { entries, texts } = JSON.parse(byId("data").textContent);
const lowered = texts.map((text) => text.toLowerCase());
const chosen = (id) => byId(id)?.value ?? "";
let matching = [];
let pageNumber = 0;

function applyFilters() {
  const terms = chosen("search").toLowerCase().split(/\s+/).filter(Boolean);
  const [gold, guess, group] = ["gold", "guess", "group"].map(chosen);
  const [column, value] = group.split(":").map(Number);
  const mentions = (entry, term) =>
    entry.decision.id.toLowerCase() === term || entry.sides.some((side) => lowered[side].includes(term));
  matching = entries.filter(
    (entry) =>
      (!gold || entry.gold === gold) &&
      (!guess || entry.guess === guess) &&
      (!group || entry.groups[column] === value) &&
      terms.every((term) => mentions(entry, term)),
  );
  if (chosen("order") === "doubtful") matching.reverse();
  if (chosen("order") === "row") matching.sort((a, b) => a.row - b.row);
  const counts = new Set([matching.length, entries.length]);
  byId("count").textContent = [...counts].map((count) => count.toLocaleString("en")).join(" of ");
  showPage(0);
}

function showPage(number) {
  const pages = Math.ceil(matching.length / PAGE_SIZE);
  pageNumber = number;
  const shown = matching.slice(number * PAGE_SIZE, (number + 1) * PAGE_SIZE);
  byId("entries").replaceChildren(...(shown.length ? shown.map(entryElement) : ["No pair matches."]));
  byId("position").textContent = `Page ${number + 1} of ${pages.toLocaleString("en")}`;
  byId("previous").disabled = number === 0;
  byId("next").disabled = number + 1 >= pages;
  byId("pages").hidden = pages < 2;
}

/** The text, with the words that the other side lacks underlined. */
function contrasted(text, other) {
  const known = new Set(other.toLowerCase().split(WORD));
  return text.split(WORD).map((piece, index) => {
    if (index % 2 === 0 || known.has(piece.toLowerCase())) return piece;
    return Object.assign(document.createElement("u"), { textContent: piece });
  });
}

function entryElement(entry) {
  const element = byId("entry").content.firstElementChild.cloneNode(true);
  const { decision } = entry;
  const sides = entry.sides.map((side) => texts[side]);
  Object.assign(element.querySelector(".id"), { textContent: decision.id, title: decision.id });
  element.querySelectorAll(".pair > span").forEach((line, side) => {
    line.append(...contrasted(sides[side], sides[1 - side]));
  });
  for (const role of ["gold", "guess"]) {
    const chip = element.querySelector(`.${role}`);
    if (chip) chip.textContent = chip.dataset.label = entry[role];
  }
  const share = (100 * decision.probabilities[decision.label]).toFixed(1);
  element.querySelector(".confidence").textContent = decision.abstained ? "abstained" : `${share}% sure`;
  const draw = () => {
    const drawn = element.appendChild(renderDecision(decision));
    if (decision.explanation) return;
    const note = drawn.appendChild(document.createElement("p"));
    note.className = "muted small";
    note.textContent = `Not explained. ${byId("unexplained").textContent}`;
  };
  element.addEventListener("toggle", draw, { once: true });
  return element;
}

function turnTo(number) {
  showPage(number);
  byId("listing").scrollIntoView();
}

for (const element of document.querySelectorAll("[data-share]")) {
  element.style.setProperty("--share", element.dataset.share);
}

if (entries.length) {
  byId("filters").addEventListener("input", applyFilters);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("previous").addEventListener("click", () => turnTo(pageNumber - 1));
  byId("next").addEventListener("click", () => turnTo(pageNumber + 1));
  for (const button of document.querySelectorAll("[data-gold], [data-group]")) {
    button.addEventListener("click", () => {
      byId("filters").reset();
      for (const [id, value] of Object.entries(button.dataset)) byId(id).value = value;
      applyFilters();
      byId("listing").scrollIntoView();
    });
  }
  applyFilters();
}
