/* Shows the form for checking an answer if the URL ends in #check, and otherwise the form for a pair. */

function showView() {
  const chosen = location.hash === "#check" ? "check" : "pair";
  for (const view of ["pair", "check"]) {
    byId(`${view}-view`).hidden = view !== chosen;
    byId(`${view}-link`).ariaCurrent = view === chosen ? "page" : null;
  }
  document.title = `${byId(`${chosen}-link`).textContent} · eop-py`;
}

addEventListener("hashchange", showView);
showView();
