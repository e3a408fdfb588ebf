"use strict";

/* Helpers for every page. Users' text only ever becomes text nodes, so markup in it stays text. */

const byId = (id) => document.getElementById(id);
const pageData = JSON.parse(byId("data").textContent);
const thousands = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** An element with these children. Those that are false, null or empty are left out. */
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

function button(className, label, onClick) {
  const element = Object.assign(html("button", className, label), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

/** A <details> element whose content is drawn when it is first opened. */
function fold(className, summary, drawContent) {
  const details = html("details", className, summary);
  details.addEventListener("toggle", () => details.append(drawContent()), { once: true });
  return details;
}

/** Moves the keyboard's focus to the element, or to its summary if it is a <details>. */
function focusOn(element) {
  const target = element.matches("details") ? element.querySelector("summary") : element;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus();
}

/**
 * A list that is drawn a step at a time, so that its length does not slow the page down.
 * `drawFrom(index)` returns the elements for the next items. "Show more" passes the focus to them.
 */
function growingList(list, length, drawFrom, first = drawFrom(0)) {
  const more = button("link more", "", () => focusOn(add(drawFrom(list.children.length))[0]));
  function add(elements) {
    list.append(...elements);
    const left = length - list.children.length;
    more.textContent = `Show more (${thousands(left)} left)`;
    if (!left) more.remove();
    return elements;
  }
  const whole = html("div", "", list, more);
  add(first);
  return whole;
}

/** Scrolls `box`, and nothing around it, so that `element` is in its middle or starts at its top. */
function scrollWithin(box, element) {
  const { top, height } = element.getBoundingClientRect();
  const margin = Math.max((box.clientHeight - height) / 2, 4);
  box.scrollTop += top - box.getBoundingClientRect().top - margin;
}

/** Calls back once the element is in the document and has a size. */
function whenLaidOut(element, callback) {
  const observer = new ResizeObserver(() => {
    if (!element.clientWidth) return;
    observer.disconnect();
    callback();
  });
  observer.observe(element);
}
